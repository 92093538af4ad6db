import { expect, test } from 'vitest';
import { add, flood, scene, setVelocities } from '../testing/scenes';
import { ONE } from '../water/units';
import { hashOf, type Simulation } from '../world/world';
import { ParticleRing } from './particle';
import { spray } from './spray';

function sprayOf(world: Simulation) {
  const ring = new ParticleRing(4096);
  spray(ring, world.water, 1, 1024, world.water.versions.ofTile.keys());
  const particles = Array.from({ length: ring.count }, (_, i) => ring.words.subarray(i * 8, i * 8 + 8));
  return particles
    .filter((words) => words[3] > 0)
    .map((words) => ({ x: words[0] / ONE, y: words[1] / ONE, vx: words[4] }));
}

test('water that goes over a cliff throws spray from its lip, and the world does not notice', () => {
  const world = scene([16, 16, 16], add([0, 0, 0], [7, 9, 15]), flood([0, 10, 0], [7, 11, 15]));
  world.step(10);
  const before = hashOf(world);
  const particles = sprayOf(world);
  expect(particles.length).toBeGreaterThan(16);
  expect(particles.filter(({ x, y, vx }) => Math.floor(x) !== 8 || y < 10 || y > 12.01 || vx <= 0)).toEqual(
    [],
  );
  expect(hashOf(world)).toBe(before);
});

test('still water throws none', () => {
  const world = scene([16, 16, 16], flood([0, 0, 0], [15, 5, 15]));
  world.step(5);
  expect(sprayOf(world)).toEqual([]);
});

test.each([
  ['a fast level sheet', [], false],
  ['a drowned step', [add([0, 0, 0], [7, 2, 15])], false],
  ['a jump', [flood([8, 0, 0], [15, 4, 15])], true],
])('water at 15 voxels a second throws spray only where it breaks: %s', (_, commands, sprays) => {
  const world = scene([16, 16, 16], ...commands, flood([0, 0, 0], [15, 3, 15]));
  setVelocities(world, (_, axis) => (axis === 0 ? 0.5 : 0));
  expect([...new Set(sprayOf(world).map(({ x }) => Math.round(x)))]).toEqual(sprays ? [8] : []);
});
