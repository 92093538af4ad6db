import { expect, test } from 'vitest';
import { formatLocation, parseLocation } from './location';

test.each([
  '-33.51, 151.255',
  '−33.51 151.255',
  '(-33.51,151.255)',
  '-33,51; 151,255',
  '33.51° S, 151.255° E',
  's33.51 e151.255',
  '151.255E 33.51S',
  `33°30'36"S 151°15'18"E`,
  '33° 30′ 36″ S, 151° 15′ 18″ E',
  'S 33° 30.6 E 151° 15.3',
  '-33 30 36 151 15 18',
  'https://www.google.com/maps/@-33.51,151.255,14z?entry=ttu',
  'https://www.google.com/maps/place/Bay/@-33.4,151.1,12z/data=!3m1!4b1!8m2!3d-33.51!4d151.255!16s',
  'https://www.google.com/maps/search/?api=1&query=-33.51%2C151.255',
  'google.de/maps?q=-33.51,+151.255',
  'https://www.openstreetmap.org/#map=15/-33.51/151.255&layers=C',
  'https://www.openstreetmap.org/?mlat=-33.51&mlon=151.255#map=9/-33/151',
  'https://www.bing.com/maps?cp=-33.51%7E151.255&lvl=11.0',
  'https://maps.apple.com/?q=Bay&ll=-33.51,151.255',
  'https://maps.apple.com/place?coordinate=-33.51%2C151.255&name=100%25',
  'geo:-33.51,151.255;u=35',
  'geo:0,0?q=-33.51,151.255(Bay)',
])('%s is read', (text) => {
  expect(formatLocation(parseLocation(text))).toBe('33.51° S, 151.255° E');
});

test('a link gives the name of its place', () => {
  expect(parseLocation('https://google.com/maps/place/Val+d%27Is%C3%A8re/@45.4,6.9,13z').name).toBe(
    "Val d'Isère",
  );
});

test.each([
  ['', /Give a latitude/],
  ['Mont Blanc', /Give a latitude/],
  ['45.83', /Give a latitude/],
  ['45 N 6 S', /Give a latitude/],
  ['45°61′N 6°E', /under 60/],
  ['151.2, -33.5', /It comes first/],
  ['45, 200', /longitude is from/],
  ['https://maps.app.goo.gl/AbC123', /short link/],
  ['https://osm.org/go/0EEQjE--', /short link/],
  ['https://www.openstreetmap.org/relation/62149', /holds no coordinates/],
  ['geo:0,0?q=Paris', /holds no coordinates/],
])('"%s" is refused', (text, reason) => expect(() => parseLocation(text)).toThrow(reason));
