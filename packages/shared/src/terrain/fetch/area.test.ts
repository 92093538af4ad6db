import { expect, test } from 'vitest';
import { readFile } from '../../formats/files';
import { terrariumTile } from '../../testing/terrarium';
import { coordinatesAt } from '../../world/place';
import { planArea } from './area';
import { joinArea } from './join-area';

const RADIUS = 6_378_137;

test.each([
  [45.83, 6.86, 8000],
  [-33.9, -70.1, 900],
  [0, 0, 30_000],
])(
  'the square at %d, %d is %d m wide, and each pixel has the height of its place',
  async (latitude, longitude, metres) => {
    const radians = (latitude * Math.PI) / 180;
    const middle = [(RADIUS * longitude * Math.PI) / 180, RADIUS * Math.asinh(Math.tan(radians))];
    const heightAt = (x: number, y: number) => 2000 + 0.02 * (x - middle[0]) + 0.03 * (y - middle[1]);
    const area = planArea({ latitude, longitude }, metres, 15);
    const content = await readFile(
      'area',
      await joinArea(area, async (tile) => terrariumTile(tile, heightAt, 32)),
    );
    if (content.kind !== 'heightmap') throw new Error('The area is not a heightmap.');

    const { width, values, place, metresPerPixel } = content.map;
    expect(Math.abs(width * metresPerPixel! - metres)).toBeLessThan(metresPerPixel! + 0.01 * metres);
    const centre = coordinatesAt(place!, width / 2, width / 2);
    expect(Math.hypot(centre[0] - middle[0], centre[1] - middle[1])).toBeLessThan(2.2 * place!.transform[1]);
    const errors = values.map((value, i) =>
      Math.abs(value - heightAt(...coordinatesAt(place!, (i % width) + 0.5, Math.floor(i / width) + 0.5))),
    );
    expect(Math.max(...errors)).toBeLessThan(0.01);
    expect(area.tiles.length).toBeLessThanOrEqual(16);
  },
);

test.each([
  [90, 0, 1000, /end at 85°/],
  [-85.04, 0, 20_000, /end at 85°/],
  [-16.8, 179.99, 5000, /date line/],
  [10, 10, 5, /from 0.2 to 500 km/],
  [10, 10, NaN, /from 0.2 to 500 km/],
])('the square at %d, %d of %d m is refused', (latitude, longitude, metres, reason) => {
  expect(() => planArea({ latitude, longitude }, metres, 15)).toThrow(reason);
});

test('an answer that is not a tile is named', async () => {
  const area = planArea({ latitude: 1, longitude: 1 }, 500, 15);
  await expect(joinArea(area, async () => new TextEncoder().encode('<html>Sign in</html>'))).rejects.toThrow(
    /Tile 15\/\d+\/\d+ is not a Terrarium PNG/,
  );
});
