import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { ascFile, readMap, rowsOf, textFile } from '../../testing/files';
import { writePng } from '../../testing/png';
import { model, voxFile } from '../../testing/vox';

const northWest = ascFile(
  'nw.asc',
  [
    [1, 2],
    [5, 6],
  ],
  { y: 20 },
);
const northEast = ascFile(
  'ne.asc',
  [
    [3, 4],
    [7, 8],
  ],
  { x: 20, y: 20 },
);
const southWest = ascFile('sw.asc', [
  [9, 10],
  [13, 14],
]);

test('tiles are joined in any order, and a missing one is a gap that is said', async () => {
  const map = await readMap([southWest, northEast, northWest]);
  expect(rowsOf(map)).toEqual([
    [1, 2, 3, 4],
    [5, 6, 7, 8],
    [9, 10, NaN, NaN],
    [13, 14, NaN, NaN],
  ]);
  expect(map).toMatchObject({ min: 1, max: 14, metresPerPixel: 10 });
  expect(map.place?.transform).toEqual([500_000, 10, 0, 4_000_040, 0, -10]);
  expect(map.notes?.[0]).toMatch(/Joined 3 tiles. They leave 25%/);
});

test('a crop of the tiles in a zip crosses their seam, and keeps its place', async () => {
  const bytes = zipSync({ a: northWest.bytes, b: northEast.bytes, c: southWest.bytes });
  const map = await readMap([{ name: 'tiles.zip', bytes }], { crop: [1, 1, 2, 1] });
  expect(rowsOf(map)).toEqual([[6, 7]]);
  expect(map.place?.transform).toEqual([500_010, 10, 0, 4_000_030, 0, -10]);
  await expect(readMap([northWest, northEast], { crop: [3, 0, 2, 1] })).rejects.toThrow(/outside.*4 × 2/);
});

test('a tile that is all gaps is left out', async () => {
  const map = await readMap([northWest, ascFile('sea.asc', [[-9999, -9999]], { x: 20, y: 20 })]);
  expect([map.width, map.notes?.at(-1)]).toEqual([2, 'Not used: sea.asc.']);
});

function hgtFile(name: string, ...heights: number[]) {
  const bytes = Buffer.alloc(2 * heights.length);
  heights.forEach((height, i) => bytes.writeInt16BE(height, 2 * i));
  return { name, bytes };
}

test('SRTM tiles share their edge, and one fills the voids of the other', async () => {
  const map = await readMap([
    hgtFile('S01E000.hgt', 3, 4, 5, 6, 7, 8, 9, 10, 11),
    hgtFile('srtm/s01w001.SRTMGL3.HGT', -1, 2, -32768, 4, 5, 6, 7, 8, 9),
  ]);
  expect(rowsOf(map)).toEqual([
    [-1, 2, 3, 4, 5],
    [4, 5, 6, 7, 8],
    [7, 8, 9, 10, 11],
  ]);
  expect(map.place).toEqual({ system: { 1024: 2, 2048: 4326 }, transform: [-1.25, 0.5, 0, 0.25, 0, -0.5] });
  expect(map.metresPerPixel).toBeCloseTo(110_574 / 2, -1);
});

test('an .hgt tile that was renamed has no scale, and says why', async () => {
  const map = await readMap([hgtFile('alps.hgt', 1, 2, 3, 4)]);
  expect(map).toMatchObject({
    inMetres: true,
    metresPerPixel: null,
    notes: [expect.stringContaining('N46E007')],
  });
  await expect(readMap([hgtFile('N46E007.hgt', 1, 2, 3)])).rejects.toThrow(/cut short/);
});

const terrarium = (name: string, metres: number) => ({
  name,
  bytes: writePng({ width: 4, height: 4, depth: 8, pixel: (x) => [128, metres + x, 0] }),
});

test('the tiles of a web map are placed by their names', async () => {
  const map = await readMap([terrarium('11/386/803.png', 14), terrarium('11/385/803.png', 10)]);
  expect(rowsOf(map)[3]).toEqual([10, 11, 12, 13, 14, 15, 16, 17]);
  // The tile's middle is at 36.1°N, where the equator's 19,568 m have shrunk to 15,810.
  expect(4 * map.metresPerPixel!).toBeCloseTo(15_820, -2);
});

test('a tile is placed alike by its name, by the option and by a world file', async () => {
  const { place, metresPerPixel } = await readMap([terrarium('11-385-803.png', 10)]);
  const [west, pixel, , north] = place!.transform;
  const worldFile = textFile(
    'a.pgw',
    [pixel, 0, 0, -pixel, west + pixel / 2, north - pixel / 2].join('\r\n'),
  );
  for (const map of [
    await readMap([terrarium('3-1-1.png', 10)], { tile: '11/385/803' }),
    await readMap([terrarium('a.png', 10), worldFile]),
  ]) {
    expect(map.place).toEqual({
      ...place,
      transform: place!.transform.map((each) => expect.closeTo(each, 6)),
    });
    expect(map.metresPerPixel).toBeCloseTo(metresPerPixel!);
  }
});

test('a picture whose world file has south at the top is turned north up', async () => {
  const bytes = writePng({ width: 1, height: 2, depth: 8, pixel: (_, y) => [10 + y] });
  const map = await readMap([{ name: 'a.png', bytes }, textFile('a.wld', '5 0 0 5 1002.5 2002.5')]);
  expect(rowsOf(map)).toEqual([[11], [10]]);
  expect(map.place?.transform.map((each) => each + 0)).toEqual([1000, 5, 0, 2010, 0, -5]);
});

const prj = (name: string, zone: number) =>
  textFile(name, `Projection UTM\nZone ${zone}\nDatum WGS84\nUnits METERS`);

test.each([
  [
    [ascFile('b.asc', [[1]], { x: 20, y: 20, cell: 5 })],
    /nw.asc and b.asc have pixels of different sizes: 10 × 10 and 5 × 5/,
  ],
  [[ascFile('b.asc', [[1]], { x: 24, y: 20 })], /nw.asc and b.asc do not line up/],
  [[ascFile('b.asc', [[1]], { x: 900, y: 20 })], /nw.asc and b.asc are not neighbours/],
  [[{ ...northWest, name: 'b.asc' }], /nw.asc and b.asc cover the same ground/],
  [
    [northEast, prj('nw.prj', 32), prj('ne.prj', 33)],
    /nw.asc \(EPSG:32632\) and ne.asc \(EPSG:32633\) are in different/,
  ],
  [[terrarium('b.png', 1)], /b.png has none/],
  [[{ name: 'b.vox', bytes: voxFile(model([1, 1, 1], [0, 0, 0, 1])) }], /b.vox is a .vox model/],
  [[textFile('b.txt', 'Hello')], /^b.txt: This is not/],
])('mismatch %# is refused by name', async (others, reason) => {
  await expect(readMap([northWest, ...others])).rejects.toThrow(reason);
});
