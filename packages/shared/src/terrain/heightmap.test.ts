import { expect, test } from 'vitest';
import type { Heightmap } from '../formats/heightmap-png';
import { voxelAt } from '../voxels/voxels';
import type { Simulation } from '../world/world';
import { BEDROCK, worldFromHeightmap } from './heightmap';

function mapOf(width: number, height: number, valueAt: (x: number, y: number) => number): Heightmap {
  const values = Float32Array.from({ length: width * height }, (_, i) =>
    valueAt(i % width, Math.floor(i / width)),
  );
  return { width, height, values, min: Math.min(...values), max: Math.max(...values) };
}

function groundAt({ voxels }: Simulation, x: number, z: number): number {
  let y = 0;
  while (voxelAt(voxels, x, y, z) !== 0) y++;
  return y - BEDROCK;
}

test('a pixel becomes a column, with x across and z down the picture', () => {
  const world = worldFromHeightmap(
    mapOf(64, 20, (x, y) => 30_000 + x + 2 * y),
    { name: 'Ramp', relief: 101 },
  );
  expect([world.grid.size[0], world.grid.size[2]]).toEqual([64, 20]);
  expect(
    [
      [0, 0],
      [63, 0],
      [0, 19],
      [10, 7],
      [63, 19],
    ].map(([x, z]) => groundAt(world, x, z)),
  ).toEqual([0, 63, 38, 24, 101]);
});

test('a picture larger than the world is averaged, and not sampled', () => {
  const world = worldFromHeightmap(
    mapOf(32, 32, (x) => (x % 2) * 100),
    { name: 'Comb', size: 16, relief: 20 },
  );
  expect([0, 7, 15].map((x) => groundAt(world, x, 3))).toEqual([10, 10, 10]);
});

test('one flat pixel gives flat ground', () => {
  const world = worldFromHeightmap(
    mapOf(1, 1, () => 77),
    { name: 'Dot' },
  );
  expect([
    groundAt(world, 0, 0),
    groundAt(world, 63, 63),
    voxelAt(world.voxels, 5, BEDROCK - 1, 5) > 0,
  ]).toEqual([0, 0, true]);
});

test('true metres are kept for each column and layer', () => {
  const metres = { across: 6400, low: 500, high: 1500 };
  const { charter } = worldFromHeightmap(
    mapOf(64, 16, (x) => x),
    { name: 'Alp', relief: 20, metres },
  );
  expect(charter.scale).toEqual({ metresPerColumn: 100, metresPerLayer: 50, baseMetres: 500 - 50 * BEDROCK });
});
