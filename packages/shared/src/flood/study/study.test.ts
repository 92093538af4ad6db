import { expect, test } from 'vitest';
import { rangeOf } from '../../formats/heightmap/heightmap';
import { ONE } from '../../water/units';
import { northUpPlace } from '../../world/place';
import { FloodStudy } from './study';

function mapOf(width, height, metres, heightAt, pixelAspect = 1) {
  const values = Float32Array.from({ length: width * height }, (_, i) =>
    heightAt(i % width, Math.floor(i / width)),
  );
  const place = northUpPlace(null, [5000, 9000], [metres * pixelAspect, metres]);
  const grid = { width, height, values };
  return {
    ...grid,
    ...rangeOf(grid),
    encoding: null,
    inMetres: true,
    metresPerPixel: metres,
    pixelAspect,
    place,
  };
}

function run(map, options) {
  const study = new FloodStudy(map, {
    hours: 1,
    rain: 36,
    inflows: [],
    closed: [],
    roughness: 0.03,
    soak: 0,
    ...options,
  });
  while (study.tick < study.ticks) study.step();
  const { rain, inflow, outflow, soaked, stored } = study.balance;
  expect(rain + inflow).toBe(outflow + soaked + stored);
  const cubic = (units) => (units * study.scale.cubicMetres) / ONE;
  expect(study.outflows.reduce((a, b) => a + b) * study.secondsPerRow).toBeCloseTo(cubic(outflow), 5);
  return {
    study,
    rain: cubic(rain),
    inflow: cubic(inflow),
    soaked: cubic(soaked),
    last: study.outflows.at(-1),
  };
}

const relative = (value, expected) => Math.abs(value / expected - 1);
/** 36 mm/h in metres a second. */
const RAIN = 1e-5;
const plane = (metres, columns) => mapOf(columns, 4, metres, (x) => 100 - 0.05 * metres * x);

test.each([
  [5, 40],
  [100, 8],
])(
  'rain on a plane of %s m pixels leaves as the kinematic wave does, from just the file’s area',
  (metres, columns) => {
    const length = metres * columns;
    const toFull = ((RAIN * length * 0.03) / Math.sqrt(0.05)) ** 0.6 / RAIN;
    const hours = (2.5 * toFull) / 3600;
    const { study, rain, last } = run(plane(metres, columns), { hours, closed: ['north', 'south'] });
    const full = RAIN * length * 4 * metres;
    expect(relative(rain, full * hours * 3600)).toBeLessThan(0.002);
    expect(relative(last, full)).toBeLessThan(0.02);
    const toHalf = (study.outflows.findIndex((outflow) => outflow > full / 2) + 1) * study.secondsPerRow;
    expect(relative(toHalf, toFull * 0.5 ** 0.6)).toBeLessThan(0.1);
    // The last pixel has the depth of the sheet, and is not held empty by the edge.
    const normal = ((RAIN * length * 0.03) / Math.sqrt(0.05)) ** 0.6;
    expect(relative(study.read('depth')[columns - 1], normal)).toBeLessThan(0.05);
  },
);

test('closed edges keep all the water, and soaking takes its rate', () => {
  const closed = ['west', 'east', 'north', 'south'];
  const { study, rain, soaked } = run(
    mapOf(5, 5, 20, () => 7),
    { closed, soak: 9, rainHours: 0.5 },
  );
  expect(Math.max(...study.outflows)).toBe(0);
  expect(relative(rain, 0.018 * 10_000)).toBeLessThan(0.002);
  expect(relative(soaked, 0.009 * 10_000)).toBeLessThan(0.002);
  expect(study.read('depth')[12]).toBeCloseTo(0.0135, 3);
  expect(study.read('arrival').every(Number.isNaN)).toBe(true);
});

test('an inflow at the map’s edge comes in whole, where its coordinates say, and arrives later further down', () => {
  const channel = mapOf(40, 7, 10, (x, z) => 20 - 0.1 * x + (z === 2 ? 0 : 3));
  const options = { hours: 0.25, rain: 0, inflows: [[5000, 8975, 4]] };
  expect(run(channel, options).study.warnings).toEqual([expect.stringContaining('open edge')]);
  const { study, inflow, last } = run(channel, { ...options, closed: ['west'] });
  expect(study.warnings).toEqual([]);
  expect(relative(inflow, 4 * 900)).toBeLessThan(1e-4);
  expect(relative(last, 4)).toBeLessThan(0.01);
  const [depth, arrival] = [study.read('depth'), study.read('arrival')];
  expect(relative(depth[2 * 40 + 25], ((0.4 * 0.03) / 0.1) ** 0.6)).toBeLessThan(0.05);
  expect(depth[4 * 40 + 25]).toBe(0);
  expect(arrival[2 * 40 + 30]).toBeGreaterThan(arrival[2 * 40 + 10] + 60);
  expect(() => run(channel, { inflows: [[4000, 8975, 4]] })).toThrow(
    'which lies from 5000,8930 to 5400,9000',
  );
});

test('a gap that reaches the edge is outside and takes the water, and a hole is land', () => {
  const clipped = mapOf(12, 8, 20, (x, z) => (x > 8 || (x === 4 && z === 4) ? NaN : 50 - x));
  const { study, last } = run(clipped, {});
  expect(relative(last, RAIN * 9 * 8 * 400)).toBeLessThan(0.02);
  const depth = study.read('depth');
  expect([depth[4 * 12 + 4] > 0, depth[4 * 12 + 9]]).toEqual([true, NaN]);
});

test('oblong pixels keep their area and their own grid, and too many are averaged', () => {
  const oblong = mapOf(12, 10, 90, (x) => 50 - x, 0.6);
  const { study, rain } = run(oblong, {});
  expect(relative(rain, 0.036 * 12 * 54 * 10 * 90)).toBeLessThan(0.002);
  expect(study.raster).toEqual({ width: 12, height: 10, place: oblong.place });
  const coarse = run(
    mapOf(64, 32, 10, (x) => 50 - x / 9),
    { size: 16 },
  ).study.raster;
  expect(coarse).toEqual({ width: 16, height: 8, place: northUpPlace(null, [5000, 9000], [40, 40]) });
});

test('a road across a valley ponds the water, unless it is breached', () => {
  const valley = mapOf(30, 9, 10, (x, z) => (x === 20 ? 20.5 : 20 - 0.1 * x + Math.abs(z - 4)));
  const [ponded, drained] = [false, true].map(
    (breach) => run(valley, { breach, rain: 150, hours: 0.3 }).study.read('depth')[4 * 30 + 19],
  );
  expect(ponded).toBeGreaterThan(0.5);
  expect(drained).toBeLessThan(0.2);
});

test('a valley that ends at a gap has no false pit there', () => {
  const clipped = mapOf(16, 11, 10, (x, z) => (x > 11 || z % 10 === 0 ? NaN : 50 - x / 5 + Math.abs(z - 5)));
  expect(run(clipped, { hours: 0.01 }).study.land.falsePits).toBe(0);
});

test('rain that is too little to count is reported', () => {
  const { study, rain } = run(plane(10, 8), { rain: 0.01, hours: 0.1 });
  expect([rain, study.warnings]).toEqual([0, [expect.stringContaining('Rain is counted in steps of')]]);
});
