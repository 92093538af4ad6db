import { expect, test } from 'vitest';
import { createWorld } from '../index';

const size = [16, 16, 16];
const COLUMNS = 256;
const place = () =>
  createWorld({ terrain: 'empty', size, scale: { metresPerColumn: 60, metresPerLayer: 4 } });
const ticksIn = ({ scale }, hours) => Math.round((hours * 3600 * 30) / scale.secondsPerSecond);
const millimetres = ({ scale }, voxels) => (1000 * voxels * scale.metresPerLayer) / COLUMNS;
const box = (low, high) => ({ box: [low, high] });

test('a world gives its scale, and one with none counts a voxel as a metre', () => {
  expect(place().scale).toEqual({
    metresPerColumn: 60,
    metresPerLayer: 4,
    baseMetres: 0,
    secondsPerSecond: 30,
    metresPerSecond: 2,
    cubicMetres: 14_400,
    cubicMetresPerSecond: 480,
    mmPerHour: 8000,
  });
  expect(createWorld({ terrain: 'empty', size }).scale).toMatchObject({
    secondsPerSecond: 1,
    mmPerHour: 60_000,
  });
  expect(() => createWorld({ scale: { metresPerColumn: 1, metresPerLayer: 1 } })).toThrow(
    "needs terrain: 'empty'",
  );
});

test('a storm of far under a unit a tick falls in full, by its table, and then the world sleeps', () => {
  const world = place();
  world.storm({
    table: [
      { hours: 0.5, mmPerHour: 2 },
      { hours: 0.25, mmPerHour: 0 },
      { hours: 0.25, mmPerHour: 40 },
    ],
  });
  const depths = [0.5, 0.25, 0.25, 0.1].map(
    (hours) => (world.step(ticksIn(world, hours)), millimetres(world, world.waterVolume())),
  );
  // A unit is 0.061 mm here.
  [1, 1, 11, 11].forEach((expected, i) => expect(Math.abs(depths[i] - expected)).toBeLessThan(0.13));
  expect(world.asleep).toBe(true);
});

test('released calls keep their units, and no longer drop a small amount', () => {
  const world = createWorld({ terrain: 'empty', size });
  world.configure({ rain: 0.001 });
  world.step(1800);
  expect(world.waterVolume() / COLUMNS).toBeCloseTo(0.001, 4);
  world.configure({ rain: 0, evaporation: 0.002 });
  world.step(1000);
  expect([world.waterVolume(), world.asleep]).toEqual([0, true]);

  world.configure({ evaporation: 0 });
  world.place({ kind: 'spring', at: [8, 0, 8], rate: 0.0001 });
  world.step(3000);
  expect(world.waterVolume()).toBeCloseTo(0.01, 4);
  expect(() => world.edit({ tool: 'rain', at: [8, 0, 8], radius: 3, depth: 1e-6 })).toThrow(
    'too little to fall',
  );
});

test('a storm that is too long, too hard or too slight for its world is refused', () => {
  expect(() =>
    createWorld({ terrain: 'empty', size }).edit({ tool: 'storm', rain: 1, ticks: 18_001 }),
  ).toThrow('at most 600 seconds');
  const world = place();
  world.storm({ mmPerHour: 5, hours: 72 });
  expect(() => world.storm({ mmPerHour: 0.05, hours: 1 })).toThrow('the least is 0.061 mm');
  expect(() => world.storm({ table: [40, 40].map((hours) => ({ mmPerHour: 5, hours })) })).toThrow(
    'at most 72 hours',
  );
  expect(() => world.storm({ mmPerHour: 1e5, hours: 1 })).toThrow('the limit is 56250');
  expect(() =>
    world.edit({
      tool: 'storm',
      rain: 1,
      ticks: 9,
      table: [
        [5, 1],
        [2, 0],
      ],
    }),
  ).toThrow('in the order');
});

test.each([
  [null, 'grass', 10],
  [null, 'forest', 25],
  [null, 'paving', 0],
  [null, 'plain', 0],
  [4, 'plain', 4],
  [4, 'paving', 0],
  [0, 'grass', 0],
])('with soak %s, %s takes %s mm of an hour’s rain, and the ledger counts it', (soak, kind, expected) => {
  const world = place();
  world.edit({ tool: 'add', shape: box([0, 0, 0], [15, 0, 15]), color: '#5a5', kind });
  world.configure({ soak });
  world.storm({ mmPerHour: 50, hours: 1 });
  world.step(ticksIn(world, 1));
  expect(Math.abs(millimetres(world, world.soaked) - expected)).toBeLessThan(0.13);
  expect(world.ledger.taken).toBe(world.soaked);
  expect(world.waterVolume()).toBe(world.ledger.added - world.soaked);
});

test('a puddle soaks away to the last unit, and then the world sleeps', () => {
  const world = place();
  world.configure({ soak: 10 });
  world.edit({ tool: 'rain', at: [8, 0, 8], radius: 30, depth: 0.001 });
  world.step(ticksIn(world, 0.3));
  expect(world.asleep).toBe(false);
  world.step(ticksIn(world, 0.15));
  expect([world.waterVolume(), world.asleep]).toEqual([0, true]);
});
