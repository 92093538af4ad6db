import { add, configure, flood, place, scene } from '@spillway/shared/testing/scenes';
import type { Simulation } from '@spillway/shared/world/world';
import { expect, test } from 'vitest';
import { measureDissipation, SQUARE_WORDS } from './dissipation';

/** Measures a world of one tile. */
function lossOf({ water }: Simulation): { power: number; breaking: number; loudest: number[] } {
  const words = [...measureDissipation(water, Int32Array.of(0))];
  const squares = words.flatMap((_, at) => (at % SQUARE_WORDS ? [] : [words.slice(at, at + SQUARE_WORDS)]));
  const [power, breaking] = [0, 1].map((word) => squares.reduce((sum, square) => sum + square[word], 0));
  return { power, breaking, loudest: squares.sort((a, b) => b[0] - a[0])[0].slice(2) };
}

test.each([
  [2, 6],
  [8, 12],
])('%d voxels a second that fall %d voxels lose g Q h, at the foot of the fall', (rate, height) => {
  const walls = [add([0, 0, 0], [31, 23, 9]), add([0, 0, 14], [31, 23, 15]), add([0, 0, 0], [0, 23, 15])];
  const spring = place('spring', { kind: 'spring', at: [2, height, 11], rate });
  const ledge = add([0, 0, 0], [18, height - 1, 15]);
  const world = scene([32, 24, 16], ...walls, ledge, spring, configure({ edges: 'drain' }));
  world.step(1200);
  const { power, breaking, loudest } = lossOf(world);
  expect(power / (9.81 * rate * height)).toBeCloseTo(1, 0.7);
  expect(breaking).toBeLessThan(power / 10);
  [19.5, 0, 12].forEach((expected, axis) => expect(Math.abs(loudest[axis] - expected)).toBeLessThan(1));
});

test('a still lake loses nothing, a low wave next to nothing, and a bore much, by breaking', () => {
  const after = (depth: number, heap: number): ReturnType<typeof lossOf> => {
    const world = scene(
      [32, 24, 16],
      flood([0, 0, 0], [31, depth - 1, 15]),
      flood([0, 0, 0], [9, heap - 1, 15]),
    );
    world.step(30);
    return lossOf(world);
  };
  expect(after(4, 4).power).toBe(0);
  const [wave, bore] = [after(12, 13), after(1, 8)];
  expect(bore.power).toBeGreaterThan(50 * wave.power);
  expect(bore.breaking).toBeGreaterThan(0.8 * bore.power);
});
