import { expect, test } from 'vitest';
import { readMap, rowsOf, textFile } from '../../testing/files';

const ROWS = [
  [1.5, 2, 3],
  [4, 5.25, 6],
];
const POINTS = ROWS.flatMap((row, j) => row.map((z, i) => [600_001.5 + 2 * i, 200_003 - 2 * j, z]));
const table = (separator: string, points: unknown[][] = POINTS) =>
  points.map((point) => point.join(separator)).join('\n');
const read = (text: string) => readMap([textFile('points.csv', text)]);

test.each([
  ['spaces', table(' ')],
  ['padding, CRLF and blank lines', `\r\n  ${table('   ').replaceAll('\n', ' \r\n\r\n  ')}\r\n`],
  ['tabs and a header', `X\tY\tZ\n${table('\t')}`],
  [
    'commas, a byte order mark and comments',
    `\ufeff# Survey 2019 2020 2021\n// of the valley\n${table(',')}`,
  ],
  ['commas and spaces', table(', ')],
  ['semicolons and decimal commas', `Rechtswert;Hochwert;Höhe\n${table(';').replaceAll('.', ',')}`],
  ['spaces and decimal commas', table(' ').replaceAll('.', ',')],
  [
    'quoted decimal commas',
    `"x","y","z"\n${table(
      '|',
      POINTS.map((point) => point.map((value) => `"${value}"`)),
    )
      .replaceAll('.', ',')
      .replaceAll('|', ',')}`,
  ],
  ['the south first', table(' ', POINTS.toReversed())],
  [
    'columns first',
    table(
      ' ',
      POINTS.toSorted((a, b) => a[0] - b[0]),
    ),
  ],
  [
    'colours after the height',
    table(
      ' ',
      POINTS.map((point) => [...point, 255, 0, 0]),
    ),
  ],
  [
    'numbered points',
    table(
      ',',
      POINTS.map((point, i) => [i + 1, ...point]),
    ),
  ],
  [
    'named columns in another order',
    `name,Elevation (m),Northing [m],Easting\n${table(
      ',',
      POINTS.map((point) => ['a b', ...point.toReversed()]),
    )}`,
  ],
])('a table with %s is read', async (_, text) => {
  const map = await read(text);
  expect(rowsOf(map)).toEqual(ROWS);
  expect(map.place?.transform).toEqual([600_000.5, 2, 0, 200_004, 0, -2]);
  expect(map.metresPerPixel).toBe(2);
});

test('missing points and empty heights are gaps', async () => {
  const map = await read(table(',', POINTS.slice(1)).replace(',5.25', ','));
  expect(rowsOf(map)).toEqual([
    [NaN, 2, 3],
    [4, NaN, 6],
  ]);
  expect(map.notes?.[0]).toMatch(/no point for 1 of/);
});

test('rounded degrees keep their grid, and heights in feet become metres', async () => {
  const points = Array.from({ length: 2 * 400 }, (_, i) => [
    (60 + Math.floor(i / 400) / 3600).toFixed(5),
    (7 + (i % 400) / 3600).toFixed(5),
    1000,
  ]);
  const map = await read(`lat,lon,elevation (ft)\n${table(',', points)}`);
  expect([map.width, map.height, map.max]).toEqual([400, 2, Math.fround(304.8)]);
  expect(map.metresPerPixel! * map.pixelAspect).toBeCloseTo(55_800 / 3600, 1);
});

test.each([
  [
    'scattered points',
    table(
      ' ',
      Array.from({ length: 50 }, (_, i) => [(i * 37) % 101, (i * i) % 89, i]),
    ),
    /not lie on a regular grid.*gdal_grid/,
  ],
  ['a list of voxels', table(' ', [...POINTS, ...POINTS.map(([x, y]) => [x, y, 9])]), /one height for each/],
  ['a short line', `${table(' ')}\n600001.5 2`, /Line 7 of this table has no x, y and height: "600001.5 2"/],
  ['rows of heights', table(',', [Array(20).fill(7), Array(20).fill(8)]), /no x and y.*\.asc/],
])('a table of %s is refused with the reason', async (_, text, reason) => {
  await expect(read(text)).rejects.toThrow(reason);
});
