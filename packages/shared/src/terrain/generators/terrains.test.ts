import { describe, expect, test } from 'vitest';
import { imbalance } from '../../testing/scenes';
import { GROUND_KINDS, STRENGTHS } from '../../voxels/ground-kinds';
import { groundKindOf } from '../../voxels/palette';
import { kindOf } from '../../water/slots';
import { hashOf } from '../../world/world';
import { TERRAIN_NAMES } from './catalog';
import { generateWorld } from './terrains';

test.each(['valley', 'earth-dam', 'beach', 'stream-table', 'catchment', 'island', 'canal', 'caves'])(
  'a seed always gives the same %s, and another seed another',
  (terrain) => {
    const [a, b, other] = [1, 1, 2].map((seed) =>
      hashOf(generateWorld({ terrain, size: [48, 32, 48], seed })),
    );
    expect(a).toBe(b);
    expect(other).not.toBe(a);
  },
);

describe.each(TERRAIN_NAMES.filter((name) => name !== 'planet' && name !== 'ocean'))('%s', (terrain) => {
  test.each([
    [16, 16, 16],
    [17, 256, 33],
    [1024, 16, 16],
    [16, 19, 301],
  ])('at %i × %i × %i keeps its water', (...size) => {
    const world = generateWorld({ terrain, size, seed: -3 });
    world.step(5);
    expect(imbalance(world)).toBe(0);
  });
});

test.each([
  [{ size: [1400, 32, 32] }, /size.0: a world is 16 to 1024 voxels wide/],
  [{ size: [32, 15, 32] }, /16 to 256 voxels high/],
  [{ size: [32, 32, 32.5] }, /16 to 1024 voxels deep/],
  [{ terrain: 'moon' }, /terrain.*valley/],
  [{ sead: 1 }, /sead/],
])('the options %j are refused by name', (options, reason) => {
  expect(() => generateWorld(options)).toThrow(reason);
});

test('the valley has grass, sand, rock and paving under its water, and nothing that is wood or leaves', () => {
  const { basins, grid, palette } = generateWorld({ size: [96, 48, 96] });
  const felt = new Set(
    [...basins.shape.subarray(0, grid.columnCount)].map((span) => GROUND_KINDS[kindOf(span)]),
  );
  const expected = new Set(['plain', 'grass', 'sand', 'rock', 'paving']);
  expect([felt, new Set(palette.entries.map(groundKindOf))]).toEqual([expected, expected]);
});

test.each(['valley', 'island', 'canal', 'caves', 'fountains', 'sandbox'])(
  '%s has nothing that a flood can break',
  (terrain) => {
    const { palette } = generateWorld({ terrain, size: [64, 48, 64] });
    expect(palette.entries.filter((entry) => groundKindOf(entry) in STRENGTHS)).toEqual([]);
  },
);
