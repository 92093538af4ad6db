import { describe, expect, test } from 'vitest';
import { type PngOptions, writePng } from '../../testing/png';
import { readHeightmapPng } from './png';

describe.each([8, 16] as const)('a PNG of %i bits', (depth) => {
  const grey = (x: number, y: number) => (x * 4099 + y * 257 + 3) % 2 ** depth;
  const layouts = {
    grey: (value: number) => [value],
    'grey with alpha': (value: number) => [value, 9],
    'RGB that is grey': (value: number) => [value, value, value],
    'RGBA that is grey': (value: number) => [value, value, value, 9],
  };
  const values = Array.from({ length: 13 * 9 }, (_, i) => grey(i % 13, Math.floor(i / 13)));

  describe.each([false, true])('interlaced: %s', (interlaced) => {
    test.each(Object.entries(layouts))('in %s keeps every value', (_, samples) => {
      const pixel = (x: number, y: number) => samples(grey(x, y));
      const map = readHeightmapPng(writePng({ width: 13, height: 9, depth, interlaced, pixel }));
      expect({ ...map, values: [...map.values] }).toEqual({
        width: 13,
        height: 9,
        values,
        min: Math.min(...values),
        max: Math.max(...values),
        encoding: 'grey',
        inMetres: false,
        metresPerPixel: null,
        pixelAspect: 1,
      });
    });
  });
});

const png = (options: Partial<PngOptions> = {}) =>
  writePng({ width: 8, height: 8, depth: 8, pixel: (x, y) => [x + y], ...options });

function changed(bytes: Uint8Array, at: number, ...values: number[]) {
  bytes.set(values, at);
  return bytes;
}

test.each<[string, Uint8Array, RegExp]>([
  ['only the signature', png().subarray(0, 8), /damaged or cut short/],
  ['half a file', png().subarray(0, 70), /damaged or cut short/],
  ['a changed byte', changed(png(), 62, 0xaa), /damaged or cut short/],
  ['missing rows', png({ missingRows: 1 }), /damaged or cut short/],
  ['missing rows, interlaced', png({ missingRows: 1, interlaced: true }), /damaged or cut short/],
  ['no pixels', png({ width: 0 }), /no pixels/],
  ['a huge claimed size', changed(png(), 16, 0, 1, 0, 0, 0, 1, 0, 0), /65,536 × 65,536 pixels; the limit/],
  ['colour', png({ pixel: (x) => [x, 0, 0] }), /in colour/],
  [
    'gigabytes of samples',
    changed(png({ depth: 16, pixel: () => [1, 1, 1, 1] }), 16, 0, 0, 32, 0, 0, 0, 32, 0),
    /512 MB; the limit/,
  ],
  ['a size that its data does not fill', changed(png(), 16, 0, 0, 32, 0, 0, 0, 32, 0), /rows are missing/],
  ['data far beyond its header', png({ extraBytes: 1_000_000 }), /far more than the 8 × 8 pixels/],
  ['a second header', png({ chunks: { IHDR: png().subarray(16, 29) } }), /header is out of place/],
  ['nothing opaque', png({ pixel: (x) => [x, 0] }), /holds no heights/],
  ['4 bits', png({ depth: 4 }), /only 16 shades/],
])('%s is refused with the reason', (_, bytes, reason) => {
  expect(() => readHeightmapPng(bytes)).toThrow(reason);
});

const rowOf = (options: Partial<PngOptions>) => [
  ...readHeightmapPng(png({ width: 3, height: 1, ...options })).values,
];

test.each([4, 8] as const)('a palette of %i bits gives its greys, and not its indices', (depth) => {
  const palette = [200, 10, 90].map((grey) => [grey, grey, grey]);
  expect(rowOf({ depth, palette })).toEqual([200, 10, 90]);
  expect(rowOf({ depth, palette, chunks: { tRNS: [255, 0] } })).toEqual([200, NaN, 90]);
});

test('a transparent pixel is no data, whatever its colour', () => {
  expect(rowOf({ pixel: (x) => [x, x === 1 ? 0 : 255] })).toEqual([0, NaN, 2]);
  expect(rowOf({ pixel: (x) => (x === 1 ? [255, 0, 255, 0] : [x, x, x, 255]) })).toEqual([0, NaN, 2]);
  expect(rowOf({ chunks: { tRNS: [0, 1] } })).toEqual([0, NaN, 2]);
});

test('a colour profile is not even unpacked', () => {
  expect(rowOf({ chunks: { iCCP: [65, 0, 0, 1, 2, 3] } })).toEqual([0, 1, 2]);
});

describe('a colour tile', () => {
  const metresAt = (x: number, y: number) => -300 + 37.5 * x + 11 * y;
  const bytesOf = (value: number) => [value >> 16, (value >> 8) & 255, value & 255];
  const tileOf = (pixel: PngOptions['pixel']) => png({ width: 64, height: 64, pixel });
  const terrarium = (x: number, y: number) => bytesOf((metresAt(x, y) + 32768) * 256);
  const terrainRgb = (x: number, y: number) => [...bytesOf((metresAt(x, y) + 10000) * 10), 255];

  test.each([
    ['terrarium', terrarium],
    ['terrain-rgb', terrainRgb],
  ])('in %s is known by its heights', (encoding, pixel) => {
    const map = readHeightmapPng(tileOf(pixel));
    expect(map).toMatchObject({ encoding, inMetres: true, min: -300, max: metresAt(63, 63) });
    expect(map.values[5 * 64 + 9]).toBe(metresAt(9, 5));
  });

  test('has no data where it is black', () => {
    const map = readHeightmapPng(tileOf((x, y) => (x > 40 ? [0, 0, 0] : terrarium(x, y))));
    expect([map.min, map.max, map.values[41]]).toEqual([-300, metresAt(40, 63), NaN]);
  });

  test.each<[string, PngOptions['pixel']]>([
    ['bright', (x, y) => [4 * x, 4 * y, 30]],
    ['muted', (x, y) => [96 + x, 100 + x, 60 + y]],
  ])('is not confused with a %s picture, which needs a choice', (_, pixel) => {
    expect(() => readHeightmapPng(tileOf(pixel))).toThrow(/in colour.*Choose an encoding.*grey/);
  });

  test('is read as it is told to be', () => {
    const tile = png({ pixel: () => [128, 100, 0] });
    const heights = (['terrarium', 'terrain-rgb', 'grey'] as const).map(
      (each) => readHeightmapPng(tile, each).min,
    );
    expect(heights).toEqual([100, Math.fround(831_420.8), Math.fround(0.299 * 128 + 0.587 * 100)]);
    expect(() => readHeightmapPng(png(), 'terrarium')).toThrow(/this PNG is 8-bit grey/);
  });
});

describe('a tile in centimetres', () => {
  const tileOf = (centimetres: (x: number, y: number) => number) =>
    png({
      width: 32,
      height: 32,
      pixel: (x, y) => [16, 8, 0].map((shift) => (centimetres(x, y) >> shift) & 255),
    });

  test.each([
    ['low land', 20_000],
    ['high land', 300_000],
    ['a polder', -500],
  ])('of %s is known by its heights', (_, lowest) => {
    const map = readHeightmapPng(tileOf((x, y) => lowest + 25 * x + 100 * y));
    expect(map).toMatchObject({ encoding: 'centimetres', min: lowest / 100, max: (lowest + 3875) / 100 });
  });

  test('says what it would be as terrain-RGB', () => {
    expect(readHeightmapPng(tileOf((x) => 20_000 + 50 * x)).notes?.[0]).toMatch(
      /terrain-rgb.*-8000 to -7845 m/,
    );
  });

  test('that is nearly all gaps is not taken for Terrarium at sea level', () => {
    const map = readHeightmapPng(tileOf((x, y) => (y > 0 ? 0x800000 : 25 * x)));
    expect([map.min, map.max, map.values[32]]).toEqual([0, 7.75, NaN]);
  });
});
