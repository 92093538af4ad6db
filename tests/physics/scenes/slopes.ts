/** Uniform flow, in which friction balances the slope. */
import { normalDepth } from '@spillway/shared/water/theory';
import { pointsOf } from '../report/chart';
import { within } from '../report/finding';
import type { Scene } from '../scene';
import { mean } from '../series';
import { flume, FLUME_ROW, G } from '../test-world';

/** Manning's n of plain ground, as the manual gives it. */
const PLAIN = 0.025;

/** The river starts a quarter too shallow and falls out freely, so nothing holds it at the expected depth. */
export const manning = (
  by: 'tilt' | 'fine bed',
  run: number,
  q: number,
  roughness: number | null = null,
): Scene => ({
  name: `Manning, 1:${run} by ${by}, q = ${q}${roughness === null ? '' : `, n = ${roughness}`}`,
  run(axis) {
    const [length, from, to] = [128, 40, 60];
    const expected = normalDepth(q, 1 / run, roughness ?? PLAIN);
    const bed = (x: number) => (by === 'tilt' ? 0 : (length - x) / run);
    const world = flume(axis, { length, q, bed, water: (x) => bed(x) + 0.75 * expected });
    world.configure({ roughness });
    if (by === 'tilt') world.tilt(Math.atan(1 / run));
    // There is time to reach the speed four times over, and to replace the water twice as far as where it is read.
    const speed = q / expected;
    world.run(Math.max((4 * speed * run) / G, (2 * to) / speed));
    const depths = world.average(5, () => world.profile(FLUME_ROW)).slice(1, -1);
    return [
      {
        ...within('depth, m', mean(depths.slice(from, to)), expected, 5),
        chart: {
          xLabel: 'Distance from the spring, m',
          yLabel: 'Depth, m',
          lines: [
            { label: 'Spillway', style: 'water', points: pointsOf(depths) },
            {
              label: 'Normal depth',
              style: 'reference',
              points: pointsOf([expected, expected], 0, depths.length),
            },
            { label: 'Bed', style: 'bed', points: pointsOf([0, 0], 0, depths.length) },
          ],
        },
      },
    ];
  },
});
