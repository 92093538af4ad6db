import { expect, test } from 'vitest';
import type { Heightmap } from '../../formats/heightmap/heightmap';
import { cellIndex } from '../../voxels/model';
import { voxelAt } from '../../voxels/voxels';
import { ONE } from '../../water/units';
import type { Simulation } from '../../world/world';
import { modelFromHeightmap, worldFromHeightmap } from './heightmap';
import { BEDROCK, planHeightmap } from './heightmap-plan';

function mapOf(width: number, height: number, valueAt: (x: number, y: number) => number): Heightmap {
  const values = Float32Array.from({ length: width * height }, (_, i) =>
    valueAt(i % width, Math.floor(i / width)),
  );
  const known = values.filter((value) => !Number.isNaN(value));
  const range = { min: Math.min(...known), max: Math.max(...known) };
  return {
    width,
    height,
    values,
    ...range,
    encoding: 'grey',
    inMetres: false,
    metresPerPixel: null,
    pixelAspect: 1,
  };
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
  const { spec } = worldFromHeightmap(
    mapOf(64, 16, (x) => x),
    { name: 'Alp', relief: 20, metres },
  );
  expect(spec.scale).toEqual({ metresPerColumn: 100, metresPerLayer: 50, baseMetres: 500 - 50 * BEDROCK });
});

const profileOf = (world: Simulation, z = 8) =>
  Array.from({ length: world.grid.size[0] }, (_, x) => groundAt(world, x, z));

test.each([64, 201, 400])('a ramp from 30000 to 30200 is a steady slope at %i columns', (size) => {
  const profile = profileOf(
    worldFromHeightmap(
      mapOf(201, 16, (x) => 30_000 + x),
      { name: 'Ramp', size, relief: 50 },
    ),
  );
  profile.forEach((ground, x) => expect(Math.abs(ground - (50 * x) / (size - 1))).toBeLessThan(1));
  expect(new Set(profile).size).toBe(51);
});

test('gaps in the data follow the ground round them', () => {
  const isGap = (x: number, y: number) => (x >= 30 && x < 36 && y > 4 && y < 12) || (x + y) % 23 === 5;
  const map = mapOf(64, 16, (x, y) => (isGap(x, y) ? NaN : 1000 + x));
  const profile = profileOf(worldFromHeightmap(map, { name: 'Void', relief: 63 }));
  profile.forEach((ground, x) => expect(Math.abs(ground - x)).toBeLessThanOrEqual(1));
});

test('a map with one known pixel is flat', () => {
  const map = mapOf(64, 16, (x, y) => (x + y === 0 ? 500 : NaN));
  expect(new Set(profileOf(worldFromHeightmap(map, { name: 'Rim' })))).toEqual(new Set([0]));
});

const elevationMap = (changes: Partial<Heightmap> = {}): Heightmap => ({
  ...mapOf(128, 64, (x) => 200 + 4 * x),
  encoding: null,
  inMetres: true,
  metresPerPixel: 10,
  ...changes,
});

test('a map with a known scale keeps its proportions, with narrow pixels too', () => {
  const map = elevationMap({ metresPerPixel: 20, pixelAspect: 0.5 });
  const { spec } = worldFromHeightmap(map, { name: 'North' });
  expect(planHeightmap(map)).toEqual({ size: [64, 64, 64], across: 64, relief: 25 });
  expect(spec.size).toEqual([64, 64, 64]);
  expect(spec.scale).toEqual({
    metresPerColumn: 20,
    metresPerLayer: 508 / 25,
    baseMetres: 200 - (BEDROCK * 508) / 25,
  });
});

test('a crop takes the whole relief, and keeps its true heights', () => {
  const world = worldFromHeightmap(elevationMap(), {
    name: 'Part',
    crop: [50, 8, 33, 20],
    size: 33,
    relief: 32,
  });
  expect([world.grid.size[2], profileOf(world)]).toEqual([20, Array.from({ length: 33 }, (_, x) => x)]);
  expect(world.spec.scale).toEqual({
    metresPerColumn: 10,
    metresPerLayer: 4,
    baseMetres: 400 - 4 * BEDROCK,
  });
});

test('a tile in metres needs only its width for a scale', () => {
  const tile = elevationMap({ metresPerPixel: null });
  expect(worldFromHeightmap(tile, { name: 'Tile' }).spec.scale).toBeNull();
  const { spec } = worldFromHeightmap(tile, { name: 'Tile', relief: 127, metres: { across: 640 } });
  expect(spec.scale).toEqual({ metresPerColumn: 5, metresPerLayer: 4, baseMetres: 200 - 4 * BEDROCK });
});

test.each([
  ['part of a slope', 240, 11],
  ['only the lowest ground', 200, 1],
  ['nothing', -5000, 0],
  ['everything', 90_000, 128],
])('a sea that covers %s lies where the map has it, and is at rest', (_, seaLevel, wetColumns) => {
  const world = worldFromHeightmap(elevationMap(), { name: 'Coast', relief: 20, seaLevel });
  const isWet = (x: number) => world.water.state[world.grid.columnAt(x, 8)] > 0;
  const columns = Array.from({ length: 128 }, (_, x) => x);
  expect(columns.filter(isWet)).toEqual(columns.slice(0, wetColumns));
  expect(world.settings.edges).toBe('sea');
  expect(world.settings.seaLevel).toBeLessThanOrEqual(world.grid.size[1] * ONE);
  world.step(5);
  expect([world.ledger.added, world.ledger.taken, world.water.asleep]).toEqual([0, 0, true]);
});

test('a stamp is the same ground on a base of one voxel', () => {
  const { size, cells, palette } = modelFromHeightmap(
    mapOf(16, 16, (x) => x),
    { size: 16, relief: 15 },
  );
  const heightAt = (x: number) =>
    cells.subarray(cellIndex(size, x, 0, 3), cellIndex(size, x, 16, 3)).filter(Boolean).length;
  expect([size, [0, 7, 15].map(heightAt)]).toEqual([
    [16, 16, 16],
    [1, 8, 16],
  ]);
  expect(Math.max(...cells)).toBe(palette.length);
});

test.each<[object, RegExp]>([
  [{ crop: [60, 0, 5, 4] }, /reaches outside the heightmap, which is 64 × 16/],
  [{ crop: [0, 0, 0, 4] }, /crop/],
  [{ crop: [0, 0, 4, 4] }, /That part of the heightmap holds no heights/],
  [{ size: 5000 }, /size/],
  [{ relief: 0 }, /relief/],
  [{ metres: { across: 900 } }, /need its lowest ground too/],
])('the options %j are refused', (options, reason) => {
  const map = mapOf(64, 16, (x) => (x < 4 ? NaN : x));
  expect(() => worldFromHeightmap(map, { name: 'Bad', ...options })).toThrow(reason);
});
