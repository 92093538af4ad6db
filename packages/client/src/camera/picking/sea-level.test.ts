import { add, oceanScene } from '@spillway/shared/testing/scenes';
import { expect, test } from 'vitest';
import { SeaLevel } from './sea-level';

test('deep water sets the level, and dry ground can only lower it', async () => {
  const { grid, basins } = oceanScene(0, add([0, 0, 0], [95, 3, 63]));
  const sea = new SeaLevel(12);
  const read = async (level, floor) => {
    const water = { readTexel: async () => Float32Array.of(level, level, floor, 0) };
    return [await sea.read({ grid, basins, water }, [5, 4, 5]), sea.layers];
  };
  expect(await read(18, 4)).toEqual([true, 18]);
  expect(await read(18.125, 4)).toEqual([false, 18.125]);
  // A mountain in the rain, and then a bed that the sea has left.
  expect(await read(25.5, 25)).toEqual([false, 18.125]);
  expect(await read(4, 4)).toEqual([true, 4]);
});
