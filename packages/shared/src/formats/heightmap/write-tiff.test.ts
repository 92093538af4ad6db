import { readFileSync } from 'node:fs';
import { fromArrayBuffer } from 'geotiff';
import { expect, test } from 'vitest';
import { northUpPlace, type Place, WEB_MERCATOR } from '../../world/place';
import { readTiff } from './tiff';
import { writeGeoTiff } from './write-tiff';

const imageOf = async (bytes: Uint8Array) => (await fromArrayBuffer(new Uint8Array(bytes).buffer)).getImage();

test('another reader finds the values, their unit, their gaps and their place', async () => {
  // There are enough values for several strips, the last of them short.
  const values = Float32Array.from({ length: 300 * 131 }, (_, i) => (i === 5 ? NaN : i / 8));
  const place = northUpPlace(WEB_MERCATOR, [1000, 2000], [10, 20]);
  const image = await imageOf(writeGeoTiff(values, 300, 131, place, { unit: 'm/s' }));
  expect((await image.readRasters())[0].join()).toBe(values.with(5, -9999).join());
  expect(image.getGDALNoData()).toBe(-9999);
  expect(await image.getGDALMetadata(0)).toEqual({ UNITTYPE: 'm/s' });
  expect(image.getBoundingBox()).toEqual([1000, 2000 - 131 * 20, 4000, 2000]);
  expect(image.getGeoKeys()).toEqual({
    GTModelTypeGeoKey: 1,
    GTRasterTypeGeoKey: 1,
    ProjectedCSTypeGeoKey: 3857,
  });
});

test.each(['feet', 'feet-esri', 'degrees-esri', 'degrees-moon', 'mercator-esri', 'cylinder-mars'])(
  "a crop of %s keeps the source's keys, its place and its metres",
  async (name) => {
    const source = readFileSync(new URL(`../../testing/geotiffs/${name}.tif`, import.meta.url));
    const map = await readTiff(source, { crop: [3, 2, 9, 7] });
    const written = writeGeoTiff(map.values, 9, 7, map.place, { unit: 'm' });
    expect((await imageOf(written)).getGeoKeys()).toEqual((await imageOf(source)).getGeoKeys());
    expect({ ...(await readTiff(written)), notes: null }).toEqual({ ...map, notes: null });
  },
);

test.each<[string, Place | undefined]>([
  ['a turned grid', { system: WEB_MERCATOR, transform: [10, 4, 3, 20, 3, -4] }],
  ['a place with no system', northUpPlace(null, [400_000, 300_000], [2, 2])],
  ['texts beyond ASCII', northUpPlace({ ...WEB_MERCATOR, 1026: 'Réunion', 2049: 'a|b' }, [0, 0], [2, 2])],
  ['a plain grid', undefined],
])('%s is read back as it was', async (_, place) => {
  const map = await readTiff(writeGeoTiff(Float32Array.of(1, NaN), 2, 1, place));
  expect([map.place, ...map.values]).toEqual([place, 1, NaN]);
});
