import { describe, expect, test } from 'vitest';
import { type PngOptions, writePng } from '../testing/png';
import { readHeightmapPng } from './heightmap-png';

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
  ['an empty file', new Uint8Array(0), /not a PNG/],
  ['text', new TextEncoder().encode('1 2 3\n4 5 6\n'), /not a PNG/],
  ['only the signature', png().subarray(0, 8), /damaged or cut short/],
  ['half a file', png().subarray(0, 70), /damaged or cut short/],
  ['a changed byte', changed(png(), 62, 0xaa), /damaged or cut short/],
  ['missing rows', png({ missingRows: 1 }), /damaged or cut short/],
  ['missing rows, interlaced', png({ missingRows: 1, interlaced: true }), /damaged or cut short/],
  ['no pixels', png({ width: 0 }), /no pixels/],
  ['a huge claimed size', changed(png(), 16, 0, 1, 0, 0, 0, 1, 0, 0), /65,536 × 65,536 pixels; the limit/],
  ['colour', png({ pixel: (x) => [x, 0, 0] }), /in colour/],
  ['4 bits', png({ depth: 4 }), /only 16 shades/],
])('%s is refused with the reason', (_, bytes, reason) => {
  expect(() => readHeightmapPng(bytes)).toThrow(reason);
});
