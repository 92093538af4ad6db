import { readFileSync } from 'node:fs';
import { writeWorldFile } from '@spillway/shared/formats/spillway/world-file';
import { generateWorld } from '@spillway/shared/terrain/generators/terrains';
import { expect, test } from 'vitest';
import { blockVox, rampPng } from '../testing/files';
import { SMALL_WORLD } from '../testing/fixtures';
import { type ImportOptions, importWorld } from './import-world';

const worldFile = () => writeWorldFile(generateWorld({ ...SMALL_WORLD, name: 'Skye' }));

async function specOf(bytes: Uint8Array, options: ImportOptions) {
  return (await importWorld(bytes, options)).header.charter;
}

test.each([
  ['maps/Мой остров.PNG', 'Мой остров'],
  ['C:\\maps\\glen v1.2.png', 'glen v1.2'],
  ['two\nlines.png', 'two lines'],
  [`${'x'.repeat(39)}🌊.png`, 'x'.repeat(39)],
  [' .png', 'Imported world'],
])('the file %j makes a world called %j', async (file, name) => {
  expect((await specOf(rampPng(), { file })).name).toBe(name);
});

test('a world keeps its own name, unless it is given another', async () => {
  expect((await specOf(worldFile(), { file: 'backup.spillway' })).name).toBe('Skye');
  expect((await specOf(worldFile(), { file: 'backup.spillway', name: 'Mull' })).name).toBe('Mull');
});

test.each<[Uint8Array, object, RegExp]>([
  [blockVox(2, 2, 2), { size: 64 }, /^a: This is a model, and a size applies only to a heightmap/],
  [blockVox(2, 2, 2), { encoding: 'grey' }, /an encoding applies only to a PNG/],
  [worldFile(), { seaLevel: 0 }, /This is a world, and a sea level applies only/],
])('option %#, which does not apply to the file, is refused', async (bytes, options, reason) => {
  await expect(importWorld(bytes, { file: 'a', ...options })).rejects.toThrow(reason);
});

test("a crop of a very large TIFF counts the file's own pixels, and a length across is that of the whole file", async () => {
  const bytes = readFileSync(new URL('../../../shared/src/testing/geotiffs/large-cog.tif', import.meta.url));
  const options = { file: 'large.tif', crop: [0, 0, 16, 16], size: 16, metres: { across: 20_024 } } as const;
  expect((await importWorld(bytes, options)).header.charter).toMatchObject({
    scale: { metresPerColumn: expect.closeTo(2) },
    place: { transform: [500_000, 10, 0, 5_000_180, 0, -10] },
  });
});
