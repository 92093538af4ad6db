import { expect, test } from 'vitest';
import { classOf, floodChange, floodChangeClasses, floodClasses, formatFloodChange } from './layers';

test('the classes of arrival fit the flood, and never has none', () => {
  const classes = floodClasses('arrival', Float32Array.of(NaN, 30, 8000));
  expect(classes.map(({ label }) => label)).toEqual([
    'under 10 min',
    '10–20 min',
    '20–30 min',
    '30 min–1 h',
    '1–2 h',
    'over 2 h',
  ]);
  expect([NaN, 0, 600, 8000].map((seconds) => classOf(classes, seconds))).toEqual([-1, 0, 1, 5]);
});

test('a change of arrival tells sooner and later from places that only one flood reached', () => {
  const changes = floodChange(
    Float32Array.of(60, 400, 90, NaN, 5, NaN),
    Float32Array.of(360, 300, 90, 5, NaN, NaN),
  );
  const classes = floodChangeClasses('arrival', changes);
  expect(
    Array.from(changes, (change) => [
      classes[classOf(classes, change)]?.label,
      formatFloodChange('arrival', change),
    ]),
  ).toEqual([
    ['over 2 min sooner', '5 min sooner'],
    ['1–2 min later', '1 min 40 s later'],
    ['within 30 s', 'the same'],
    ['no longer reached', 'no longer reached'],
    ['newly reached', 'newly reached'],
    [undefined, 'never'],
  ]);
});
