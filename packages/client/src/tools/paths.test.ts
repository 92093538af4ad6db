import { rayToward } from '@spillway/shared/angles';
import { oceanScene } from '@spillway/shared/testing/scenes';
import { expect, test } from 'vitest';
import { between, distance } from './paths';

const { grid } = oceanScene(0);

function cellAt(latitude, longitude, y = 0) {
  const column = grid.globe.columnUnder(rayToward(latitude, longitude));
  return [grid.xOf(column), y, grid.zOf(column)];
}

test('half way between two cells of a planet is on the great circle, whatever faces they are on', () => {
  for (let longitude = -180; longitude < 180; longitude += 30) {
    const [from, to] = [cellAt(20, longitude, 2), cellAt(70, longitude, 6)];
    expect(distance(grid, between(grid, from, to, 0.5), cellAt(45, longitude, 4))).toBeLessThan(1.6);
    expect([0, 1].map((share) => between(grid, from, to, share))).toEqual([from, to]);
  }
});

test('there is a way to the far side of the planet', () => {
  const from = [5, 0, 7];
  const column = grid.globe.columnUnder(grid.globe.rayAt(5.5, 7.5).map((part) => -part));
  const halfWay = between(grid, from, [grid.xOf(column), 0, grid.zOf(column)], 0.5);
  expect(Math.abs(distance(grid, from, halfWay) - Math.SQRT2 * grid.globe.radius)).toBeLessThan(1);
});
