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
    fluidity: 714,
    threshold: 32,
    inertia: 0,
    speed: 1,
    tilt: [expect.closeTo(0.5, 4), expect.closeTo(-0.1, 4)],
  });
});

test('a step command moves an offline world, as it does a shared one', () => {
  const world = createWorld({ size: [16, 16, 16], terrain: 'empty' });
  world.edit({ tool: 'step', count: 4 } as unknown as Edit);
  expect(world.tick).toBe(4);
});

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
  ['steps backward', (world) => world.step(-1), /number of steps/],
  ['a cell that is no number', (world) => world.voxel(NaN, 0, 0), /three numbers/],
])('%s is refused by name, and changes nothing', (_, call, reason) => {
  const world = createWorld({ size: [16, 16, 16], terrain: 'empty' });
  const before = world.hash();
  expect(() => call(world)).toThrow(reason);
  expect(world.hash()).toBe(before);
});
