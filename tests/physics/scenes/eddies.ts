/** Flow that leaves a wall. Each current is a mean over 40 seconds. */
import { pointsOf } from '../report/chart';
import { over, under } from '../report/finding';
import type { Scene } from '../scene';
import { TestWorld } from '../test-world';

const HEIGHT = 16;

/** A slot 4 wide opens into a pool whose far end is the sea. */
export const jet: Scene = {
  name: 'Jet, ten widths out',
  run(axis) {
    const [length, width, mouth, slot, depth] = [96, 64, 12, 4, 3];
    const middle = width / 2;
    const isWall = (x: number, z: number) => x < mouth && Math.abs(z + 0.5 - middle) > slot / 2;
    const world = new TestWorld(axis, [length, HEIGHT, width], {
      ground: (x, z) => (isWall(x, z) ? HEIGHT : 0),
      water: () => depth,
    });
    world.openToSea(depth);
    world.place({ kind: 'spring', at: [2, 0, middle], rate: 2 * slot * depth });
    world.run(140);
    const [exit, ...across] = world.average(40, () => [
      world.velocity(mouth - 1, middle),
      ...Array.from({ length: width }, (_, z) => world.velocity(mouth + 10 * slot, z)),
    ]);
    const shares = across.map((velocity) => velocity / exit);
    const points = pointsOf(shares, 0.5 - middle);
    // A plane turbulent jet has the speed 2.4·√(b/x) on its axis, and half of that 0.1·x to the side.
    const turbulent = points.map(([z]) => [z, (2.4 / Math.sqrt(10)) * 0.5 ** ((z / slot) ** 2)] as const);
    return [
      {
        ...over('speed on its axis ÷ at the slot', shares[middle], 0.55),
        chart: {
          xLabel: 'Distance from the axis, m',
          yLabel: 'Current ÷ that in the slot',
          lines: [
            { label: 'Spillway', style: 'water', points },
            { label: 'A free turbulent jet', style: 'reference', points: turbulent },
          ],
        },
      },
      under(
        'weaker side’s return flow ÷ the same',
        Math.max(Math.min(...shares.slice(0, middle)), Math.min(...shares.slice(middle))),
        -0.01,
      ),
    ];
  },
};

/** A square pier stands in the middle of a river that flows at about 1 m/s. */
export const pier = (side: number): Scene => ({
  name: `Pier ${side} wide`,
  run(axis) {
    const [length, width, front, depth] = [64, 32, 28, 3];
    const middle = width / 2;
    const isPier = (x: number, z: number) =>
      x >= front && x < front + side && Math.abs(z + 0.5 - middle) < side / 2;
    const world = new TestWorld(axis, [length, HEIGHT, width], {
      ground: (x, z) => (isPier(x, z) ? HEIGHT : 0),
      water: () => depth,
    });
    world.openToSea(depth);
    for (const z of [4, 12, 19, 27])
      world.place({ kind: 'spring', at: [2, 0, z], rate: (depth * width) / 4 });
    world.run(60);
    const first = front - 12;
    const along = world.average(40, () =>
      Array.from({ length: 44 }, (_, i) => world.velocity(first + i, middle)),
    );
    const shares = along.map((velocity) => velocity / along[0]);
    return [
      {
        ...under(
          'least current behind it ÷ before it',
          Math.min(...shares.slice(front + side - first)),
          -0.01,
        ),
        chart: {
          xLabel: 'Distance from the pier’s front, m',
          yLabel: 'Current ÷ that upstream',
          lines: [
            { label: 'Spillway', style: 'water', points: pointsOf(shares, first + 0.5 - front) },
            {
              label: 'Pier',
              style: 'bed',
              points: [
                [0, 0],
                [0, 1],
                [side, 1],
                [side, 0],
              ],
            },
          ],
        },
      },
    ];
  },
});
