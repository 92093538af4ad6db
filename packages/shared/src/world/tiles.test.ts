import { expect, test } from 'vitest';
import { applyCommand } from '../edits/apply';
import { seededRandom } from '../mix';
import { randomCommand } from '../testing/random-commands';
import { randomCaveWorld } from '../testing/random-worlds';
import { corruptBasin, flood, scene } from '../testing/scenes';
import { voxelAt } from '../voxels/voxels';
import { openImage, takeImage } from './image';
import { TileEncoder } from './tiles';
import { hashOf, type Simulation } from './world';

/** Everything in a world, by place and not by slot, and with no hash. */
function contents({ grid, voxels, basins, water: { state }, startLevels, header }: Simulation): string[] {
  const lines = [JSON.stringify(header)];
  for (let z = 0; z < grid.size[2]; z++) {
    for (let x = 0; x < grid.size[0]; x++) {
      const column = grid.columnAt(x, z);
      const cells = Array.from({ length: grid.size[1] }, (_, y) => voxelAt(voxels, x, y, z));
      const water = basins.chain(column).map((basin, i) => [state[basin], i > 0 ? state[basin + 1] : 0]);
      const flows = [0, 1].map((axis) =>
        basins.chain(basins.skyLink(column, axis)).map((link) => state[link]),
      );
      lines.push(JSON.stringify([cells, water, flows, startLevels[column]]));
    }
  }
  return lines;
}

function inFlood(seed: number) {
  const [world, random] = [randomCaveWorld(seed, [35, 34, 33]), seededRandom(seed)];
  for (let i = 0; i < 30; i++) {
    applyCommand(world, randomCommand(random, world));
    world.step(1);
  }
  return world;
}

test.each([1, 2])(
  'a world in flood comes back from its tiles whole, and flows on the same (seed %i)',
  (seed) => {
    const world = inFlood(seed);
    const copy = openImage(takeImage(world)).world;
    expect(contents(copy)).toEqual(contents(world));
    expect(hashOf(copy)).toBe(hashOf(world));
    for (const each of [world, copy]) each.step(15);
    expect(contents(copy)).toEqual(contents(world));
  },
);

test('a copy with the water of one tile a step old has another hash', () => {
  const world = inFlood(3);
  const [stale] = takeImage(world).water;
  world.step(1);
  const image = takeImage(world);
  image.water[0] = stale;
  expect(hashOf(openImage(image).world)).not.toBe(hashOf(world));
});

test('a tile is encoded again only when it has changed', () => {
  const world = scene([96, 16, 16], flood([0, 0, 0], [3, 3, 3]));
  const encoder = new TileEncoder(world);
  const before = encoder.water.all();
  corruptBasin(world, 70, 3, 1);
  expect(encoder.water.all().map((bytes, tile) => bytes === before[tile])).toEqual([true, true, false]);
});
