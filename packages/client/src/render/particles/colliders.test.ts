import { applyCommand } from '@spillway/shared/edits/apply';
import { add, remove, scene } from '@spillway/shared/testing/scenes';
import { expect, test } from 'vitest';
import { Colliders } from './colliders';

test('an engine is given each chunk that has changed, once', () => {
  const world = scene([64, 64, 32], add([0, 3, 0]), add([32, 33, 0]));
  const given: number[][] = [];
  const colliders = new Colliders(world.voxels, {
    setChunk: (index, words) => given.push([index, words[0]]),
  });
  const update = () => (colliders.update(), given.splice(0));
  expect(update()).toEqual([
    [0, 0b1000],
    [3, 0b10],
  ]);
  expect(update()).toEqual([]);
  applyCommand(world, remove([32, 33, 0]));
  expect(update()).toEqual([[3, 0]]);
});
