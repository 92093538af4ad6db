import { DEFAULT_GRAVITY } from '@spillway/shared/water/settings';
import { expect, test } from 'vitest';
import { createWorld } from '../index';
import type { Edit, World } from './types';

function pond() {
  const world = createWorld({ size: [64, 32, 64], terrain: 'empty' });
  world.edit({
    tool: 'add',
    shape: {
      box: [
        [0, 0, 0],
        [63, 3, 63],
      ],
    },
    color: '#8a8f98',
  });
  world.edit({ tool: 'remove', shape: { sphere: [32, 4, 32], radius: 3 } });
  world.edit({
    tool: 'flood',
    shape: {
      box: [
        [0, 4, 0],
        [15, 19, 63],
      ],
    },
  });
  return world;
}

test('an offline world is sculpted, flooded, stepped and read', () => {
  const world = pond();
  expect([
    world.voxel(1, 2, 3),
    world.voxel(32, 1, 32),
    world.voxel(32, 0, 32),
    world.voxel(-1, 0, 0),
  ]).toEqual(['#8a8f98', null, '#8a8f98', null]);
  expect([world.waterDepth(1, 4, 3), world.waterDepth(1, 3, 3), world.waterDepth(16, 4, 3)]).toEqual([
    16, 0, 0,
  ]);
  world.step(30);
  expect(world.waterDepth(18, 4, 3)).toBeGreaterThan(0);
  expect([world.waterVolume(), world.tick, world.asleep]).toEqual([16 * 16 * 64, 30, false]);
  expect(world.ledger).toEqual({ start: 0, added: 16 * 16 * 64, taken: 0 });
});

test('the same calls give the same hash, and one step more another', () => {
  const [a, b] = [pond(), pond()];
  a.step(3);
  b.step();
  b.step(2);
  expect(a.hash()).toBe(b.hash());
  b.step();
  expect(a.hash()).not.toBe(b.hash());
});

test('settings are changed one by one, with the tilt in radians', () => {
  const world = createWorld({ size: [16, 16, 16], terrain: 'empty' });
  world.configure({ tilt: [0.5, -0.1] });
  world.configure({ inertia: 0 });
  expect(world.settings).toEqual({
    ...DEFAULT_GRAVITY,
    hour: 14,
    dayLength: 0,
    fluidity: 714,
    erosion: 1,
    soak: 0,
    threshold: 8,
    inertia: 0,
    roughness: null,
    speed: 1,
    rain: 0,
    evaporation: 0,
    edges: 'wall',
    sides: { west: null, east: null, north: null, south: null },
    seaLevel: 0,
    tide: { range: 0, period: 120 },
    swell: { height: 0, period: 6 },
    tilt: [expect.closeTo(0.5, 4), expect.closeTo(-0.1, 4)],
  });
});

test('the sea takes voxels and seconds, and keeps the fields that a call leaves out', () => {
  const world = createWorld({ size: [16, 16, 16], terrain: 'empty' });
  world.configure({ sides: { west: 'sea', east: 'drain' }, seaLevel: 4 });
  world.configure({ tide: { range: 2, period: 60 }, swell: { height: 0.5 } });
  world.configure({ sides: { east: 'wall' }, tide: { range: 1.5 } });
  const { sides, tide, swell } = world.settings;
  expect({ sides, tide, swell }).toEqual({
    sides: { west: 'sea', east: 'wall', north: null, south: null },
    tide: { range: 1.5, period: 60 },
    swell: { height: 0.5, period: 6 },
  });
  expect(() => world.configure({ swell: { period: 1 } })).toThrow(/swell.period: .*2/);
});

test('a script that knows only `edges` can wall the island in by sending all its settings back', () => {
  const world = createWorld({ size: [64, 32, 64], terrain: 'island' });
  expect(world.settings.sides.west).toBe('sea');
  world.configure({ ...world.settings, edges: 'wall', seaLevel: 0 });
  world.step(5);
  expect(world.ledger.taken).toBe(0);
});

test('a step command moves an offline world, as it does a shared one', () => {
  const world = createWorld({ size: [16, 16, 16], terrain: 'empty' });
  world.edit({ tool: 'step', count: 4 } as unknown as Edit);
  expect(world.tick).toBe(4);
});

test('rain, evaporation and storms are in voxels a minute, and the sea level in voxels', () => {
  const world = createWorld({ size: [16, 16, 16], terrain: 'empty' });
  world.configure({ rain: 2, evaporation: 0.5 });
  world.storm({ rain: 6, seconds: 10 });
  world.step(30 * 30);
  expect(world.waterDepth(8, 0, 8)).toBeCloseTo((2 - 0.5) / 2 + 6 / 6, 1);
  world.dry();
  expect([world.waterVolume(), world.ledger.taken]).toEqual([0, world.ledger.added]);

  world.configure({ edges: 'sea', seaLevel: 2.5, tilt: [-0.5, 0.5] });
  world.step();
  expect(world.waterDepth(0, 0, 0)).toBe(2.5);
  const hash = world.hash();
  world.configure(world.settings);
  expect(world.hash()).toBe(hash);
});

test('fixtures get their defaults and an id, and are listed, adjusted, read and dismantled', () => {
  const world = createWorld({ size: [16, 16, 16], terrain: 'empty' });
  const spring = world.place({ kind: 'spring', at: [2, 0, 2] });
  const boat = world.place({ kind: 'boat', at: [12, 0, 12] });
  world.place({
    id: 'weir',
    kind: 'gate',
    box: [
      [8, 3, 15],
      [8, 0, 0],
    ],
  });
  world.place({ id: 'staff', kind: 'gauge', at: [12, 0, 3], reach: 3 });
  world.adjust(spring, { rate: 15 });
  world.step(60);
  expect(world.fixtures).toEqual([
    { id: spring, kind: 'spring', at: [2, 0, 2], rate: 15 },
    { id: boat, kind: 'boat', at: [12, 0, 12], course: 'drift' },
    {
      id: 'weir',
      kind: 'gate',
      box: [
        [8, 0, 0],
        [8, 3, 15],
      ],
      height: 4,
    },
    { id: 'staff', kind: 'gauge', at: [12, 0, 3], reach: 3 },
  ]);
  expect([world.waterVolume(), world.boat(boat)?.position]).toEqual([30, [12.5, 0, 12.5]]);
  expect(world.gauge('staff')).toEqual({
    recent: [1, 2].map((seconds) => ({ seconds, level: 0, discharge: 0 })),
    storm: [],
    lastStorm: [],
  });
  for (const { id } of world.fixtures) world.dismantle(id);
  expect([world.fixtures, world.boat(boat), world.gauge('staff'), world.voxel(8, 0, 0)]).toEqual([
    [],
    null,
    null,
    null,
  ]);
});

const at = [1, 1, 1] as const;
const shape = { sphere: [1, 1, 1], radius: 1 } as const;

test.each<[string, (world: World) => unknown, RegExp]>([
  ['an unknown tool', (world) => world.edit({ tool: 'melt', shape } as unknown as Edit), /tool.*'add'/],
  [
    'a colour by name',
    (world) => world.edit({ tool: 'add', shape, color: 'red' }),
    /color: expected a colour such as/,
  ],
  ['half a cell', (world) => world.edit({ tool: 'pour', shape: { ...shape, sphere: [0.5, 1, 1] } }), /shape/],
  [
    'a shape outside',
    (world) => world.edit({ tool: 'pour', shape: { ...shape, sphere: [1, -5, 1] } }),
    /outside the world/,
  ],
  ['a steep tilt', (world) => world.configure({ tilt: [1, 0] }), /tilt/],
  ['a cloudburst', (world) => world.configure({ rain: 8 }), /Bad settings. rain: .*7/],
  ['unknown edges', (world) => world.configure({ edges: 'lava' as never }), /Bad settings. edges: .*"sea"/],
  ['an unknown setting', (world) => world.configure({ wind: 1 } as never), /Bad settings. .*wind/],
  ['an endless storm', (world) => world.storm({ rain: 1, seconds: 601 }), /Bad storm. seconds: .*600/],
  ['a deep shower', (world) => world.edit({ tool: 'rain', at, radius: 1, depth: 2 }), /depth/],
  ['no fixture', (world) => world.place(null as never), /Bad fixture/],
  ['an unknown kind', (world) => world.place({ kind: 'mill', at } as never), /Bad fixture. kind: .*'spring'/],
  ['a negative rate', (world) => world.place({ kind: 'sink', at, rate: -1 }), /Bad fixture. rate/],
  ['a boat outside', (world) => world.place({ kind: 'boat', at: [16, 1, 1] }), /boat is outside the world/],
  ['an id in use', (world) => world.place({ id: 'gate', kind: 'boat', at }), /already a gate called "gate"/],
  ['an empty id', (world) => world.place({ id: ' ', kind: 'boat', at }), /id/],
  ['a gate past its top', (world) => world.adjust('gate', { height: 4 }), /3 voxels high/],
  ['a field of another kind', (world) => world.adjust('gate', { rate: 4 }), /A gate has no rate/],
  ['a change of kind', (world) => world.adjust('gate', { kind: 'boat' } as never), /Bad change. .*kind/],
  ['adjusting nothing', (world) => world.adjust('x', {}), /nothing called "x"/],
  ['dismantling nothing', (world) => world.dismantle('x'), /nothing called "x"/],
  ['steps backward', (world) => world.step(-1), /number of steps/],
  ['a cell that is no number', (world) => world.voxel(NaN, 0, 0), /three numbers/],
])('%s is refused by name, and changes nothing', (_, call, reason) => {
  const world = createWorld({ size: [16, 16, 16], terrain: 'empty' });
  world.place({
    id: 'gate',
    kind: 'gate',
    box: [
      [5, 0, 5],
      [5, 2, 9],
    ],
  });
  const before = world.hash();
  expect(() => call(world)).toThrow(reason);
  expect(world.hash()).toBe(before);
});
