import { expect, test } from 'vitest';
import { rayToward } from '../../angles';
import { type Heightmap, rangeOf } from '../../formats/heightmap/heightmap';
import { readHeightmapPng } from '../../formats/heightmap/png';
import { writeHeightmap } from '../../formats/heightmap/write';
import { floorOf } from '../../water/slots';
import { ONE } from '../../water/units';
import type { Simulation } from '../../world/world';
import { type HeightmapOptions, worldFromHeightmap } from './heightmap';
import { earthlikeSea } from './planet-map';
import { metresPerValueOf } from './planet-map-plan';

function mapOf(valueAt: (latitude: number, longitude: number) => number, inMetres = true): Heightmap {
  const [width, height] = [360, 180];
  const values = new Float32Array(width * height).map((_, i) =>
    valueAt(89.5 - Math.floor(i / width), (i % width) - 179.5),
  );
  const range = rangeOf({ width, height, values });
  return {
    width,
    height,
    values,
    ...range,
    encoding: 'grey',
    inMetres,
    metresPerPixel: null,
    pixelAspect: 1,
  };
}

function planetOf(map: Heightmap, { planet, ...options }: Partial<HeightmapOptions> = {}): Simulation {
  return worldFromHeightmap(map, { name: 'Test', ...options, planet: { side: 32, ...planet } });
}

/** Returns the ground's height over the lowest dry land, and the depth of the water on it, in layers. */
function placeOn({ grid, basins, water, spec }: Simulation, latitude: number, longitude: number): number[] {
  const column = grid.globe!.columnUnder(rayToward(latitude, longitude));
  return [floorOf(basins.shape[column]) / ONE - Math.ceil(spec.planet!.seaLevel), water.state[column] / ONE];
}

/** Land from the equator to 60° north, and from 30° to 120° east. */
const continent = (latitude: number, longitude: number) =>
  latitude > 0 && latitude < 60 && longitude > 30 && longitude < 120 ? 1400 : -4000;

test('a continent lies where its map has it, with its area, and the sea starts at rest', () => {
  const world = planetOf(mapOf(continent), { planet: { metresPerLayer: 500 } });
  expect(placeOn(world, 30, 75)).toEqual([2, 0]);
  for (const [latitude, longitude] of [
    [-30, 75],
    [30, -75],
    [30, 179.9],
    [90, 0],
  ])
    expect(placeOn(world, latitude, longitude)).toEqual([-8, 7.75]);
  const dry = world.water.state.subarray(0, world.grid.columnCount).filter((depth) => depth === 0).length;
  expect(dry / world.grid.columnCount).toBeCloseTo(Math.sin(Math.PI / 3) / 8, 2);
  world.step(1);
  expect([world.water.asleep, world.settings.day, world.settings.bulge]).toEqual([true, 86_164, 1.94]);
});

test.each([
  [-1, [-1, 0.75]],
  [0, [-1, 0.75]],
  [1, [0, 0]],
  [499, [0, 0]],
  [-501, [-2, 1.75]],
])('ground at %i m is rounded down, in layers of 500', (metres, expected) => {
  const map = mapOf((latitude) => (latitude > 0 ? metres : latitude > -40 ? 3000 : -3000));
  expect(placeOn(planetOf(map, { planet: { metresPerLayer: 500 } }), 45, 0)).toEqual(expected);
});

test.each([
  [undefined, [-8, 7.75]],
  [1000, [-2, 1.75]],
])('the sea of a map that shows only land is given a depth: %s', (depth, expected) => {
  const map = mapOf((...place) => Math.max(0, continent(...place)));
  const world = planetOf(map, { planet: { metresPerLayer: 500, depth } });
  expect([placeOn(world, 30, 75), placeOn(world, 0, 0)]).toEqual([[2, 0], expected]);
});

test('a gap in the map is bridged', () => {
  const map = mapOf((latitude, longitude) =>
    Math.hypot(latitude - 30, longitude - 75) < 9 ? NaN : continent(latitude, longitude),
  );
  expect(placeOn(planetOf(map, { planet: { metresPerLayer: 500 } }), 30, 75)).toEqual([2, 0]);
});

test.each<Partial<HeightmapOptions>>([
  { seaLevel: 100, planet: { metresPerValue: 40 } },
  { planet: { lowest: -4000, highest: 1400 } },
])('%j tells the metres of a grey map', ({ seaLevel, planet }) => {
  const grey = mapOf((...place) => 100 + continent(...place) / 40, false);
  const world = planetOf(grey, { seaLevel, planet: { ...planet, metresPerLayer: 500 } });
  expect([placeOn(world, 30, 75), placeOn(world, 0, 0)]).toEqual([
    [2, 0],
    [-8, 7.75],
  ]);
});

test('with no options, the sea covers 71% by area, and values that look like metres are metres', () => {
  expect(earthlikeSea(mapOf((latitude) => latitude, false))).toBeCloseTo(
    (Math.asin(2 * 0.71 - 1) * 180) / Math.PI,
    0,
  );
  const metres = [15_000, 250, 65_535].map(
    (max) => max * metresPerValueOf({ min: 0, max, inMetres: false }, {}),
  );
  expect(metres.map(Math.round)).toEqual([15_000, 20_000, 20_000]);
});

test('the exported heightmap is equirectangular too', () => {
  const world = planetOf(mapOf(continent), { planet: { metresPerLayer: 500, layers: 64 } });
  const { width, height, values } = readHeightmapPng(writeHeightmap(world));
  const layersAt = (latitude: number, longitude: number) =>
    Math.round(
      (64 *
        values[
          Math.floor(((90 - latitude) / 180) * 64) * 128 + Math.floor(((180 + longitude) / 360) * 128)
        ]) /
        65_535,
    );
  expect([width, height]).toEqual([128, 64]);
  expect([layersAt(30, 75), layersAt(-30, 75), layersAt(30, -75)]).toEqual([14, 4, 4]);
});

test.each<[Partial<HeightmapOptions>, RegExp]>([
  [{ crop: [0, 0, 9, 9] }, /no crop/],
  [{ planet: { depth: 500 } }, /shows no sea bed/],
  [{ size: 64 }, /Give it a side/],
  [{ planet: { side: 48 } }, /multiple of 32/],
  [{ planet: { lowest: 0 } }, /a highest that is above it/],
  [{ planet: { lowest: 0, highest: 9, metresPerValue: 1 } }, /not both/],
  [{ planet: { metresPerLayer: 10 } }, /needs 545 layers/],
  [{ seaLevel: 1e30 }, /Check the sea level/],
])('the options %j are refused by their cause', (options, cause) => {
  expect(() => planetOf(mapOf(continent), options)).toThrow(cause);
});
