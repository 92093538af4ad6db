import { expect, test } from 'vitest';
import type { Heightmap } from '../../formats/heightmap/heightmap';
import { readWorldFile, writeWorldFile } from '../../formats/spillway/world-file';
import { cellIndex } from '../../voxels/model';
import { groundKindOf, hexFromRgb } from '../../voxels/palette';
import { fineBedIn, voxelAt } from '../../voxels/voxels';
import { ONE } from '../../water/units';
import { coordinatesAt, northUpPlace, WEB_MERCATOR } from '../../world/place';
import type { Simulation } from '../../world/world';
import { COLORS } from '../generators/features';
import { modelFromHeightmap, surveyHeightmap, worldFromHeightmap } from './heightmap';
import { BEDROCK } from './heightmap-plan';
import { describeSurvey } from './survey';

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

function groundAt({ voxels, grid }: Simulation, x: number, z: number): number {
  return fineBedIn(voxels, grid.columnAt(x, z)) - BEDROCK;
}

function coverAt(world: Simulation, x: number, z: number) {
  const voxel = voxelAt(world.voxels, x, Math.floor(groundAt(world, x, z)) + BEDROCK - 1, z);
  return {
    kind: groundKindOf(world.palette.entries[voxel - 1]),
    color: hexFromRgb(world.palette.rgbOf(voxel)),
  };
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
  expect(new Set(profile).size).toBe(size);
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
  expect(spec.size).toEqual([64, 64, 64]);
  expect(spec.scale).toEqual({ metresPerColumn: 20, metresPerLayer: 20, baseMetres: 200 - BEDROCK * 20 });
});

test('heights, scale, place and credit come back from a .spillway file', () => {
  const metresAt = (x: number, y: number) => 200 + 3 * Math.sin(x / 5) + 0.013 * y;
  const place = northUpPlace(WEB_MERCATOR, [5000, 9000], [10, 10]);
  const map = elevationMap({ ...mapOf(128, 64, metresAt), inMetres: true, metresPerPixel: 10, place });
  const made = worldFromHeightmap(map, {
    name: 'Fen',
    crop: [20, 10, 40, 32],
    size: 40,
    credit: '© A survey',
  });
  const world = readWorldFile(writeWorldFile(made));
  const { metresPerLayer, baseMetres } = world.spec.scale!;
  for (let i = 0; i < 40 * 32; i++) {
    const [x, z] = [i % 40, Math.floor(i / 40)];
    const metres = baseMetres + (BEDROCK + groundAt(world, x, z)) * metresPerLayer;
    expect(Math.abs(metres - metresAt(x + 20, z + 10))).toBeLessThan(0.001);
  }
  expect([coordinatesAt(world.spec.place!, 0, 0), world.spec.credit]).toEqual([[5200, 8900], '© A survey']);
  const coarse = worldFromHeightmap(map, { name: 'Fen', size: 32 });
  expect(coordinatesAt(coarse.spec.place!, 32, 16)).toEqual([5000 + 1280, 9000 - 640]);
});

const realMap = (metresPerPixel: number, metresAt: (x: number, y: number) => number): Heightmap => ({
  ...mapOf(64, 64, metresAt),
  inMetres: true,
  metresPerPixel,
});

test.each<[string, number, (x: number, y: number) => number, number]>([
  ['a suburb is in true proportion', 1, (x, y) => 0.01 * x + (x % 16 < 8 && y % 16 < 8 ? 7 : 0), 1],
  ['a flood plain is stretched', 25, (x) => 0.05 * x, 5],
  ['a level field has layers that can hold a flood', 0.1, () => 3, 0.5],
  ['mountains are in true proportion', 100, (x) => 1000 + 120 * Math.abs((x % 32) - 16), 100],
  ['a cliff is a drop that water can feel', 1, (x) => (x < 32 ? 0 : 60), 4],
])('%s', (_, metresPerPixel, metresAt, metresPerLayer) => {
  expect(surveyHeightmap(realMap(metresPerPixel, metresAt), {}).scale!.metresPerLayer).toBe(metresPerLayer);
});

test('a low hill is all grass, and a mountain has rock on its cliffs and snow on its top', () => {
  const hill = worldFromHeightmap(
    realMap(10, (x) => x / 2),
    { name: 'Hill', relief: 100 },
  );
  expect([0, 30, 63].map((x) => coverAt(hill, x, 9).kind)).toEqual(['grass', 'grass', 'grass']);
  const alp = worldFromHeightmap(
    realMap(100, (x) => 500 + 150 * Math.min(Math.max(x - 20, 0), 24)),
    { name: 'Alp' },
  );
  expect([coverAt(alp, 5, 9).kind, coverAt(alp, 24, 9).kind]).toEqual(['grass', 'rock']);
  expect(coverAt(alp, 60, 9).color).toBe(COLORS.snow);
});

test('a house is paved, and its yard and a terrace are not', () => {
  const within = (x: number, y: number, half: number) => Math.max(Math.abs(x - 20), Math.abs(y - 20)) < half;
  const map = realMap(1, (x, y) => (within(x, y, 8) && !within(x, y, 3) ? 6 : x > 40 ? 4 : 0));
  const world = worldFromHeightmap(map, { name: 'Court' });
  expect([5, 15, 20, 50].map((x) => coverAt(world, x, 20).kind)).toEqual([
    'grass',
    'paving',
    'grass',
    'grass',
  ]);
});

test('pits, walls and no soaking stay unless the options say otherwise', () => {
  const map = realMap(5, (x, y) => 50 - 0.05 * x + 0.3 * Math.abs(y - 30) + (x === 40 ? 2 : 0));
  const summaryOf = (options: object) => {
    const world = worldFromHeightmap(map, { name: 'Road', ...options });
    return [groundAt(world, 40, 30) > groundAt(world, 39, 30), world.settings.edges, world.settings.soak];
  };
  expect(surveyHeightmap(map, {}).pits).toBe(1);
  expect(summaryOf({})).toEqual([true, 'wall', 0]);
  expect(summaryOf({ breach: true, openEdges: true, soak: true })).toEqual([false, 'drain', null]);
});

test('ground beyond the data is grey, and falls away from it', () => {
  const map = realMap(10, (x) => (x < 48 ? x : NaN));
  const world = worldFromHeightmap(map, { name: 'Border' });
  const beyond = profileOf(world, 30).slice(47);
  expect(beyond.slice(1).every((height, i) => height < beyond[i])).toBe(true);
  expect([coverAt(world, 47, 30).kind, coverAt(world, 48, 30).kind]).toEqual(['grass', 'plain']);
  expect(surveyHeightmap(map, {}).gapShare).toBe(0.25);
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

test('a strip that is widened to the least number of columns says so', () => {
  const strip = { ...mapOf(256, 8, (x) => x), inMetres: true, metresPerPixel: 10 };
  expect(describeSurvey(surveyHeightmap(strip, {}))).toContain('2 times its true width');
  expect(describeSurvey(surveyHeightmap(strip, { size: 512 }))).not.toContain('true width');
});
