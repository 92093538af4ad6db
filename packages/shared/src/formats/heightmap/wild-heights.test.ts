import { expect, test } from 'vitest';
import { type Heightmap, rangeOf } from './heightmap';
import { withoutWildHeights } from './wild-heights';

/** A map of 1,000 pixels that rises evenly, whose first pixels are then replaced. */
function mapOf([low, high]: number[], first: number[], more: Partial<Heightmap> = {}): Heightmap {
  const values = Float32Array.from(
    { length: 1000 },
    (_, i) => first.at(i) ?? low + ((high - low) * (i % 100)) / 99,
  );
  const grid = { width: 100, height: 10, values };
  return {
    ...grid,
    ...rangeOf(grid),
    encoding: null,
    inMetres: true,
    metresPerPixel: 30,
    pixelAspect: 1,
    ...more,
  };
}
const PICTURE = { inMetres: false, metresPerPixel: null };

test.each([
  [[300, 900], [32767], {}, 'one impossible height: 32767 m'],
  [[300, 4800], [-9999, -9999, 1e20], {}, '3 impossible heights: -9999 and 100000000000000000000 m'],
  [[0, 50], [6000, 6100], {}, '2 impossible heights: 6000 to 6100 m'],
  [[-10900, 8800], [32767], {}, 'one impossible height: 32767 m'],
  [[300, 900], [65535], PICTURE, 'one impossible height: 65535.'],
])('ground of %j loses the heights %j, which are named', (range, wild, more, note) => {
  const map = withoutWildHeights(mapOf(range, wild, more));
  expect([map.min, map.max, map.values[0]]).toEqual([...range, NaN]);
  expect(map.notes).toEqual([expect.stringContaining(note)]);
});

test.each([
  ['the volcanoes of Mars', mapOf([-8000, 15000], [17000, 19000, 21200])],
  ['an island of one coarse pixel', mapOf([0, 1], [3700], { metresPerPixel: 20_000 })],
  ['a high plateau', mapOf([0, 50], Array(100).fill(2500))],
  ['a mast', mapOf([0, 5], [600])],
  ['a tower in a picture', mapOf([300, 900], [50_000], PICTURE)],
  ['a white mark on a flat picture', mapOf([0, 0], [65535], PICTURE)],
])('%s stays', (_, map) => {
  const { min, max, notes } = withoutWildHeights({ ...map });
  expect([min, max, notes]).toEqual([map.min, map.max, undefined]);
});
