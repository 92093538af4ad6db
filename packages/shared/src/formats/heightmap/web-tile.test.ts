import { expect, test } from 'vitest';
import { parseTile, placeOfTile, tileInName, tilePositionOf } from './web-tile';

test.each([
  '11-385-803.png',
  'tiles/11/385/803.png',
  '/home/2024/11/385/803.pngraw',
  'C:\\tiles\\11\\385\\803.png',
  '11/385_803.png',
  'terrarium_11_385_803@2x (1).png',
  '11.385.803.png.gz',
  '11-385-803-terrarium.png',
  'z11 x385 y803.png',
  'canyon_X385_Y803_Zoom11.png',
])('the name %s gives its tile', (name) => {
  expect(tileInName(name)).toEqual([11, 385, 803]);
});

test.each([
  'canyon.png',
  '2024-11-12.png',
  '12-01-2024.png',
  'shot 2024-11-12 10.15.30.png',
  '3-385-803.png',
])('the name %s gives no tile', (name) => expect(tileInName(name)).toBeNull());

test('a tile that does not exist is refused', () => {
  expect(parseTile('11/385/803')).toEqual([11, 385, 803]);
  for (const text of ['2/4/0', '11/385', '40/0/0']) expect(() => parseTile(text)).toThrow(/Z\/X\/Y/);
});

test.each([0, 45.83, -33.9, 85])('a point at latitude %d lies where the formula puts it', (latitude) => {
  const y = (1 - Math.asinh(Math.tan((latitude * Math.PI) / 180)) / Math.PI) * 512;
  expect(tilePositionOf(latitude, 90, 10)).toEqual([768, expect.closeTo(y, 8)]);
});

test('the south-east tile of zoom 1 begins at the origin', () => {
  const pixel = expect.closeTo(78271.517, 3);
  expect(placeOfTile([1, 1, 1], 256).transform).toEqual([0, pixel, 0, 0, 0, expect.closeTo(-78271.517, 3)]);
});
