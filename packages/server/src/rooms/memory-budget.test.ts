import { expect, test } from 'vitest';
import { type MemoryUse, worldToClose } from './memory-budget';

const grown = (openingBytes: number, bytes: number): MemoryUse => ({ openingBytes, bytes });

test('past a quarter over the budget, the world that grew most closes, though another is larger', () => {
  expect(worldToClose([grown(80, 85), grown(10, 40)], 100)).toBeNull();
  expect(worldToClose([grown(80, 85), grown(10, 41)], 100)).toEqual(grown(10, 41));
});

test('the only world never closes', () => {
  expect(worldToClose([grown(10, 500)], 100)).toBeNull();
});
