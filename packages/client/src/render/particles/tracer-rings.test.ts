import type { Drop } from '@spillway/shared/particles/drop';
import { LIFE, PARTICLE_WORDS } from '@spillway/shared/particles/particle';
import { add, scene } from '@spillway/shared/testing/scenes';
import { ONE } from '@spillway/shared/water/units';
import { expect, test } from 'vitest';
import { MAX_FLOATS, TRACER_LIFE, TracerRings } from './tracer-rings';

const world = scene([16, 16, 16], add([8, 0, 0], [15, 7, 15]));
const createRings = () => new TracerRings(world.basins, { count: 1024, perSpot: 256 });
const dropAt = (kind: Drop[0], x: number, z: number): Drop => [kind, 0xff0000, 2, [[8 * x, 16, 8 * z]]];

function livingIn(words: Int32Array): number[][] {
  const all = Array.from({ length: words.length / PARTICLE_WORDS }, (_, i) =>
    words.subarray(i * PARTICLE_WORDS),
  );
  return all.filter((tracer) => tracer[LIFE] > 0).map(([x, , z]) => [x / ONE, z / ONE]);
}

test('dye is scattered within its radius, but not into a bank or off the world', () => {
  const rings = createRings();
  for (const [x, z] of [
    [4, 8],
    [8, 0],
    [400, 8],
  ])
    rings.add(dropAt('dye', x, z));
  const [open, cornered, outside] = rings.advance(0).newTracers.map(({ words }) => livingIn(words));
  expect(open.filter(([x, z]) => Math.hypot(x - 4, z - 8) <= 2)).toHaveLength(256);
  expect(cornered.length).toBeGreaterThan(30);
  expect(cornered.filter(([x, z]) => x >= 8 || z < 0)).toEqual([]);
  expect(outside).toEqual([]);
});

test('new dye replaces the oldest dye and never a float, and dead tracers cost nothing', () => {
  const rings = createRings();
  rings.add(dropAt('floats', 4, 8));
  for (let i = 0; i < 5; i++) rings.add(dropAt('dye', 4, 8));
  const { tracerCount, newTracers } = rings.advance(TRACER_LIFE.dye);
  expect(newTracers.map(({ first }) => first - MAX_FLOATS)).toEqual([-MAX_FLOATS, 0, 256, 512, 768, 0]);
  expect(tracerCount).toBe(MAX_FLOATS + 1024);
  expect(rings.advance(TRACER_LIFE.floats).tracerCount).toBe(1024);
  expect([rings.advance(1).tracerCount, rings.isEmpty]).toEqual([0, true]);
});
