import { expect, test } from 'vitest';
import { generateWorld } from '../terrain/generators/terrains';
import { writePng } from '../testing/png';
import { writeTiff } from '../testing/tiff';
import { readFile } from './files';
import { writeWorldFile } from './spillway/world-file';
import { writeVox } from './vox/write';

const text = (content: string) => Uint8Array.from(content, (letter) => letter.charCodeAt(0));
const world = generateWorld({ terrain: 'sandbox', size: [16, 16, 16] });
const slab6 = Uint8Array.from([...[1, 1, 1].flatMap((side) => [side, 0, 0, 0]), ...new Uint8Array(1 + 768)]);

test.each([
  ['PNG', writePng({ width: 2, height: 2, depth: 8, pixel: (x) => [x] }), 'heightmap'],
  ['TIFF', writeTiff({ rows: [[1, 2]] }), 'heightmap'],
  ['big-endian TIFF', writeTiff({ rows: [[1, 2]], bigEndian: true }), 'heightmap'],
  ['grid', text('NCOLS 1 NROWS 1 CELLSIZE 1 7'), 'heightmap'],
  ['UTF-16 grid', text(`\xff\xfe${'ncols 1 nrows 1 cellsize 1 7'.replace(/./g, '$&\0')}`), 'heightmap'],
  ['table', text('0 0 1\n1 0 2\n0 1 3\n1 1 4'), 'heightmap'],
  ['MagicaVoxel', writeVox(world), 'model'],
  ['Slab6', slab6, 'model'],
  ['Spillway', writeWorldFile(world), 'world'],
])('a %s file is known whatever it is called', async (_, bytes, kind) => {
  expect((await readFile('download.txt', bytes)).kind).toBe(kind);
});

test.each([
  ['', /^Карта.PNG: This file is empty/],
  ['Dear diary\n', /^Карта.PNG: This is not a PNG, .*\.vox/],
  ['\xff\xd8\xff\xe0', /This is a JPEG/],
  ['PK\x03\x04', /archive is damaged or cut short/],
])('the file %j is refused with the reason', async (content, reason) => {
  await expect(readFile('Карта.PNG', text(content))).rejects.toThrow(reason);
});
