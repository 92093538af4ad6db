import { expect, test } from 'vitest';
import { applyCommand } from '../edits/apply';
import { parseCommand } from '../edits/command-schema';
import { readWorldFile, writeWorldFile } from '../formats/spillway/world-file';
import { add, flood, scene } from '../testing/scenes';
import { SimulatedRoom } from '../testing/simulated-room';
import { hourAt } from './time-of-day';

const configure = (settings: object) => parseCommand({ tool: 'configure', settings });

function pond() {
  const world = scene([16, 16, 16], add([0, 0, 0], [15, 1, 15]), flood([0, 2, 0], [15, 3, 15]));
  while (!world.isAtRest()) world.step(1);
  return world;
}

test('a day passes from the hour that was set, and a new length makes no jump', () => {
  const world = pond();
  const hourAfter = (settings: object, seconds: number): number => {
    applyCommand(world, configure(settings));
    world.step(30 * seconds);
    return hourAt(world.settings, world.tick);
  };
  expect(hourAfter({ hour: 23 }, 7)).toBe(23);
  expect(hourAfter({ dayLength: 240 }, 20)).toBeCloseTo(1);
  expect(hourAfter({ dayLength: 120 }, 20)).toBeCloseTo(5);
  expect(hourAfter({ hour: 9 }, 5)).toBeCloseTo(10);
  expect(hourAfter({ dayLength: 0 }, 60)).toBeCloseTo(10);
});

test('setting the hour wakes no water, as any other setting does', () => {
  const world = pond();
  const before = [...world.water.hashes.all()];
  applyCommand(world, configure({ hour: 6, dayLength: 600 }));
  expect([world.water.asleep, [...world.water.hashes.all()]]).toEqual([true, before]);
  applyCommand(world, configure({ hour: 7, inertia: 200 }));
  expect(world.water.asleep).toBe(false);
});

test.each([
  [{ hour: 25 }, /hour/],
  [{ dayLength: 5 }, /dayLength: must be 0, or at least 60 seconds/],
])('%o is refused', (settings, message) => {
  expect(() => configure(settings)).toThrow(message);
});

test('a file keeps the time of day', () => {
  const world = pond();
  applyCommand(world, configure({ hour: 18.5, dayLength: 600 }));
  const copy = readWorldFile(writeWorldFile(world));
  expect(hourAt(copy.settings, copy.tick + 25 * 30)).toBeCloseTo(19.5);
});

test('the day passes for every player while the water is at rest', async () => {
  const room = new SimulatedRoom(pond());
  const [ada, ben] = [await room.join('ada'), await room.join('ben')];
  ada.edit(configure({ hour: 6, dayLength: 60 }));
  await room.until(
    () => hourAt(ben.world.settings, ben.world.tick) >= 7 && ben.world.settings.dayLength > 0,
    90,
  );
  expect(hourAt(ben.world.settings, ben.world.tick)).toBeCloseTo(7, 1);
  expect(room.world.isAtRest()).toBe(true);
});
