import { describe, expect, test } from 'vitest';
import type { Command } from '../edits/command';
import { seededRandom } from '../mix';
import { add, flood, scene } from '../testing/scenes';
import type { Vec3 } from '../vector';
import { ONE } from '../water/units';
import { moveParticles } from './motion';
import { Occupancy, occupancyOf } from './occupancy';
import { COLLISION_MODES, type CollisionMode, ParticleRing, traitsOf } from './particle';

/** Units here are voxels and ticks. */
function stage(count: number, ...commands: Command[]) {
  const world = scene([32, 32, 32], ...commands);
  const occupancy = new Occupancy(world.grid);
  occupancy.setChunk(0, occupancyOf(world.voxels.chunk(0)));
  const ring = new ParticleRing(count);
  const fixed = ([x, y, z]: readonly number[]): Vec3 => [x * ONE, y * ONE, z * ONE];
  return {
    spawn: (mode: CollisionMode, position: number[], velocity: number[], bounce = 0) =>
      ring.spawn(fixed(position), fixed(velocity), 100, traitsOf(0, mode, bounce, 'grit')),
    run(ticks: number) {
      for (let i = 0; i < ticks; i++) moveParticles(ring.words, occupancy, world.water);
      return Array.from({ length: count }, (_, i) => {
        const [x, y, z, life, vx, vy, vz] = [...ring.words.subarray(i * 8, i * 8 + 7)].map(
          (word) => word / ONE,
        );
        return { x, y, z, vx, vy, vz, life: life * ONE };
      });
    },
  };
}

const WALL = add([16, 0, 0], [16, 31, 31]);

test('a free particle falls by g·t² / 2', () => {
  const { spawn, run } = stage(1);
  spawn('stop', [5, 30, 5], [0.25, 0, 0]);
  const [{ x, y, life }] = run(60);
  expect([x, life]).toEqual([20, 40]);
  expect(Math.abs((30 - y) / ((9.81 * 2 * 2) / 2) - 1)).toBeLessThan(0.02);
});

describe('which way a particle still moves, after it hits', () => {
  const axesMoving = (mode: CollisionMode, position: number[], velocity: number[]) => {
    const { spawn, run } = stage(1, WALL);
    spawn(mode, position, velocity);
    const [{ vx, vy, vz }] = run(1);
    return [vx, vy, vz].map((speed, axis) => (speed === 0 ? '' : 'xyz'[axis])).join('');
  };

  test.each([
    ['stop', ''],
    ['slide', 'xz'],
    ['follow', 'xz'],
  ] as const)('a floor, in mode %s: "%s"', (mode, axes) => {
    expect(axesMoving(mode, [5, 0.1, 5], [0.5, -0.5, 0.5])).toBe(axes);
  });

  test.each([
    ['stop', ''],
    ['slide', 'y'],
    ['follow', 'yz'],
  ] as const)('a wall, in mode %s: "%s"', (mode, axes) => {
    expect(axesMoving(mode, [15.9, 20, 5], [0.5, -0.5, 0.5])).toBe(axes);
  });
});

test('a stopped particle then drops straight down', () => {
  const { spawn, run } = stage(1, WALL);
  spawn('stop', [15.5, 20, 5], [1, 0, 1]);
  const [[hit], [later]] = [run(1), run(30)];
  expect([later.x, later.z]).toEqual([hit.x, hit.z]);
  expect(later.y).toBeLessThan(hit.y - 4);
});

test('a bounce sends back a fraction of the speed', () => {
  const { spawn, run } = stage(1, WALL);
  spawn('follow', [15.9, 20, 5], [1, 0, 0], 0.25);
  expect(run(1)[0].vx).toBe(-0.25);
});

describe.each(COLLISION_MODES)('at top speed in mode %s', (mode) => {
  function throughWall(...commands: Command[]) {
    const random = seededRandom(1);
    const { spawn, run } = stage(2000, ...commands);
    for (let i = 0; i < 2000; i++) {
      spawn(
        mode,
        [10 + random() * 6, random() * 8, random() * 32],
        [99, random() * 5 - 4, random() * 8 - 4],
        random(),
      );
    }
    const particles = run(5);
    expect(particles.filter(({ life }) => life === 0)).toHaveLength(0);
    return particles.filter(({ x }) => x >= 16).length;
  }

  test('nothing passes a wall one voxel thick', () => expect(throughWall(WALL)).toBe(0));
  test('most pass where there is no wall', () => expect(throughWall()).toBeGreaterThan(1000));
});

test('a particle dies when it is buried, sinks in water or is outside the world', () => {
  const { spawn, run } = stage(4, add([1, 1, 1]), flood([9, 0, 9], [9, 3, 9]));
  for (const position of [
    [1.5, 1.5, 1.5],
    [9.5, 3.5, 9.5],
    [-1, 5, 5],
    [9.5, 4.5, 9.5],
  ])
    spawn('slide', position, [0, -0.1, 0]);
  expect(run(1).map(({ life }) => life)).toEqual([0, 0, 0, 99]);
});
