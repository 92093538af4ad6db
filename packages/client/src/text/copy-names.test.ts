import { LIMITS } from '@spillway/shared/limits';
import { expect, test } from 'vitest';
import { compareGroups, nameForCopy, namesForGroups } from './copy-names';

const worlds = (...names: string[]) => names.map((name) => ({ name }));

test('groups that are added after one was deleted take no number twice', () => {
  const groups = worlds('Pond, group 1', 'Pond, group 3');
  expect(namesForGroups('Pond', 2, groups)).toEqual(['Pond, group 4', 'Pond, group 5']);
});

test('a group that was renamed keeps its number', () => {
  expect(namesForGroups('Pond', 1, worlds('Otters'))).toEqual(['Pond, group 2']);
});

test('a second copy has a name of its own, however long the first is', () => {
  expect(nameForCopy('Pond', worlds('Pond'))).toBe('Pond (copy)');
  expect(nameForCopy('Pond', worlds('Pond', 'Pond (copy)'))).toBe('Pond (copy 2)');
  const long = 'x'.repeat(LIMITS.nameLength);
  const second = nameForCopy(long, worlds(nameForCopy(long, [])));
  expect(second).toBe(`${long.slice(9)} (copy 2)`);
});

test('twelve groups with a long name are ordered by their numbers, and renamed ones come last', () => {
  const names = [...namesForGroups('The river valley of the second lesson', 12, []), 'Beavers', 'Otters'];
  const groups = names.map((name) => ({ name })).reverse();
  expect(groups.sort(compareGroups).map(({ name }) => name)).toEqual(names);
});

test('the copy of a world with an old, invalid name gets a valid one', () => {
  expect(nameForCopy('\u202Etwo\nlines', [])).toBe('two lines (copy)');
});
