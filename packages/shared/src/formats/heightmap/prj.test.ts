import { expect, test } from 'vitest';
import { ascFile, readMap, textFile } from '../../testing/files';

const GEOGRAPHIC =
  'GEOGCS["GCS_WGS_1984",DATUM["D_WGS_1984",SPHEROID["WGS_1984",6378137.0,298.257223563]],PRIMEM["Greenwich",0.0],UNIT["Degree",0.0174532925199433]]';
const projected = (name: string, unit: string) =>
  `PROJCS["${name}",${GEOGRAPHIC},PROJECTION["Transverse_Mercator"],PARAMETER["False_Easting",500000.0],` +
  `PARAMETER["Central_Meridian",9.0],PARAMETER["Scale_Factor",0.9996],PARAMETER["Latitude_Of_Origin",0.0],${unit}]`;
const IN_FEET = projected('County', 'UNIT["Foot",0.3048]');
const read = (prj: string) => readMap([ascFile('a/Ground.asc', [[0, 1000]]), textFile('a/GROUND.PRJ', prj)]);

test.each([
  ['a name of ESRI', projected('WGS_1984_UTM_Zone_32N', 'UNIT["Meter",1.0]'), 32632, 10, 1000],
  [
    'a code',
    projected('Long Island', 'UNIT["US survey foot",0.3048006],\n  AUTHORITY["EPSG","2263"]'),
    2263,
    3.048,
    304.8,
  ],
  ['feet', IN_FEET, undefined, 3.048, 304.8],
  [
    'feet, with heights in metres',
    `${IN_FEET},VERTCS["NAVD_1988",VDATUM["NAVD"],UNIT["Meter",1.0]]`,
    undefined,
    3.048,
    1000,
  ],
  [
    "ArcInfo's keywords",
    'Projection UTM\r\nZone 12\r\nDatum NAD83\r\nZunits FEET\r\nUnits METERS',
    26912,
    10,
    304.8,
  ],
  ["ArcInfo's feet", 'Projection STATEPLANE\nZunits NO\nUnits FEET', 32767, 3.048, 304.8],
])('a .prj with %s gives the system and the units', async (_, prj, code, pixel, highest) => {
  const map = await read(prj);
  expect([map.place?.system?.[3072], map.metresPerPixel, map.max]).toEqual([
    code,
    expect.closeTo(pixel),
    expect.closeTo(highest),
  ]);
  expect(map.notes?.join()).not.toContain('.prj');
});

test('a .prj overrules the guess', async () => {
  const grid = textFile('a.asc', 'ncols 2 nrows 2 xllcorner 0 yllcorner -1 cellsize 1 1 2 3 4');
  expect((await readMap([grid])).metresPerPixel).toBe(1);
  expect((await readMap([grid, textFile('other.prj', GEOGRAPHIC)])).metresPerPixel).toBeCloseTo(110_574, 0);
});

test('a .prj that makes no sense is ignored with a note, and one alone is refused', async () => {
  expect((await read('Hello')).notes?.[0]).toMatch(/\.prj file holds no coordinate system/);
  await expect(readMap([textFile('a.prj', GEOGRAPHIC)])).rejects.toThrow(/Give the map with it/);
});
