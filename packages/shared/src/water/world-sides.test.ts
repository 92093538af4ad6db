import { describe, expect, test } from 'vitest';
import { applyCommand } from '../edits/apply';
import { parseCommand } from '../edits/command-schema';
import { readWorldFile, writeWorldFile } from '../formats/spillway/world-file';
import {
  add,
  configure,
  corruptBasin,
  depthsAt,
  flood,
  imbalance,
  oceanScene,
  remove,
  scene,
  stepToRest,
} from '../testing/scenes';
import { openImage, takeImage } from '../world/image';
import { hashOf, type Simulation } from '../world/world';
import { REAL_WATER, type SettingsChanges } from './settings';
import { kindOfSide, OPEN_SEA_ALL_ROUND, SIDE_NAMES, type SideName } from './world-sides';
import { riseOf } from './step/sea';
import { ONE, TICKS_PER_SECOND as SECOND } from './units';

const GRAVITY = 9.81;

/** A channel of still water with a side at one end, and the depth at any distance from that side. */
function channel(side: SideName, length: number, depth: number, settings: SettingsChanges) {
  const isAlongX = side === 'west' || side === 'east';
  const [width, breadth] = isAlongX ? [length, 16] : [16, length];
  const world = scene(
    [width, 32, breadth],
    flood([0, 0, 0], [width - 1, depth - 1, breadth - 1]),
    configure({ ...REAL_WATER, roughness: 0, seaLevel: depth * ONE, ...settings }),
  );
  const columnAt = (distance: number, across = 8): [number, number] => {
    const along = side === 'west' || side === 'north' ? distance : length - 1 - distance;
    return isAlongX ? [along, across] : [across, along];
  };
  return { world, columnAt, depthAt: (distance: number) => depthsAt(world, ...columnAt(distance))[0] };
}

/** Steps a world, and returns what `read` gives after each tick. */
function record(world: Simulation, seconds: number, read: () => number): number[] {
  return Array.from({ length: Math.round(seconds * SECOND) }, () => (world.step(1), read()));
}

const spanOf = (values: number[]): number => Math.max(...values) - Math.min(...values);
const kindsOf = ({ settings }: Simulation): string[] => SIDE_NAMES.map((side) => kindOfSide(settings, side));

describe('the settings', () => {
  test('`sides` changes the sides that it names, and `edges` all of them', () => {
    const world = scene([16, 16, 16]);
    const after = (changes: SettingsChanges): string[] => (
      applyCommand(world, configure(changes)),
      kindsOf(world)
    );
    expect(after({ sides: { west: 'sea' } })).toEqual(['sea', 'wall', 'wall', 'wall']);
    expect(after({ sides: { south: 'drain' } })).toEqual(['sea', 'wall', 'wall', 'drain']);
    expect(after({ edges: 'wall' })).toEqual(['wall', 'wall', 'wall', 'wall']);
    expect(after({ edges: 'sea', sides: { east: 'wall' } })).toEqual([
      'held sea',
      'wall',
      'held sea',
      'held sea',
    ]);
    expect(after({ sides: { east: null, north: 'sea' } })).toEqual([
      'held sea',
      'held sea',
      'sea',
      'held sea',
    ]);
    expect(after({ edges: 'drain', sides: world.settings.sides })).toEqual([
      'drain',
      'drain',
      'drain',
      'drain',
    ]);
    after({ sides: OPEN_SEA_ALL_ROUND.sides });
    expect(after(OPEN_SEA_ALL_ROUND)).toEqual(['sea', 'sea', 'sea', 'sea']);
  });

  test.each([
    [{ sides: { up: 'sea' } }, /sides/],
    [{ sides: { west: 'lava' } }, /sides.west/],
    [{ tide: { period: 0 } }, /tide.period/],
    [{ swell: { height: 9 * ONE } }, /swell.height/],
  ])('%j is refused', (settings, message) => {
    expect(() => parseCommand({ tool: 'configure', settings })).toThrow(message);
  });

  test.each([{ sides: { west: 'sea' } }, { tide: { range: ONE } }, { swell: { height: ONE } }] as const)(
    'a planet refuses %j',
    (settings) => expect(() => oceanScene(4, configure(settings))).toThrow(/A planet has no/),
  );
});

test.each(SIDE_NAMES)('only the %s side drains, if only it is set to', (side) => {
  const { world, depthAt } = channel(side, 32, 2, { sides: { [side]: 'drain' } });
  world.step(10);
  expect([depthAt(0), depthAt(31), imbalance(world)]).toEqual([0, 2, 0]);
});

test('a corner between a sea and a drain drains, and one between a sea and a wall is sea', () => {
  const world = scene([16, 16, 16], configure({ sides: { west: 'sea', north: 'drain' }, seaLevel: 2 * ONE }));
  world.step(1);
  expect(depthsAt(world, 0, 0)).toEqual([0]);
  expect(depthsAt(world, 0, 15)[0]).toBeGreaterThan(0);
});

describe('a pulse', () => {
  /** The height of a pulse that has come back from a side, as a share of its height on the way there. */
  function reflection(side: SideName, depth: number, settings: SettingsChanges): number {
    const { world, columnAt, depthAt } = channel(side, 128, depth, { threshold: 0, ...settings });
    for (let distance = 96; distance < 128; distance++) {
      const rise = Math.round(0.05 * depth * ONE * Math.exp(-(((127 - distance) / 10) ** 2))) / ONE;
      for (let across = 0; across < 16; across++)
        corruptBasin(world, ...columnAt(distance, across), depth + rise);
    }
    const speed = Math.sqrt(GRAVITY * depth);
    const [there, back] = [128, 64].map((way) =>
      record(world, way / speed, () => Math.abs(depthAt(32) - depth)),
    );
    return Math.max(...back) / Math.max(...there);
  }

  test.each([
    ['west', 1],
    ['east', 4],
    ['north', 12],
    ['south', 4],
  ] as const)('leaves by a sea in the %s, %i deep', (side, depth) => {
    expect(reflection(side, depth, { sides: { [side]: 'sea' } })).toBeLessThan(0.03);
  });

  test('comes back from the sea of `edges`', () => {
    const sides = { east: 'wall', north: 'wall', south: 'wall' } as const;
    expect(reflection('west', 4, { edges: 'sea', sides })).toBeGreaterThan(0.3);
  });
});

test.each([
  ['west', 4, 0.25, 6],
  ['south', 8, 1, 4],
] as const)('a swell from the %s, %i deep, comes in %f high every %i s', (side, depth, height, seconds) => {
  const swell = { height: height * ONE, period: seconds * SECOND };
  const { world, depthAt } = channel(side, 128, depth, { sides: { [side]: 'sea' }, swell });
  world.step(swell.period);
  const depths = record(world, 2 * seconds, () => depthAt(2));
  expect(Math.abs(spanOf(depths) / height - 1)).toBeLessThan(0.03);
  const rises = depths.flatMap((now, i) => (depths[i - 1] < depth && now >= depth ? [i] : []));
  expect(Math.abs(rises[1] - rises[0] - swell.period)).toBeLessThanOrEqual(1);
  expect(imbalance(world)).toBe(0);
});

describe('a tide', () => {
  const tide = { range: 2 * ONE, period: 60 * SECOND };

  test.each([{ sides: { west: 'sea' } }, { edges: 'sea' }] as const)(
    'of %j has its range in a bay',
    (settings) => {
      const { world, depthAt } = channel('west', 16, 4, { ...settings, tide });
      const depths = record(world, 60, () => depthAt(12));
      expect(Math.abs(spanOf(depths) / 2 - 1)).toBeLessThan(0.02);
      expect(imbalance(world)).toBe(0);
    },
  );

  test('starts at the middle level whenever it is set, and does not jump as its period changes', () => {
    const world = scene([16, 16, 16], configure({ edges: 'sea', seaLevel: 4 * ONE }));
    const levelAfter = (ticks: number): number => (world.step(ticks), depthsAt(world, 0, 8)[0]);
    world.step(77);
    applyCommand(world, configure({ tide }));
    expect(levelAfter(5 * SECOND)).toBeCloseTo(4.5, 2);
    applyCommand(world, configure({ tide: { period: 12 * SECOND } }));
    expect(levelAfter(2 * SECOND)).toBeCloseTo(5, 2);
  });

  test('comes back to a beach that it left dry and still, and sleep changes no bit of that', () => {
    const [sleeper, waker] = [true, false].map((maySleep) => {
      const world = scene(
        [100, 16, 16],
        add([0, 0, 0], [99, 3, 15]),
        add([4, 4, 0], [99, 5, 15]),
        configure({ sides: { west: 'sea' }, seaLevel: 3.5 * ONE, tide: { ...tide, period: 20 * SECOND } }),
      );
      world.water.maySleep = maySleep;
      return world;
    });
    // The server takes no step while a world is at rest.
    const depths = record(sleeper, 26, () => (sleeper.isAtRest() ? NaN : depthsAt(sleeper, 2, 8)[0]));
    expect(depths[0]).toBe(0);
    expect(depths[26 * SECOND - 1]).toBeGreaterThan(depths[20 * SECOND] + 0.2);
    expect(depths).not.toContain(NaN);
    expect(sleeper.water.awakeTiles()).toHaveLength(2);
    waker.step(sleeper.tick);
    expect(hashOf(waker)).toBe(hashOf(sleeper));
  });

  test('that never reaches the land lets it sleep', () => {
    const world = scene(
      [16, 16, 16],
      add([0, 0, 0], [15, 7, 15]),
      configure({ edges: 'sea', seaLevel: ONE, tide }),
    );
    expect(stepToRest(world, 5)).toBe(true);
  });

  test('runs on alike from a snapshot and from a file', () => {
    const { world } = channel('north', 16, 4, OPEN_SEA_ALL_ROUND);
    world.step(13);
    applyCommand(world, configure({ tide, swell: { height: ONE } }));
    world.step(20);
    const worlds = [world, openImage(takeImage(world)).world, readWorldFile(writeWorldFile(world))];
    expect(new Set(worlds.map((each) => (each.step(40), hashOf(each)))).size).toBe(1);
  });
});

test.each([0, 6575])('a calm sea rises through a drowned cave and sleeps, under a slope of %i', (slope) => {
  const world = scene(
    [16, 16, 16],
    add([0, 0, 0], [9, 12, 12]),
    remove([0, 1, 7], [6, 2, 8]),
    remove([6, 1, 7], [6, 12, 8]),
    flood([0, 0, 0], [15, 6, 15]),
    configure({ ...REAL_WATER, ...OPEN_SEA_ALL_ROUND, seaLevel: 9 * ONE, slope: [slope, 0] }),
  );
  expect(stepToRest(world, 9000)).toBe(true);
  // The only way into the shaft is through the cave.
  expect(1 + depthsAt(world, 6, 7)[0]).toBeCloseTo(9 - (2 * slope) / ONE, 1);
  expect(depthsAt(world, 15, 8)[0] * ONE).toBe(9 * ONE + 7 * slope);
  expect(imbalance(world)).toBe(0);
});

test('the integer sine is within 0.05% of the true one, at the longest period and the greatest range', () => {
  const [height, period] = [32 * ONE, 86_400 * SECOND];
  const errors = Array.from({ length: 1000 }, (_, i) => {
    const tick = i * 2591;
    return (
      riseOf(height, { period, phase: 0 }, tick) / (height / 2) - Math.sin((2 * Math.PI * tick) / period)
    );
  });
  expect(Math.max(...errors.map(Math.abs))).toBeLessThan(0.0005);
});
