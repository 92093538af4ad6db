import { readFileSync } from 'node:fs';
import { strToU8, zlibSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { type Field, type TiffOptions, writeTiff } from '../../testing/tiff';
import { coordinatesAt } from '../../world/place';
import { sourceOfBytes } from '../byte-source';
import { loadFile, readFiles } from '../files';
import { readTiff } from './tiff';

const [WIDTH, LENGTH, COMPRESSION, SHADING, SCALE, TIEPOINT, MATRIX, METADATA, NO_DATA] = [
  256, 257, 259, 262, 33550, 33922, 34264, 42112, 42113,
];
const [MODEL_TYPE, RASTER_TYPE, PROJECTION, LINEAR_UNITS, VERTICAL, VERTICAL_UNITS] = [
  1024, 1025, 3072, 3076, 4096, 4099,
];
const [FOOT, SURVEY_FOOT] = [0.3048, 1200 / 3937];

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
        place: { system: { [MODEL_TYPE]: 1, [PROJECTION]: 32632 }, transform: [7, 30, 0, 5_000_000, 0, -30] },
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

describe('the unit of the heights', () => {
  const bandUnit = (unit: string): Record<number, Field> => ({
    [METADATA]: [2, `<GDALMetadata><Item name="UNITTYPE" sample="0">${unit}</Item></GDALMetadata>`],
  });
  const inSystem = (keys: Record<number, number>) => placed(10, 0, { [MODEL_TYPE]: 1, ...keys });

  test.each<[string, number]>([
    ['metre', 1],
    ['m a.s.l.', 1],
    ['ft', FOOT],
    ['Feet', FOOT],
    ['US survey foot', SURVEY_FOOT],
    ['Foot_US', SURVEY_FOOT],
    ['cm', 0.01],
  ])("is the band's %s, whatever the map is in", async (unit, metres) => {
    const map = await read({ ...inSystem({ [PROJECTION]: 2263 }), ...bandUnit(unit) });
    expect([map.max, map.notes]).toEqual([Math.fround(60 * metres), undefined]);
  });

  test.each<[string, Record<number, number>, number]>([
    ['metres over feet', { [PROJECTION]: 2263, [VERTICAL]: 5703 }, 1],
    ['feet over metres', { [PROJECTION]: 26918, [VERTICAL]: 6360 }, SURVEY_FOOT],
    [
      'a unit that corrects its datum',
      { [PROJECTION]: 26918, [VERTICAL]: 5703, [VERTICAL_UNITS]: 9002 },
      FOOT,
    ],
    ['a compound code', { [PROJECTION]: 8767 }, SURVEY_FOOT],
  ])('is named by %s', async (_, keys, metres) => {
    const map = await read(inSystem(keys));
    expect([map.max, map.notes]).toEqual([Math.fround(60 * metres), undefined]);
  });

  test.each<[TiffOptions['fields'], number, RegExp]>([
    [inSystem({ [PROJECTION]: 2222 }), 60 * FOOT, /name no known unit. They are taken as feet/],
    [inSystem({ [PROJECTION]: 26918, [VERTICAL]: 9 }), 60, /name no known unit. They are taken as metres/],
    [inSystem({ [PROJECTION]: 26918, [VERTICAL]: 5715 }), -10, /measures depths/],
    [inSystem({}), 60, /coordinates, so they are taken as metres/],
    [placed(0.001, 60, {}), 60, /coordinates, so they are taken as degrees/],
    [bandUnit('kelvin'), 60, /"kelvin", is not a known length/],
    [
      { ...inSystem({ [PROJECTION]: 26918, [VERTICAL]: 5703 }), ...bandUnit('ft') },
      60 * FOOT,
      /taken as feet/,
    ],
  ])('is said where it is a guess: %#', async (fields, max, note) => {
    expect(await read(fields)).toMatchObject({ max: Math.fround(max), notes: [expect.stringMatching(note)] });
  });
});

describe('north comes to the top', () => {
  const STEPS = [-5, 5].flatMap((a) =>
    [-5, 5].flatMap((b) => [
      [a, 0, 0, b],
      [0, a, b, 0],
    ]),
  );
  const heightAt = (x: number, y: number): number => x + 100 * y;
  const turned = ([xByColumn, xByRow, yByColumn, yByRow]: number[]): Uint8Array => {
    const rows = [0.5, 1.5, 2.5].map((row) =>
      [0.5, 1.5, 2.5, 3.5].map((column) =>
        heightAt(30 + column * xByColumn + row * xByRow, 40 + column * yByColumn + row * yByRow),
      ),
    );
    const matrix: Field = [12, xByColumn, xByRow, 0, 30, yByColumn, yByRow, 0, 40, 0, 0, 0, 0, 0, 0, 0, 1];
    return writeTiff({ rows, fields: { [MATRIX]: matrix, 34735: UTM[34735] } });
  };

  test.each([...STEPS, [4, 3, 3, -4], [3, 4, 4, -3]])('from the steps %d, %d, %d, %d', async (...steps) => {
    for (const crop of [undefined, [1, 1, 2, 1] as const]) {
      const { values, width, place, metresPerPixel, notes } = await readTiff(turned(steps), { crop });
      const [, xByColumn, , , , yByRow] = place!.transform;
      expect([xByColumn >= 4, yByRow <= -4, metresPerPixel]).toEqual([true, true, 5]);
      expect([...values]).toEqual(
        Array.from(values, (_, i) =>
          heightAt(...coordinatesAt(place!, (i % width) + 0.5, Math.floor(i / width) + 0.5)),
        ),
      );
      expect(notes).toEqual(steps.includes(0) ? undefined : [expect.stringMatching(/at an angle/)]);
    }
  });

  test('of a plain TIFF whose first row is its right side', async () => {
    const map = await readTiff(writeTiff({ rows: ROWS, fields: { 274: [3, 6] } }));
    expect([map.width, ...map.values]).toEqual([2, 40, 10, 50, 20, 60, 30]);
  });
});

test("a tiepoint at a pixel's middle lies half a pixel inside the corner", async () => {
  const { place } = await read(placed(30, 900, { [MODEL_TYPE]: 1, [RASTER_TYPE]: 2, [PROJECTION]: 32632 }));
  expect(place?.transform).toEqual([-8, 30, 0, 915, 0, -30]);
});

test('coordinates that are not numbers give no place', async () => {
  const map = await read({ [TIEPOINT]: [12, 0, 0, 0, NaN, 0, 0] });
  expect([map.place, map.notes]).toEqual([undefined, [expect.stringMatching(/plain grid/)]]);
});

describe('colours', () => {
  const colored = (pixels: number[][]): Uint8Array =>
    tiff(
      { [WIDTH]: [4, pixels.length], [SHADING]: [3, 2], 258: [3, 8, 8, 8, 8], 277: [3, 4], 338: [3, 2] },
      { rows: [pixels.flat()], sample: 'Uint8' },
    );

  test('are read as terrain-RGB, with their scale and their transparent gaps', async () => {
    const map = await readTiff(
      colored([
        [1, 142, 112, 255],
        [1, 158, 16, 255],
        [9, 9, 9, 0],
      ]),
    );
    expect([map.encoding, map.metresPerPixel, ...map.values]).toEqual(['terrain-rgb', 30, 200, 600, NaN]);
  });

  test('that are no heights need an encoding', async () => {
    const bytes = colored([[200, 30, 30, 255]]);
    await expect(readTiff(bytes)).rejects.toThrow(/This TIFF is in colour/);
    expect((await readTiff(bytes, { encoding: 'terrarium' })).max).toBe(200 * 256 + 30 + 30 / 256 - 32768);
  });
});

describe("GDAL's file", () => {
  const bytesOf = (name: string) =>
    readFileSync(new URL(`../../testing/geotiffs/${name}.tif`, import.meta.url));
  const heights = (width: number, height: number, at: (x: number, y: number) => number): number[] =>
    Array.from({ length: width * height }, (_, i) => at(i % width, Math.floor(i / width)));
  const slope = (x: number, y: number): number => 100 + 3 * x + 7 * y;

  test.each([
    'zstd',
    'lerc',
    'lzw-big-endian',
    'float64-predictor',
    'int64-bigtiff',
    'half-float',
    'twelve-bits',
  ])('%s has its heights, whole and cropped', async (name) => {
    expect([...(await readTiff(bytesOf(name))).values]).toEqual(heights(20, 18, slope));
    const part = await readTiff(bytesOf(name), { crop: [14, 15, 5, 3] });
    expect([...part.values]).toEqual(heights(5, 3, (x, y) => slope(x + 14, y + 15)));
    expect(part.place?.transform).toEqual([500_140, 10, 0, 5_000_030, 0, -10]);
  });

  test.each(['lerc-zstd', 'sparse', 'mask', 'alpha', 'alpha-planar'])(
    'gaps-%s has its gaps',
    async (name) => {
      const { values, notes } = await readTiff(bytesOf(`gaps-${name}`));
      expect([[...values], notes]).toEqual([
        heights(20, 18, (x, y) => (x < 16 ? slope(x, y) : NaN)),
        undefined,
      ]);
    },
  );

  const MOON_MILLIDEGREE = (1737.4 * Math.PI) / 180;
  test.each<[string, east: number, south: number, lowest: number]>([
    ['feet', 10 * SURVEY_FOOT, 10 * SURVEY_FOOT, 100 * SURVEY_FOOT],
    ['feet-scaled', 10, 10, 70 * FOOT],
    ['feet-esri', 10 * SURVEY_FOOT, 10 * SURVEY_FOOT, 100 * SURVEY_FOOT],
    ['degrees-esri', 55.8, 111.412, 100],
    ['degrees-moon', MOON_MILLIDEGREE / 2, MOON_MILLIDEGREE, 100],
    ['mercator-esri', 5, 5, 100],
    ['mercator-world', 5.0126, 5.0126, 100],
    ['cylinder-mars', 20, 10, 100],
  ])('%s is in true metres', async (name, ...metres) => {
    const { metresPerPixel, pixelAspect, min } = await readTiff(bytesOf(name));
    expect([metresPerPixel! * pixelAspect, metresPerPixel, min]).toEqual(
      metres.map((each) => expect.closeTo(each, 3)),
    );
  });

  test('with too many pixels gives a crop in full, and the whole from an overview', async () => {
    const part = await readTiff(bytesOf('large-cog'), { crop: [0, 0, 20, 18] });
    expect([[...part.values], part.notes]).toEqual([heights(20, 18, slope), undefined]);

    const whole = await readTiff(bytesOf('large-cog'));
    expect(whole).toMatchObject({
      width: 1251,
      thinnedFrom: [10_012, 10_012],
      notes: [expect.stringMatching(/thinned/)],
    });
    expect(whole.values[0]).toBeCloseTo(slope(3.5, 3.5), 1);
    expect(whole.metresPerPixel).toBeCloseTo(100_120 / 1251, 6);
  });

  test('that is cut short or garbled is called damaged', async () => {
    for (const name of ['zstd', 'lerc']) {
      await expect(readTiff(bytesOf(name).subarray(0, -9))).rejects.toThrow(/damaged or cut short/);
    }
    await expect(readTiff(bytesOf('zstd').fill(255, bytesOf('zstd').length - 60))).rejects.toThrow(/damaged/);
  });
});

test('tiles in feet are joined in metres', async () => {
  const tiles = [0, -20].map((north) => ({
    name: `${north}.tif`,
    bytes: tiff(placed(10, north, { [MODEL_TYPE]: 1, [PROJECTION]: 2222 })),
  }));
  expect(await readFiles(tiles)).toMatchObject({
    map: { height: 4, metresPerPixel: 3.048, max: Math.fround(60 * FOOT) },
  });
});

test('a world file places a plain TIFF', async () => {
  const files = [
    { name: 'a.tif', bytes: writeTiff({ rows: ROWS }) },
    { name: 'a.tfw', bytes: strToU8('2 0 0 2 1001 5001') },
  ];
  expect(await readFiles(files)).toMatchObject({
    map: {
      values: Float32Array.from(ROWS.toReversed().flat()),
      place: { transform: [1000, 2, 0, 5004, 0, -2] },
    },
  });
});

test('a crop of a file of 400 MB reads only its own rows', async () => {
  const side = 10_012;
  const size: Field = [4, side];
  const head = tiff({ [WIDTH]: size, [LENGTH]: size, 278: size, 279: [4, 4 * side * side] }, { rows: [[0]] });
  let bytesRead = 0;
  const source = {
    size: head.length + 4 * side * side,
    read(offset: number, length: number) {
      bytesRead += length;
      if (offset < head.length) return sourceOfBytes(head).read(offset, length);
      const row = Math.round((offset - head.length) / (4 * side));
      return Promise.resolve(new Uint8Array(new Float32Array(length / 4).fill(row).buffer));
    },
  };
  const content = await readFiles([await loadFile('large.tif', source)], { crop: [9000, 7000, 1, 3] });
  expect(content).toMatchObject({ map: { values: Float32Array.of(7000, 7001, 7002) } });
  expect(bytesRead).toBeLessThan(4 * 4 * side);
  await expect(readTiff(source, { crop: [side, 0, 1, 1] })).rejects.toThrow(/10012 × 10012 pixels/);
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
    tiff({ [WIDTH]: [4, 900_000], [LENGTH]: [4, 900_000] }),
    /7,032 MB; the limit is 1,024/,
  ],
  [
    'a huge strip',
    tiff(
      { [WIDTH]: [4, 8192], [LENGTH]: [4, 8192], 278: [4, 8192], [COMPRESSION]: [3, 8] },
      { sample: 'Float64' },
    ),
    /block of 512 MB; the limit/,
  ],
  ['a claim of 60 million rows', tiff({ [WIDTH]: [4, 1], [LENGTH]: [4, 60_000_000] }), /ends too soon/],
  ['a Deflate bomb', bomb(8, zlibSync(new Uint8Array(100_000))), /unpacks to far more/],
  ['an LZW bomb', bomb(5, lzw([0, 258, 259, 260, 261, 262, 263, 264])), /unpacks to far more/],
  ['a PackBits bomb', bomb(32773, Uint8Array.of(129, 0)), /unpacks to far more/],
  ['JPEG', tiff({ [COMPRESSION]: [3, 7] }), /compressed with JPEG. Save it with Deflate/],
  ['complex numbers', tiff({ 339: [3, 6] }), /has complex or untyped samples/],
  ['colour', tiff({ [SHADING]: [3, 2] }), /picture in colour/],
])('%s is refused with the reason', async (_, bytes, reason) => {
  await expect(readTiff(bytes)).rejects.toThrow(reason);
});
