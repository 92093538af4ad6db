import { seededRandom } from '@spillway/shared/mix';
import { randomModel } from '@spillway/shared/testing/random-edits';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { keepStamp, keptStamps, modelOf, removeStamp } from './kept-stamps';

const random = seededRandom(1);
let [stored, isFull] = [null as string | null, false];

beforeEach(() => {
  [stored, isFull] = [null, false];
  vi.stubGlobal('localStorage', {
    getItem: () => stored,
    setItem(_: string, text: string) {
      if (isFull) throw new Error('Quota exceeded');
      stored = text;
    },
  });
});
afterEach(() => vi.unstubAllGlobals());

test('stamps come back as they were kept, and a damaged one costs no other', () => {
  const models = [randomModel(random, [3, 4, 5]), randomModel(random, [64, 1, 2])];
  expect(models.map(keepStamp)).toEqual([1, 2]);
  expect(keptStamps().map(modelOf)).toEqual(models);
  stored = JSON.stringify([null, { ...keptStamps()[0], cells: 'AAAA' }, keptStamps()[1]]);
  expect(keptStamps().map(modelOf)).toEqual([null, models[1]]);
  removeStamp(1);
  expect(keptStamps().map(modelOf)).toEqual([models[1]]);
});

test('a stamp past a limit, or with no room in storage, is refused with the reason', () => {
  const small = randomModel(random, [1, 1, 1]);
  expect(() => keepStamp(randomModel(random, [65, 1, 1]))).toThrow('at most 64 a side');
  expect(() => keepStamp(randomModel(random, [40, 40, 40], 200))).toThrow('too much detail');
  isFull = true;
  expect(() => keepStamp(small)).toThrow('storage is full');
  isFull = false;
  for (let i = 0; i < 24; i++) keepStamp(small);
  expect(() => keepStamp(small)).toThrow('holds 24');
  expect(keptStamps()).toHaveLength(24);
});
