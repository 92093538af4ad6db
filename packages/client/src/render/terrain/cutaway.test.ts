import { randomCaveWorld } from '@spillway/shared/testing/random-worlds';
import { voxelAt } from '@spillway/shared/voxels/voxels';
import { expect, test } from 'vitest';
import { Cutaway } from './cutaway';

test.each([1, 13, 32, 33, 70])('a cut at %i hides that layer and those above, and no other', (height) => {
  const { voxels } = randomCaveWorld(2, [20, 70, 20]);
  const cutaway = new Cutaway(voxels);
  cutaway.moveTo(5);
  cutaway.chunk(0);
  const [low, high] = cutaway.moveTo(height);
  expect([low[1], high[1] + 1]).toEqual([Math.min(5, height), Math.max(5, height)]);

  const cells = Array.from({ length: 20 * 70 * 20 }, (_, i) => [
    i % 20,
    Math.floor(i / 400),
    Math.floor(i / 20) % 20,
  ]);
  const wrong = cells.filter(
    (cell) => voxelAt(cutaway, ...cell) !== (cell[1] < height ? voxelAt(voxels, ...cell) : 0),
  );
  expect(wrong).toEqual([]);
});
