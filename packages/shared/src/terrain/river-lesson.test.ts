/** What `docs/players/river-lesson.md` tells a class to expect of the stream table, at its default size. */
import { expect, test } from 'vitest';
import { applyCommand } from '../edits/apply';
import type { Command } from '../edits/command';
import { bedAt, sandAt, sandImbalance } from '../testing/sand-scenes';
import { configure, depthsAt } from '../testing/scenes';
import { ONE, TICKS_PER_SECOND } from '../water/units';
import type { Simulation } from '../world/world';
import { INLET, TABLE_SIZE, TRAY_WALL } from './generators/stream-table-plan';
import { generateWorld } from './generators/terrains';

const [LENGTH, , WIDTH] = TABLE_SIZE;
const ROWS = Array.from({ length: WIDTH - 2 * TRAY_WALL }, (_, i) => TRAY_WALL + i);
const METRES = Array.from({ length: LENGTH - TRAY_WALL }, (_, i) => i);

function run(world: Simulation, seconds: number, ...commands: Command[]): Simulation {
  for (const command of commands) applyCommand(world, command);
  world.step(seconds * TICKS_PER_SECOND);
  return world;
}

/** Reads the table as a pupil does. Distances are in metres along the long profile. */
function survey(world: Simulation) {
  const bed = METRES.map((metres) => bedAt(world, TRAY_WALL + metres, WIDTH / 2));
  const wet = METRES.map((metres) => ROWS.map((z) => depthsAt(world, TRAY_WALL + metres, z)[0] > 0.03));
  return {
    bed,
    slope: (bed[10] - bed[80]) / 70,
    shore: bed.findLastIndex((height) => height > world.settings.seaLevel / ONE),
    wetWidth: wet.map((rows) => rows.filter(Boolean).length),
    channels: wet.map((rows) => rows.filter((isWet, i) => isWet && !rows[i - 1]).length),
    sandAcross: METRES.map((metres) =>
      ROWS.reduce((sum, z) => sum + sandAt(world, TRAY_WALL + metres, z)[0], 0),
    ),
  };
}

const newTable = (): Simulation => generateWorld({ terrain: 'stream-table' });
const inlet = (rate: number, sand: number): Command => ({
  tool: 'adjust',
  id: INLET,
  changes: { rate, sand },
});
const sum = (values: number[]): number => values.reduce((a, b) => a + b);

const clear = newTable();
const [fresh, afterOne, afterTwo] = [0, 60, 60].map((seconds) => survey(run(clear, seconds)));
const fed = newTable();
const fedAfterOne = survey(run(fed, 60, inlet(4, 5)));

test('clear water cuts a valley, and its sand builds a delta', () => {
  expect(fresh.bed[10] - afterTwo.bed[10]).toBeGreaterThan(1);
  expect(afterTwo.shore - fresh.shore).toBeGreaterThan(2);
  const [lost, gained] = [METRES.slice(0, 40), METRES.slice(40)].map((reach) =>
    sum(reach.map((metres) => afterTwo.sandAcross[metres] - fresh.sandAcross[metres])),
  );
  expect(lost).toBeLessThan(-100);
  expect(gained).toBeCloseTo(-lost, 0);
  expect(sandImbalance(clear)).toBe(0);
});

test('a lower base level cuts the mouth first, and the cutting moves upstream past terraces', () => {
  const early = survey(run(clear, 20, configure({ seaLevel: 3 * ONE })));
  const late = survey(run(clear, 40));
  const cutAt = (metres: number) => [
    afterTwo.bed[metres] - early.bed[metres],
    early.bed[metres] - late.bed[metres],
  ];
  expect(cutAt(85)[0]).toBeGreaterThan(0.25);
  expect(cutAt(60)[0]).toBeLessThan(0.2);
  expect(cutAt(60)[1]).toBeGreaterThan(0.3);
  expect(bedAt(clear, TRAY_WALL + 70, WIDTH / 2 - 14) - late.bed[70]).toBeGreaterThan(0.5);
  expect(late.shore - afterTwo.shore).toBeGreaterThan(10);
});

test('more sand makes the river steeper, and more water makes it gentler', () => {
  const flooded = survey(run(newTable(), 60, inlet(10, 5)));
  expect(afterOne.slope).toBeLessThan(0.035);
  expect(fedAfterOne.slope).toBeGreaterThan(0.045);
  expect(flooded.slope).toBeLessThan(0.04);
});

test('a river with much sand splits into three channels or more', () => {
  const { channels } = survey(run(fed, 40));
  expect(channels.slice(20, 80).filter((count) => count >= 3).length).toBeGreaterThan(20);
});

test('grass on its banks keeps a river under half as wide', () => {
  const sowing = METRES.filter((metres) => metres % 3 === 0 && metres < 90).flatMap((metres) =>
    [-10, 9].map((side): Command => ({
      tool: 'sand',
      at: [TRAY_WALL + metres, 12, WIDTH / 2 + side],
      radius: 6.45,
      amount: 0,
      binding: 'grass',
    })),
  );
  const grassed = survey(run(newTable(), 60, ...sowing));
  expect(grassed.wetWidth[50]).toBeLessThan(afterOne.wetWidth[50] / 2);
});
