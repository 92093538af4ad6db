import { scene } from '@spillway/shared/testing/scenes';
import { expect, test } from 'vitest';
import { Weather } from './weather';

test('a world opens in its own light, and the sun takes the shorter way to a new hour', () => {
  const world = scene([16, 16, 16], { tool: 'configure', settings: { hour: 23 } });
  const weather = new Weather(world);
  expect([weather.hour, weather.update(16)]).toEqual([23, false]);
  world.configure({ hour: 1 });
  weather.update(50);
  expect(weather.hour).toBeGreaterThan(23);
  while (weather.update(16));
  expect(weather.hour).toBeCloseTo(1, 1);
});

test('clouds gather over some seconds in a storm, and clear after it', () => {
  const world = scene([16, 16, 16]);
  const weather = new Weather(world);
  world.beginStorm({ rain: 44, ticks: 3 });
  weather.update(100);
  expect(weather.overcast).toBeLessThan(0.1);
  weather.update(5000);
  expect(weather.overcast).toBeGreaterThan(0.85);
  world.step(3);
  weather.update(100);
  expect(weather.overcast).toBeGreaterThan(0.75);
  weather.update(5000);
  expect(weather.overcast).toBeLessThan(0.05);
});
