import { add, scene } from '@spillway/shared/testing/scenes';
import { ONE } from '@spillway/shared/water/units';
import { expect, test } from 'vitest';
import { LandscapeGeometry } from './landscape-geometry';
import { heightOf, outerSeaOf, rimOf } from './rim';

/** A world that is 10 high in the north and 4 in the south, with a post on its western rim. */
function terrace(generator: string, settings = {}) {
  const world = scene(
    [48, 32, 40],
    add([0, 0, 0], [47, 3, 39]),
    add([0, 0, 0], [47, 9, 19]),
    add([0, 0, 30], [0, 20, 30]),
  );
  world.spec.origin = { generator, version: 1, seed: 0 };
  world.configure(settings);
  const rim = rimOf(world.grid);
  const [geometry, sea] = [new LandscapeGeometry(world, rim), outerSeaOf(world, rim)];
  const heights = rim.map(({ column }) => heightOf(world, column));
  Array.from(geometry.shape(heights, sea));
  const { position } = geometry.attributes;
  const points = Array.from({ length: position.count }, (_, i) => [
    position.getX(i),
    position.getY(i),
    position.getZ(i),
  ]);
  const topAt = (x: number, z: number) =>
    Math.max(...points.filter((p) => p[0] === x && p[2] === z).map((p) => p[1]));
  return { points, topAt, sea };
}

test('a landscape starts at the heights of the rim, leaves out a post, and stays outside the world', () => {
  const { points, topAt } = terrace('valley');
  expect([topAt(20, 0), topAt(20, 40), topAt(0, 30)]).toEqual([10, 4, 4]);
  expect(points.filter(([x, , z]) => x > 0 && x < 48 && z > 0 && z < 40)).toEqual([]);
});

test('beyond a side that is a sea the ground stays under water, and beyond the land there is land', () => {
  const sides = { north: null, west: null, east: null, south: 'sea' };
  const { points, sea } = terrace('beach', { sides, seaLevel: 7 * ONE });
  const heightsToward = (sign: number) =>
    points.filter(([x, , z]) => sign * (z - 20) > 40 + 3 * Math.abs(x - 24)).map(([, y]) => y);
  expect(sea?.level).toBe(7);
  expect(Math.max(...heightsToward(1))).toBeLessThan(7);
  expect(Math.max(...heightsToward(-1))).toBeGreaterThan(10);
});

test('a laboratory world stands on a level floor, even if one of its sides is a sea', () => {
  const { points, sea } = terrace('flume', { sides: { south: 'sea' }, seaLevel: 7 * ONE });
  expect(sea).toBeNull();
  expect(new Set(points.map(([, y]) => y)).size).toBe(1);
});
