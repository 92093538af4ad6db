import { expect, test } from 'vitest';
import { applyCommand } from '../../edits/apply';
import { bedAt, sandImbalance } from '../../testing/sand-scenes';
import { holdsWithin, imbalance } from '../../testing/scenes';
import { TICKS_PER_SECOND } from '../../water/units';
import type { Simulation } from '../../world/world';
import { generateWorld } from './terrains';

function crestOf(world: Simulation): number[] {
  const [width, , depth] = world.grid.size;
  return Array.from({ length: width }, (_, x) => bedAt(world, x, Math.round(0.46 * depth)));
}

/** Counts the columns under a roof or a tree on the valley's floor, below the dam. */
function shelteredColumns(world: Simulation): number {
  const [width, , depth] = world.grid.size;
  let count = 0;
  for (let z = Math.round(0.56 * depth); z < depth; z++) {
    for (let x = Math.round(0.41 * width); x < 0.61 * width; x++)
      count += Number(world.basins.chain(world.grid.columnAt(x, z)).length > 1);
  }
  return count;
}

test.each([
  [[96, 32, 128], 1],
  [[64, 32, 64], 3],
])('left alone at %j with seed %i, no sand moves and nothing breaks', (size, seed) => {
  const world = generateWorld({ terrain: 'earth-dam', size, seed });
  const [sand, voxels, water] = [
    world.water.sand.slice(),
    world.voxels.hashes.all().slice(),
    world.water.volume(),
  ];
  world.step(15 * TICKS_PER_SECOND);
  expect(world.water.sand.every((word, basin) => word === sand[basin])).toBe(true);
  expect(world.voxels.hashes.all()).toEqual(voxels);
  expect(world.water.volume() / water).toBeCloseTo(1, 1);
});

test('one click of Dig on the crest opens a wide breach, and the flood takes most of the village', () => {
  const world = generateWorld({ terrain: 'earth-dam' });
  const [crest, village] = [crestOf(world), shelteredColumns(world)];
  applyCommand(world, { tool: 'sand', at: [80, 18, 74], radius: 6.45, amount: -3.7 });
  const breachWidth = (): number => crestOf(world).filter((height, x) => height < crest[x] - 3).length;
  expect(holdsWithin(world, 90, () => breachWidth() > 30 && shelteredColumns(world) < 0.2 * village)).toBe(
    true,
  );
  expect([imbalance(world), sandImbalance(world)]).toEqual([0, 0]);
});

test('the Water panel’s storm overtops the dam and breaches it', () => {
  const world = generateWorld({ terrain: 'earth-dam', size: [64, 32, 64] });
  const crest = crestOf(world);
  applyCommand(world, { tool: 'storm', rain: 44, ticks: 30 * TICKS_PER_SECOND });
  world.step(40 * TICKS_PER_SECOND);
  expect(crestOf(world).filter((height, x) => height < crest[x] - 2).length).toBeGreaterThan(6);
});
