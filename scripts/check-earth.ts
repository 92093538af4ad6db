/** Checks the whole Earth as a planet: its seas, some known places, and where its water goes when the spin stops. */
import { coordinatesOf, rayToward } from '@spillway/shared/angles';
import { applyCommand } from '@spillway/shared/edits/apply';
import type { Heightmap } from '@spillway/shared/formats/heightmap/heightmap';
import { worldFromHeightmap } from '@spillway/shared/terrain/import/heightmap';
import { ONE } from '@spillway/shared/water/units';

export type Check = [what: string, expected: number[], found: number[], tolerance?: number];

/** Places where land and sea would swap if the map were mirrored east to west, or north to south. */
const PLACES: [name: string, latitude: number, longitude: number, isSea: boolean][] = [
  ['Australia', -25, 134, false],
  ['the Sahara', 22, 25, false],
  ['China', 33, 108, false],
  ['Brazil', -12, -50, false],
  ['the North Atlantic', 35, -45, true],
  ['the South Pacific', -25, -134, true],
  ['the Indian Ocean', -33, 85, true],
  ['the North Pole', 89, 0, true],
  ['the South Pole', -89, 0, false],
];

export function checkEarth(map: Heightmap): Check[] {
  const world = worldFromHeightmap(map, { name: 'Earth', seaLevel: 32_768, planet: { side: 32 } });
  const { grid, water } = world;
  const { globe } = grid;
  if (!globe) throw new Error('it did not become a planet');
  const isSea = (column: number): boolean => water.state[column] > ONE / 16;
  const columns = Array.from({ length: grid.columnCount }, (_, column) => column);
  const percentSea = (south: number, north: number): number => {
    const belt = columns.filter((column) => {
      const [latitude] = coordinatesOf(globe.rayOf(column));
      return latitude >= south && latitude <= north;
    });
    return Math.round((1000 * belt.filter(isSea).length) / belt.length) / 10;
  };
  const isJoined = (from: number, to: number): boolean => {
    const reached = new Set([from]);
    for (const column of reached)
      for (const other of [0, 1, 2, 3].map((direction) => grid.beside(column, direction)))
        if (isSea(other)) reached.add(other);
    return reached.has(to);
  };
  const [north, south] = [89, -60].map((latitude) => globe.columnUnder(rayToward(latitude, 0)));
  const checks: Check[] = [
    ['a sea route from pole to pole', [1], [+isJoined(north, south)]],
    ['per cent of sea', [71.1], [percentSea(-90, 90)], 1],
    ['bulge', [1.94], [world.settings.bulge]],
    ...PLACES.map(([name, latitude, longitude, sea]): Check => [
      `sea at ${name}`,
      [+sea],
      [+isSea(globe.columnUnder(rayToward(latitude, longitude)))],
    ]),
  ];
  const volume = water.volume();
  applyCommand(world, { tool: 'configure', settings: { day: 0 } });
  world.step(9000);
  return [
    ...checks,
    [
      'per cent of sea round the poles, with no spin',
      [100, 100],
      [percentSea(55, 90), percentSea(-90, -55)],
      3,
    ],
    ['a sea route from pole to pole, with no spin', [0], [+isJoined(north, south)]],
    // Deep basins keep their water as lakes.
    ['per cent of sea round the equator, with no spin', [0], [percentSea(-15, 15)], 20],
    ['water, with no spin', [volume], [water.volume()]],
  ];
}
