import { expect, test } from 'vitest';
import { applyCommand } from '../edits/apply';
import { randomCaveWorld } from '../testing/random-worlds';
import { configure, imbalance } from '../testing/scenes';
import type { Simulation } from '../world/world';
import { SETTING_RANGES, type Settings } from './settings';
import { EDGES } from './world-sides';
import { floorOf } from './slots';
import { headOf } from './step/basin';
import { ONE, SKY } from './units';

const SIDE = 16;

/** Both ends of each range that the flow reads. */
const CORNERS = SETTING_RANGES.fluidity.flatMap((fluidity) =>
  SETTING_RANGES.threshold.flatMap((threshold) =>
    SETTING_RANGES.inertia.flatMap((inertia) =>
      [0, SETTING_RANGES.slope[1]].map((slope) => ({
        fluidity,
        threshold,
        inertia,
        slope: [slope, 0 - slope] as const,
      })),
    ),
  ),
);

function measure({ grid, basins, water }: Simulation) {
  const seen = { minWater: 0, surface: 0, head: 0, depths: [] as number[] };
  for (const column of grid.columnsOf(0)) {
    seen.surface = Math.max(seen.surface, (floorOf(basins.shape[column]) + water.state[column]) / ONE);
    for (const basin of basins.chain(column)) {
      const [span, amount] = [basins.shape[basin], water.state[basin]];
      seen.minWater = Math.min(seen.minWater, amount);
      seen.head = Math.max(seen.head, headOf(span, amount) / ONE);
      seen.depths.push(amount / ONE);
    }
  }
  return seen;
}

/** Whether, 15 seconds to 5 minutes into a flood, there comes a tick in which no basin moves by 0.01 voxel. */
function calmsDown(seed: number, settings: Partial<Settings>): boolean {
  const world = randomCaveWorld(seed, [SIDE, 40, SIDE]);
  applyCommand(world, configure(settings));
  world.step(300);
  while (world.tick < 9000) {
    world.step(149);
    const before = measure(world).depths;
    world.step(1);
    const { minWater, depths } = measure(world);
    expect([minWater, imbalance(world)]).toEqual([0, 0]);
    if (depths.every((depth, i) => Math.abs(depth - before[i]) < 0.01)) return true;
  }
  return false;
}

test.each(CORNERS)(
  'water in caves calms down at fluidity $fluidity, threshold $threshold, inertia $inertia, slope $slope',
  (settings) => expect(calmsDown(CORNERS.indexOf(settings), settings)).toBe(true),
);

test('water does not calm down at an inertia past its range', () => {
  expect(calmsDown(1, { inertia: 300 })).toBe(false);
});

test.each(EDGES)(
  'with %s edges, no jump between the ends of the ranges lifts water far over the world',
  (edges) => {
    const height = 256;
    const world = randomCaveWorld(1, [SIDE, height, SIDE]);
    for (const [i, corner] of [...CORNERS, ...CORNERS].entries()) {
      const [rain, evaporation, seaLevel] = (['rain', 'evaporation', 'seaLevel'] as const).map(
        (name, bit) => SETTING_RANGES[name][(Math.floor(i / 3) >> bit) & 1],
      );
      applyCommand(
        world,
        configure({ ...corner, edges, rain, evaporation, seaLevel } satisfies Partial<Settings>),
      );
      world.step(20);
      const { minWater, surface, head } = measure(world);
      expect([minWater, imbalance(world)]).toEqual([0, 0]);
      // A wave that meets a wall doubles. In a drowned cave it strikes far harder, but must not leave the arithmetic's range.
      expect(surface).toBeLessThan(2 * height);
      expect(head).toBeLessThan(SKY / 4);
    }
  },
);
