import { zlibSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { type Field, type TiffOptions, writeTiff } from '../../testing/tiff';
import { readTiff } from './tiff';

const [WIDTH, LENGTH, COMPRESSION, SHADING, SCALE, TIEPOINT, MATRIX, METADATA, NO_DATA] = [
  256, 257, 259, 262, 33550, 33922, 34264, 42112, 42113,
];
const [MODEL_TYPE, PROJECTION, LINEAR_UNITS] = [1024, 3072, 3076];

const ROWS = [
  [10, 20, 30],
  [40, 50, 60],
];

function placed(step: number, north: number, keys: Record<number, number>): Record<number, Field> {
  const entries = Object.entries(keys).map(([key, value]) => [Number(key), 0, 1, value]);
  return {
    [SCALE]: [12, step, step, 0],
    [TIEPOINT]: [12, 0, 0, 0, 7, north, 0],
    34735: [3, 1, 1, 0, entries.length, ...entries.flat()],
  };
}

const UTM = placed(30, 5_000_000, { [MODEL_TYPE]: 1, [PROJECTION]: 32632 });

const tiff = (fields: TiffOptions['fields'], options: Partial<TiffOptions> = {}) =>
  writeTiff({ rows: ROWS, ...options, fields: { ...UTM, ...fields } });

async function read(...options: Parameters<typeof tiff>) {
  const map = await readTiff(tiff(...options));
  return { ...map, values: [...map.values] };
}

/** Nine-bit codes, between the one that clears the table and the one that ends. */
function lzw(codes: Iterable<number>): Uint8Array {
  const bits = [256, ...codes, 257].map((code) => code.toString(2).padStart(9, '0')).join('');
  return Uint8Array.from(bits.match(/.{1,8}/g)!, (byte) => parseInt(byte.padEnd(8, '0'), 2));
}

describe.each([false, true])('big-endian: %s', (bigEndian) => {
  test.each(['Uint16', 'Int16', 'Float32', 'Float64'] as const)(
    '%s heights come with their scale',
    async (sample) => {
      // So many strips that their offsets lie past what the library reads at first.
      const rows = Array.from({ length: 400 }, (_, y) => [y, y + 1000]);
      expect(await read({}, { rows, sample, bigEndian })).toEqual({
        width: 2,
        height: 400,
        values: rows.flat(),
        min: 0,
        max: 1399,
        encoding: null,
        inMetres: true,
        metresPerPixel: 30,
        pixelAspect: 1,
      });
    },
  );
});

test.each<[string, number, TiffOptions['compress']]>([
  ['Deflate', 8, (strip) => zlibSync(strip)],
  ['LZW', 5, lzw],
  ['PackBits', 32773, (strip) => Uint8Array.of(strip.length - 1, ...strip)],
])('%s is unpacked', async (_, method, compress) => {
  expect((await read({ [COMPRESSION]: [3, method] }, { compress })).values).toEqual(ROWS.flat());
});

test.each<[string | null, number]>([
  ['-32768', -32768],
  ['0', 0],
  ['-3.40282e+38', -3.4028234663852886e38],
  ['nan', NaN],
  [null, -32767],
])('no data, declared as %s, is left out of the range', async (declared, gap) => {
  const map = await read(declared ? { [NO_DATA]: [2, declared] } : {}, { rows: [[5, gap, 7.5]] });
  expect(map).toMatchObject({ values: [5, NaN, 7.5], min: 5, max: 7.5 });
});

test('a second of arc at 60° north is 15.50 m wide and 30.95 m long', async () => {
  const { metresPerPixel, pixelAspect } = await read(placed(1 / 3600, 60, { [MODEL_TYPE]: 2 }));
  expect(metresPerPixel).toBeCloseTo(111_412 / 3600, 3);
  expect(metresPerPixel! * pixelAspect).toBeCloseTo(55_800 / 3600, 3);
});

test("Web Mercator's metres are half as long at 60°", async () => {
  const north = 6_378_137 * Math.asinh(Math.sqrt(3));
  const map = await read(placed(38, north + 38, { [MODEL_TYPE]: 1, [PROJECTION]: 3857 }));
  expect([map.metresPerPixel, map.pixelAspect]).toEqual([expect.closeTo(19, 6), 1]);
});

test('feet become metres', async () => {
  const map = await read(placed(10, 0, { [MODEL_TYPE]: 1, [LINEAR_UNITS]: 9002 }));
  expect([map.metresPerPixel, map.max]).toEqual([expect.closeTo(3.048), expect.closeTo(18.288)]);
});

test("a band's scale and offset are applied", async () => {
  const items = '<Item name="SCALE" sample="0">0.5</Item><Item name="OFFSET" sample="0">100</Item>';
  expect(await read({ [METADATA]: [2, `<GDALMetadata>${items}</GDALMetadata>`] })).toMatchObject({
    min: 105,
    max: 130,
  });
});

test('rows that run northward are turned over', async () => {
  const matrix: Field = [12, 5, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1];
  const map = await readTiff(writeTiff({ rows: ROWS, fields: { [MATRIX]: matrix } }));
  expect([[...map.values], map.metresPerPixel]).toEqual([ROWS.toReversed().flat(), 5]);
});

test('a plain TIFF has no scale', async () => {
  const map = await readTiff(writeTiff({ rows: ROWS, sample: 'Uint16' }));
  expect(map).toMatchObject({ min: 10, max: 60, inMetres: false, metresPerPixel: null });
});

const bomb = (method: number, strip: Uint8Array) =>
  tiff({ [COMPRESSION]: [3, method] }, { compress: () => strip });

test.each<[string, Uint8Array, RegExp]>([
  ['only a header', tiff({}).subarray(0, 8), /damaged or cut short/],
  ['a missing last byte', tiff({}).subarray(0, -1), /damaged or cut short/],
  ['rows too short', tiff({ [WIDTH]: [4, 9] }), /damaged or cut short/],
  [
    'a huge claimed size',
    tiff({ [WIDTH]: [4, 90_000], [LENGTH]: [4, 90_000] }),
    /90,000 × 90,000 pixels; the limit/,
  ],
  [
    'gigabytes of samples',
    tiff({ [WIDTH]: [4, 8192], [LENGTH]: [4, 8192] }, { sample: 'Float64' }),
    /512 MB; the limit/,
  ],
  ['a Deflate bomb', bomb(8, zlibSync(new Uint8Array(100_000))), /unpacks to far more/],
  ['an LZW bomb', bomb(5, lzw([0, 258, 259, 260, 261, 262, 263, 264])), /unpacks to far more/],
  ['a PackBits bomb', bomb(32773, Uint8Array.of(129, 0)), /unpacks to far more/],
  ['JPEG', tiff({ [COMPRESSION]: [3, 7] }), /compressed with JPEG. Save it with Deflate/],
  ['a big-endian predictor', tiff({ 317: [3, 2] }, { bigEndian: true }), /big-endian with a predictor/],
  ['colour', tiff({ [SHADING]: [3, 2] }), /picture in colour/],
])('%s is refused with the reason', async (_, bytes, reason) => {
  await expect(readTiff(bytes)).rejects.toThrow(reason);
});
