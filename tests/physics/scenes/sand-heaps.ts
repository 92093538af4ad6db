/** Sand that lies still, slumps, and gives way. */
import { pointsOf } from '../report/chart';
import { atLeast, between, exactly, type Finding, under } from '../report/finding';
import type { Scene } from '../scene';
import { lastFall } from '../series';
import { sandImbalance, secondsToRest, TestWorld } from '../test-world';

export function conserved({ world }: TestWorld): Finding {
  return exactly('sand made or lost, units', sandImbalance(world), 0);
}

export const sandAtRest: Scene = {
  name: 'At rest',
  run(axis) {
    const cone = (slope: number) => (x: number, z: number) =>
      Math.max(0, 8 - slope * Math.hypot(x - 23.3, z - 20));
    const worlds = {
      'a heap': new TestWorld(axis, [48, 16, 40], { sand: cone(0.6) }),
      'a lake round a sand island': new TestWorld(axis, [48, 16, 40], { sand: cone(0.375), water: () => 5 }),
      'bare rock': new TestWorld(axis, [48, 16, 40], { ground: cone(2), water: () => 5 }),
    };
    return Object.entries(worlds).flatMap(([what, { world }]) => {
      const before = world.hash();
      const seconds = secondsToRest(world, 10);
      world.step(300);
      return [
        exactly(`${what}, hashes that differ`, Number(world.hash() !== before), 0),
        under(`${what}, seconds to sleep`, seconds, 2),
      ];
    });
  },
};

/** A tower of sand collapses into a heap about `height` high. Its flank is measured from a fifth to four fifths of that. */
export const heap = (where: 'dry' | 'under water', height: number): Scene => ({
  name: `Heap, ${where}, ${height} high`,
  run(axis) {
    const angle = where === 'dry' ? 35 : 24;
    const [side, middle] = [49, 24];
    const volume = (Math.PI * height ** 3) / (3 * Math.tan((angle * Math.PI) / 180) ** 2);
    const half = height > 4 ? 3 : 0;
    const world = new TestWorld(axis, [side, 96, side], {
      sand: (x, z) =>
        Math.max(Math.abs(x - middle), Math.abs(z - middle)) <= half ? volume / (2 * half + 1) ** 2 : 0,
      water: () => (where === 'dry' ? 0 : 2 * height),
    });
    const seconds = secondsToRest(world.world, where === 'dry' ? 120 : 60);
    const sand = world.field('sand');
    const [along, diagonal] = [0, 1].map((dz) =>
      Array.from({ length: side - middle }, (_, i) => sand(middle + i, middle + dz * i)),
    );
    const top = along[0];
    const angleOf = (flank: number[], spacing: number): number =>
      (Math.atan((0.6 * top) / (spacing * (lastFall(flank, 0.2 * top) - lastFall(flank, 0.8 * top)))) * 180) /
      Math.PI;
    return [
      {
        ...between('angle along an axis, °', angleOf(along, 1), angle - 3, angle + 3),
        chart: {
          xLabel: 'Distance from the middle, m',
          yLabel: 'Height, m',
          lines: [
            { label: 'Along an axis', style: 'water', points: pointsOf(along) },
            { label: 'Diagonal', style: 'reference', points: pointsOf(diagonal.slice(0, 18), 0, Math.SQRT2) },
          ],
        },
      },
      between('angle on the diagonal, °', angleOf(diagonal, Math.SQRT2), angle - 3, angle + 3),
      ...(where === 'dry' ? [under('seconds to sleep', seconds, 120)] : []),
      conserved(world),
    ];
  },
});

/** A lake with no inflow stands just under the crest of a dam 5 high, and spills through a notch 0.6 deep. */
export const breach = (notch: number, lake: number): Scene => ({
  name: `Breach ${notch} wide, lake ${lake} long`,
  run(axis) {
    const [length, width] = [lake + 46, 56];
    const world = new TestWorld(axis, [length, 16, width], {
      sand: (x, z) =>
        Math.max(0, Math.min(z >= 26 && z < 26 + notch ? 4.4 : 5, 6 - 0.35 * Math.abs(x - lake))),
      water: (x) => (x < lake ? 4.9 : 0),
    });
    world.openFarEnd('drain');
    const widths = world.trace(
      120,
      () => {
        const sand = world.field('sand');
        return Array.from({ length: width }, (_, z) => sand(lake, z)).filter((depth) => depth < 3.5).length;
      },
      150,
    );
    return [
      {
        ...atLeast('width 1.5 under the crest after 2 min ÷ the notch’s', Math.max(...widths) / notch, 3),
        chart: {
          xLabel: 'Time, s',
          yLabel: 'Width, m',
          lines: [
            { label: 'Spillway', style: 'water', points: pointsOf(widths, 5, 5) },
            {
              label: 'Three times the notch',
              style: 'reference',
              points: pointsOf([3 * notch, 3 * notch], 0, 120),
            },
          ],
        },
      },
      conserved(world),
    ];
  },
});
