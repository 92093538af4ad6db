import { expect, test } from 'vitest';
import { applyCommand } from '../edits/apply';
import {
  add,
  configure,
  depthsAt,
  flood,
  imbalance,
  oceanScene,
  place,
  remove,
  scene,
  stepToRest,
} from '../testing/scenes';
import { plainTwinOf } from '../testing/plain-twin';
import { hashOf } from '../world/world';
import type { SettingsChanges } from './settings';
import { ONE, TICKS_PER_SECOND as SECOND } from './units';
import { OPEN_SEA_ALL_ROUND } from './world-sides';

const QUARTER = ONE / 4;

test.each<[string, SettingsChanges, middle: number]>([
  ['a closed sea', { edges: 'sea', slope: [2 * QUARTER, 0] }, 16 - 7 / 2],
  ['an open sea', { ...OPEN_SEA_ALL_ROUND, slope: [-QUARTER, QUARTER] }, 16 - 8 / 4 - 7 / 4],
  ['a sea on the high side alone', { sides: { north: 'sea' }, slope: [2 * QUARTER, 0] }, 16 - 7 / 2],
])('%s that is tilted past the top is lowered until it fits, and sleeps', (_, settings, middle) => {
  const world = scene(
    [16, 16, 16],
    flood([0, 0, 0], [15, 11, 15]),
    configure({ seaLevel: 14 * ONE, ...settings }),
  );
  expect(stepToRest(world, 300 * SECOND)).toBe(true);
  const [slopeX, slopeZ] = world.settings.slope.map((slope) => slope / ONE);
  for (const [x, z] of [
    [8, 8],
    [0, 15],
    [15, 0],
    [3, 5],
  ])
    expect(depthsAt(world, x, z)[0]).toBeCloseTo(middle + slopeX * (x - 8) + slopeZ * (z - 8), 2);
  expect(imbalance(world)).toBe(0);
});

test('a sea keeps its level if it passes the top only at a wall', () => {
  const world = scene(
    [16, 16, 16],
    flood([0, 0, 0], [15, 13, 15]),
    configure({ sides: { west: 'sea' }, seaLevel: 14 * ONE, slope: [2 * QUARTER, 0] }),
  );
  expect(stepToRest(world, 300 * SECOND)).toBe(true);
  expect(depthsAt(world, 15, 8)[0]).toBeCloseTo(14 + 7 / 2, 2);
});

test('a tide that would stand over the top keeps its range, with high water at the top', () => {
  const tide = { range: 2 * ONE, period: 10 * SECOND };
  const world = scene([16, 16, 16], configure({ edges: 'sea', seaLevel: 40 * ONE, tide }));
  const depths = Array.from({ length: tide.period }, () => (world.step(1), depthsAt(world, 0, 8)[0]));
  expect(Math.min(...depths)).toBeCloseTo(14, 2);
  expect(Math.max(...depths)).toBeCloseTo(16, 2);
});

/** Less than a unit in a tick, so it acts only in some ticks. */
const TRICKLE = 0.0001;

test.each([
  [
    'a drizzle on a world that is full',
    () => scene([16, 16, 16], flood([0, 0, 0], [15, 15, 15]), configure({ rain: 0.3 })),
  ],
  ['a drizzle on a planet that is full', () => oceanScene(32, configure({ rain: 0.3 }))],
  [
    'a trickle into a cave that is full',
    () =>
      scene(
        [16, 16, 16],
        add([0, 0, 0], [15, 7, 15]),
        remove([8, 2, 8]),
        flood([8, 2, 8]),
        place('spring', { kind: 'spring', at: [8, 2, 8], rate: TRICKLE }),
      ),
  ],
  [
    'a trickle into a drain',
    () =>
      scene(
        [16, 16, 16],
        add([0, 0, 0], [15, 7, 15]),
        remove([0, 2, 8]),
        configure({ edges: 'drain' }),
        place('spring', { kind: 'spring', at: [0, 2, 8], rate: TRICKLE }),
      ),
  ],
])('%s lets it sleep', (_, create) => {
  expect(stepToRest(create(), 10 * SECOND)).toBe(true);
});

test('a drizzle begins again where a full world gets room, with the bits of a world that never sleeps', () => {
  const sleeper = scene([16, 16, 16], flood([0, 0, 0], [15, 15, 15]), configure({ rain: 0.3 }));
  const waker = plainTwinOf(sleeper);
  waker.water.maySleep = false;
  for (const world of [sleeper, waker]) {
    world.step(20);
    applyCommand(world, { tool: 'dry' });
    world.step(20);
  }
  expect([hashOf(sleeper), sleeper.ledger.added - sleeper.ledger.taken]).toEqual([
    hashOf(waker),
    6 * 16 * 16,
  ]);
});
