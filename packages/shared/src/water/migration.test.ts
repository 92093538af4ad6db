import { expect, test } from 'vitest';
import { add, flood, scene } from '../testing/scenes';
import { openImage, takeImage, type WorldImage } from '../world/image';
import { hashOf } from '../world/world';
import { DEFAULT_SETTINGS } from './settings';
import { TOP_VELOCITY } from './step/constants';

/** A voxel a tick: as a discharge under rules 1, and as a velocity since. */
const UNIT = 2 ** 24;

/** A lake 4 deep over two tiles, with a step at x = 32 and a drowned roof at x = 8, and some numbers in its links. */
function lake() {
  const world = scene(
    [48, 16, 16],
    add([32, 0, 0], [40, 1, 15]),
    add([8, 1, 0], [8, 9, 15]),
    flood([0, 0, 0], [40, 3, 15]),
  );
  const { grid, basins, water } = world;
  const linkAt = (x: number, axis = 0): number => basins.skyLink(grid.columnAt(x, 5), axis);
  const [underRoof] = basins.chain(linkAt(7)).slice(1);
  const links = [linkAt(3), linkAt(3, 1), linkAt(31), underRoof, linkAt(20), linkAt(45)];
  [UNIT, -UNIT, -UNIT, UNIT / 8, 60 * UNIT, UNIT].forEach((value, i) => (water.state[links[i]] = value));
  const { header, land, water: tiles } = takeImage(world);
  const linksOf = (image: WorldImage): number[] => {
    const opened = openImage(image).world;
    const roofed = opened.basins.chain(linkAt(7))[1];
    return links.map((link) => opened.water.state[link === underRoof ? roofed : link]);
  };
  return { world, image: { header, land, water: tiles }, linksOf };
}

test('a discharge of rules 1 becomes the velocity that carries it, within the top speed', () => {
  const { image, linksOf } = lake();
  expect(linksOf(image)).toEqual([UNIT / 4, -UNIT / 4, -UNIT / 2, UNIT / 8, TOP_VELOCITY, 0]);
});

test('the basins keep their water, and what is sent and saved afterward is migrated exactly once', () => {
  const { world: before, image } = lake();
  const { world, encoder } = openImage(image);
  const { firstLink } = world.basins;
  expect(world.water.state.subarray(0, firstLink)).toEqual(before.water.state.subarray(0, firstLink));
  expect(world.water.volume()).toBe(before.water.volume());
  expect(hashOf(openImage(takeImage(world, encoder)).world)).toBe(hashOf(world));
});

test('a stored velocity past the top speed is clamped', () => {
  const { image, linksOf } = lake();
  const top = TOP_VELOCITY;
  expect(linksOf({ ...image, rules: 2 })).toEqual([top, -top, -top, UNIT / 8, top, top]);
});

test('a header from before a setting was added gets its default, and the hash of a world that has it', () => {
  const world = scene([16, 16, 16]);
  const image = takeImage(world);
  const added = ['roughness', 'sides', 'tide', 'swell'];
  const settings = Object.fromEntries(
    Object.entries(world.settings).filter(([name]) => !added.includes(name)),
  );
  const opened = openImage({ ...image, header: { ...image.header, settings } } as WorldImage).world;
  expect([opened.settings, hashOf(opened)]).toEqual([DEFAULT_SETTINGS, hashOf(world)]);
});
