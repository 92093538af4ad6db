import { expect, test } from 'vitest';
import { disambiguateNames } from './duplicate-names';

const namesOf = (...people: [id: string, name: string][]) =>
  disambiguateNames(people.map(([id, name]) => ({ id, name }))).map(({ label }) => label);

test('players of one name are told apart, and the others keep theirs', () => {
  expect(namesOf(['3fa9', 'Ada'], ['77c0', 'Bo'], ['b012', 'Ada'])).toEqual(['Ada #3fa', 'Bo', 'Ada #b01']);
});

test('two tabs of one player do not count as duplicates', () => {
  expect(namesOf(['3fa9', 'Ada'], ['3fa9', 'Ada'])).toEqual(['Ada', 'Ada']);
});

test('ids that begin alike are shown until they differ', () => {
  expect(namesOf(['3fa91', 'Ada'], ['3fa01', 'Ada'])).toEqual(['Ada #3fa9', 'Ada #3fa0']);
});
