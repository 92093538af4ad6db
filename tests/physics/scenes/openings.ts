/** Water that is forced through an opening lower than itself. */
import { velocityHead } from '@spillway/shared/water/theory';
import { between, type Finding } from '../report/finding';
import type { Scene } from '../scene';
import { flume, FLUME_ROW, G, TestWorld } from '../test-world';

/** The head runs down to the middle of an opening 1 high, or to the water behind it if that is higher. */
function coefficient(speed: number, energy: number, sill: number, behind: number): Finding {
  const head = energy - Math.max(sill + 0.5, behind);
  return between('coefficient', speed / Math.sqrt(2 * G * head), 0.55, 0.72);
}

/** A hole of 1 × 1 joins two tanks so wide that their levels hardly change. */
export const hole = (sill: number, level: number, tailwater = 0): Scene => ({
  name: `Hole ${sill === 0 ? 'at the bed' : `${sill} over the bed`}, ${level} deep, ${tailwater ? `drowned by ${tailwater}` : 'free'}`,
  run(axis) {
    const [wall, middle] = [32, 16];
    const world = new TestWorld(axis, [64, 16, 32], { water: (x) => (x < wall ? level : tailwater) });
    world.build([wall, 0, 0], [wall, 15, 31]);
    world.dig([wall, sill, middle], [wall, sill, middle]);
    const gauge = world.place({ kind: 'gauge', at: [wall, sill, middle], reach: 0 });
    world.run(8);
    const [before, behind] = world.average(10, () => [world.depth(wall - 8, 8), world.depth(wall + 8, 8)]);
    return [coefficient(world.gauged(gauge).discharge, before, sill, behind)];
  },
});

/** A gate across the whole flume is 1 open. The water behind it is read 2 columns on. */
export const sluice = (state: string, q: number, tailwater?: number): Scene => ({
  name: `Sluice, ${state}, q = ${q}`,
  run(axis) {
    const gate = 14;
    const world = flume(axis, { length: 32, q, water: () => tailwater ?? 0, tailwater });
    world.build([gate, 1, FLUME_ROW], [gate, 23, FLUME_ROW + 1]);
    world.run(90);
    const [before, behind] = world.average(10, () =>
      [gate - 4, gate + 2].map((x) => world.depth(x, FLUME_ROW)),
    );
    return [coefficient(q, before + velocityHead(q / before, G), 0, tailwater === undefined ? 0 : behind)];
  },
});
