import { readFile } from '@spillway/shared/formats/files';
import { writePng } from '@spillway/shared/testing/png';
import { sandScene } from '@spillway/shared/testing/sand-scenes';
import { expect, test } from 'vitest';
import { blockVox } from '../../testing/files';
import { inspect } from './inspect';

test('a model is counted, with y up', async () => {
  const { json } = inspect(await readFile('block.vox', blockVox(3, 5, 8)));
  expect(json).toEqual({ voxels: 120, size: [3, 8, 5], colors: 2 });
});

test('a tile is given in metres, with the encoding that was taken', async () => {
  const tile = writePng({ width: 2, height: 1, depth: 8, pixel: (x) => [1, 135 + x, 41] });
  expect(inspect(await readFile('tile.png', tile))).toEqual({
    json: { width: 2, height: 1, min: 13.7, max: 39.3 },
    text: 'A heightmap of 2 × 1 pixels, read as a terrain-RGB tile, with values from 13.7 to 39.3 m.',
  });
});

test('a world says how much sand it holds, if it has any', () => {
  const [bare, sandy] = [0, 4.5].map((depth) =>
    inspect({ kind: 'world', world: sandScene([16, 16, 16], { sand: () => depth }) }),
  );
  expect(JSON.stringify(bare)).not.toContain('sand');
  expect(sandy.text).toContain('It holds 1,152 voxels of sand.');
  expect(sandy.json).toMatchObject({ sand: 1152 });
});
