import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cleanName, problemWithName } from './names';
import { BAD_NAMES, REAL_NAMES } from './testing/names';

test.each(REAL_NAMES)('%s is a name, and cleaning leaves it as it is', (name) => {
  expect([problemWithName(name), cleanName(name)]).toEqual([null, name]);
});

test.each(BAD_NAMES)('a name with %s is refused', (_, name, reason) => {
  expect(problemWithName(name)).toMatch(reason);
});

test.each([
  ['\u202Bשרה\u202C', 'שרה'],
  ['two\nlines', 'two lines'],
  [`${'x'.repeat(39)}🌊`, 'x'.repeat(39)],
  ['\u200B \u3164', ''],
])('%j is cleaned to %j', (text, name) => {
  expect(cleanName(text)).toBe(name);
});

test('any text is cleaned to a valid name or to nothing', () => {
  const piece = fc.oneof(
    fc.string({ unit: 'binary' }),
    fc.constantFrom(...BAD_NAMES.map(([, name]) => name)),
  );
  fc.assert(
    fc.property(fc.array(piece), (pieces) => {
      const name = cleanName(pieces.join(''));
      return name === '' || (problemWithName(name) === null && name === name.trim());
    }),
    { seed: 1 },
  );
});
