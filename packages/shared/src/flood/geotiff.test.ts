import { fromArrayBuffer } from 'geotiff';
import { expect, test } from 'vitest';
import { oceanScene, scene } from '../testing/scenes';
import { northUpPlace, WEB_MERCATOR } from '../world/place';
import { floodGeoTiff } from './geotiff';

const open = async ({ buffer }: Uint8Array<ArrayBuffer>) => (await fromArrayBuffer(buffer)).getImage();

test("a layer is saved row by row where the world's source is, with no data for never", async () => {
  const { spec, grid } = scene([40, 16, 20]);
  const values = new Float32Array(grid.columnCount);
  [values[grid.columnAt(35, 2)], values[0], values[1]] = [7, NaN, Infinity];
  const place = northUpPlace(WEB_MERCATOR, [1000, 5000], [10, 10]);
  const image = await open(floodGeoTiff({ spec: { ...spec, place }, grid }, 'arrival', values, true));
  const [pixels] = (await image.readRasters()) as Float32Array[];
  expect(image.getBoundingBox()).toEqual([1000, 4800, 1400, 5000]);
  expect([pixels[0], pixels[1], pixels[2 * 40 + 35], image.getGDALNoData()]).toEqual([
    -9999, -9999, 7, -9999,
  ]);
});

test("a planet's layer is saved in longitude and latitude", async () => {
  const world = oceanScene(2);
  const northward = new Float32Array(world.grid.columnCount).map(
    (_, i) => world.grid.globe?.rayOf(i)[1] ?? NaN,
  );
  const image = await open(floodGeoTiff(world, 'depth', northward, false));
  const [pixels] = (await image.readRasters()) as Float32Array[];
  expect(image.getBoundingBox()).toEqual([-180, -90, 180, 90]);
  expect([pixels[0], pixels[pixels.length - 1]].map(Math.round)).toEqual([1, -1]);
});
