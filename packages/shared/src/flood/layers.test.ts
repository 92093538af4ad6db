import { expect, test } from 'vitest';
import { classOf, floodChange, floodChangeClasses, floodClasses, formatFloodChange } from './layers';

test('the classes of arrival fit the flood, and never has none', () => {
  const classes = floodClasses('arrival', Float32Array.of(NaN, 30, 8000));
  expect(classes.map(({ label }) => label)).toEqual([
    'under 30 min',
    '30 min–1 h',
    '1 h–1 h 30 min',
    '1 h 30 min–2 h',
    '2 h–2 h 30 min',
    'over 2 h 30 min',
  ]);
  expect([NaN, 0, 1800, 8000].map((seconds) => classOf(classes, seconds))).toEqual([-1, 0, 1, 4]);
});

test('a change of arrival tells sooner and later from places that only one flood reached', () => {
  const changes = floodChange(
    Float32Array.of(60, 460, 90, NaN, 5, NaN),
    Float32Array.of(360, 300, 90, 5, NaN, NaN),
  );
  const classes = floodChangeClasses('arrival', changes);
  expect(
    Array.from(changes, (change) => [
      classes[classOf(classes, change)]?.label,
      formatFloodChange('arrival', change),
    ]),
  ).toEqual([
    ['4–6 min sooner', '5 min sooner'],
    ['2–4 min later', '2 min 40 s later'],
    ['within 2 min', 'the same'],
    ['no longer reached', 'no longer reached'],
    ['newly reached', 'newly reached'],
    [undefined, 'never'],
  ]);
});
