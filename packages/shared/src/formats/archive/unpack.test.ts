import { gzipSync, strToU8, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { ascFile, readMap, rowsOf } from '../../testing/files';
import { writePng } from '../../testing/png';
import { Inflater } from './inflate';
import { zipEntries } from './zip';

const ROWS = [
  [1, 2],
  [3, 4],
];
const grid = ascFile('', ROWS).bytes;
const read = (name: string, bytes: Uint8Array) => readMap([{ name, bytes }]);
const changed = (bytes: Uint8Array, at: number, value: number) => bytes.with(at, value);
/** The offset of the first entry in a zip's directory. */
const directoryOf = (zip: Uint8Array) => Buffer.from(zip).indexOf('PK\x01\x02');

function tarOf(name: string, content: Uint8Array): Uint8Array {
  const tar = Buffer.alloc(512 * 4);
  tar.write(name, 0);
  tar.write(content.length.toString(8), 124);
  tar.write('0', 156);
  tar.write('ustar\x0000', 257);
  tar.set(content, 512);
  return tar;
}

test.each([
  ['a.zip', zipSync({ 'survey/ground.asc': grid })],
  ['stored.zip', zipSync({ 'ground.asc': grid }, { level: 0 })],
  ['ground.asc.gz', gzipSync(grid)],
  ['in-two-members.gz', Buffer.concat([gzipSync(grid.subarray(0, 20)), gzipSync(grid.subarray(20))])],
  ['rasters.tar.gz', gzipSync(tarOf('./output.asc', grid))],
  ['nested.zip', zipSync({ 'inner.zip': zipSync({ 'ground.asc.gz': gzipSync(grid) }) })],
])('the map in %s is read', async (name, bytes) => {
  expect(rowsOf(await read(name, bytes))).toEqual(ROWS);
});

test('litter is passed over, and a mask, a preview or a foreign file is named as unused', async () => {
  const map = await read(
    'a.zip',
    zipSync({
      '__MACOSX/._ground.asc': grid,
      '.DS_Store': strToU8('x'),
      'README.txt': strToU8('Surveyed in 2019, at 5 m.\n'),
      'ground.asc.aux.xml': strToU8('<PAMDataset/>'),
      'ground_MSK.asc': ascFile('', [
        [0, 0],
        [0, 0],
      ]).bytes,
      'look.png': writePng({ width: 2, height: 2, depth: 8, pixel: (x) => [x, 0, 9] }),
      'points.laz': strToU8('LASF'),
      'ground.asc': grid,
    }),
  );
  expect(rowsOf(map)).toEqual(ROWS);
  expect(map.notes).toContain('Not used: points.laz, ground_MSK.asc and look.png.');
});

const stored = zipSync({ 'ground.asc': grid }, { level: 0 });
test.each([
  ['half a zip', stored.subarray(0, 90), /^a: This archive is damaged or cut short/],
  ['a changed height', changed(stored, directoryOf(stored) - 1, 0x39), /a checksum is wrong/],
  ['half a gzip', gzipSync(grid).subarray(0, 40), /damaged or cut short/],
  ['a password', changed(stored, directoryOf(stored) + 8, 1), /has a password/],
  ['Deflate64', changed(stored, directoryOf(stored) + 10, 9), /packed with Deflate64/],
  ['no files', zipSync({}), /holds no map or model/],
  [
    'a shapefile',
    zipSync({ 'a.txt': grid.subarray(9), 'a.shp': strToU8('x') }),
    /^a: a.shp: This is a shapefile/,
  ],
  ['a bad map', zipSync({ 'b\x1b.asc': grid.subarray(0, -2) }), /^a: b\?.asc: This .asc grid is cut short/],
  ['deep nesting', [1, 2, 3, 4, 5].reduce((bytes) => gzipSync(bytes), grid), /nested over 4 deep/],
  [
    'a flood of entries',
    zipSync(Object.fromEntries(Array.from({ length: 4097 }, (_, i) => [`${i}.pdf`, grid])), { level: 0 }),
    /over 4,096 files/,
  ],
])('an archive with %s is refused with the reason', async (_, bytes, reason) => {
  await expect(read('a', bytes)).rejects.toThrow(reason);
});

test('unpacking stops at the limit, whatever size the entry declares', () => {
  const zip = zipSync({ bomb: new Uint8Array(2 ** 21) });
  zip.fill(0, directoryOf(zip) + 24, directoryOf(zip) + 28);
  const [entry] = zipEntries(zip);
  const inflater = new Inflater();
  inflater.spend(253 * 2 ** 20);
  expect(entry.open(inflater).length).toBe(2 ** 21);
  expect(() => entry.open(inflater)).toThrow(/unpacks to over 256 MB/);
});
