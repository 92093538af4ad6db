import type { Drop } from '@spillway/shared/particles/drop';
import { LIFE, PARTICLE_WORDS } from '@spillway/shared/particles/particle';
import { add, scene } from '@spillway/shared/testing/scenes';
import { ONE } from '@spillway/shared/water/units';
import { expect, test } from 'vitest';
import { TRACER_LIFE, TracerRings } from './tracer-rings';

const world = scene([16, 16, 16], add([8, 0, 0], [15, 7, 15]));
const createRings = () => new TracerRings(world, { count: 1024, perSpot: 256 });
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
  const firstDye = rings.rings.dye.first;
  expect(newTracers.map(({ first }) => first - firstDye)).toEqual([-firstDye, 0, 256, 512, 768, 0]);
  expect(tracerCount).toBe(firstDye + 1024);
  expect(rings.advance(TRACER_LIFE.floats).tracerCount).toBe(1024);
  expect([rings.advance(1).tracerCount, rings.isEmpty]).toEqual([0, true]);
});

test('debris starts in its own cell and colour, and wraps round its ring without touching the dye', () => {
  const rings = createRings();
  const { first, count } = rings.rings.debris;
  rings.addDebris(new Array(count - 1).fill([[1, 1, 1], 0]));
  rings.advance(0);
  rings.addDebris([
    [[2, 5, 3], 0x112233],
    [[4, 6, 7], 0x445566],
  ]);
  const placed = rings
    .advance(0)
    .newTracers.map(({ first, words }) => [
      first,
      words.length,
      ...words.subarray(0, 3).map((v) => v / ONE),
      words[7] & 0xffffff,
    ]);
  expect(placed).toEqual([
    [first + count - 1, PARTICLE_WORDS, 2, 5, 3, 0x112233],
    [first, PARTICLE_WORDS, 4, 6, 7, 0x445566],
  ]);
});
