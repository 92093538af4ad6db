import { applyCommand } from '@spillway/shared/edits/apply';
import { randomCaveWorld, randomPlanet } from '@spillway/shared/testing/random-worlds';
import { flood, scene } from '@spillway/shared/testing/scenes';
import { velocityOf } from '@spillway/shared/water/current';
import type { Simulation } from '@spillway/shared/world/world';
import { expect, test } from 'vitest';
import { DAMP_DEPTH } from './constants';
import { Foam } from './foam';
import { decodeTexel, surfaceRows, texelOf, TEXTURE_WIDTH, updateTexels } from './surface';

function texelsOf({ basins, water, grid }: Simulation, before?: Float32Array, ticks = 1): Float32Array {
  const texels = before ?? new Float32Array(4 * surfaceRows(basins) * TEXTURE_WIDTH);
  const updates = Array.from({ length: grid.tileCount }, (_, tile) => ({
    tile,
    ticks,
    eases: false,
    steps: 1,
  }));
  updateTexels(texels, new Foam(water), new Int32Array(grid.tileCount), updates);
  return texels;
}

test.each([
  ['caves', () => randomCaveWorld(3), 3],
  ['a planet', () => randomPlanet(3, 32), 3],
  ['a dam break 60 deep', () => scene([64, 64, 16], flood([0, 0, 0], [23, 59, 15])), 20.5],
])('in %s, the velocity of every texel is that of its basin', (_, create, reached) => {
  const world = create();
  world.step(40);
  const { grid, basins, water } = world;
  const texels = texelsOf(world);
  let [worst, fastest] = [0, 0];
  for (let column = 0; column < grid.columnCount; column++) {
    for (const basin of basins.chain(column)) {
      const { level, floor, velocity } = decodeTexel(texels.subarray(4 * texelOf(basins, basin)));
      if (level - floor <= DAMP_DEPTH) continue;
      velocityOf(water, column, basin).forEach((expected, axis) => {
        // A byte holds a square root, in 127 steps up to 21 voxels a second.
        const stepsOf = (value: number) =>
          Math.sign(value) * 127 * Math.sqrt(Math.min(1, Math.abs(value) / 21));
        worst = Math.max(worst, Math.abs(stepsOf(velocity[axis]) - stepsOf(expected)));
        fastest = Math.max(fastest, Math.abs(velocity[axis]));
      });
    }
  }
  expect(worst).toBeLessThan(0.501);
  expect(fastest).toBeGreaterThan(reached);
});

test('ground stays damp for 255 ticks after the water has left it', () => {
  const world = scene([16, 16, 16], flood([0, 0, 0], [15, 1, 15]));
  const texels = texelsOf(world);
  applyCommand(world, { tool: 'dry' });
  expect([55, 199, 9].map((ticks) => texelsOf(world, texels, ticks)[3])).toEqual([-200, -1, 0]);
});
