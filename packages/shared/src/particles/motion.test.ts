import { describe, expect, test } from 'vitest';
import type { Command } from '../edits/command';
import { seededRandom } from '../mix';
import { putSand, sandScene } from '../testing/sand-scenes';
import { add, flood, scene } from '../testing/scenes';
import type { Vec3 } from '../vector';
import { ONE } from '../water/units';
import type { Simulation } from '../world/world';
import { moveParticles } from './motion';
import { Occupancy, occupancyOf } from './occupancy';
import { COLLISION_MODES, type CollisionMode, ParticleRing, traitsOf } from './particle';

/** Units here are voxels and ticks. */
function stage(count: number, ...commands: Command[]) {
  return stageIn(scene([32, 32, 32], ...commands), count);
}

function stageIn(world: Simulation, count: number) {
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

describe.each(['ground', 'sand'])('on a bed of fine %s', (layer) => {
  const bedOf = (heightAt: (x: number) => number) => sandScene([32, 32, 32], { [layer]: heightAt });

  test.each(COLLISION_MODES)('a particle in mode %s comes to lie at its height', (mode) => {
    const { spawn, run } = stageIn(
      bedOf(() => 3.75),
      1,
    );
    spawn(mode, [5, 9, 5], [0, -0.5, 0]);
    expect(run(40)[0]).toMatchObject({ y: 3.75, vy: 0, life: 60 });
  });

  test('a particle slides up a slope', () => {
    const { spawn, run } = stageIn(
      bedOf((x) => 3 + x / 32),
      1,
    );
    spawn('slide', [2.5, 3.1, 5], [0.5, 0, 0]);
    expect(run(40)[0]).toMatchObject({ x: 22.5, y: 3 + 22 / 32, vx: 0.5 });
  });
});

test('a particle bounces off a wall of sand, dies deep inside it, and lands on sand over a cave', () => {
  const world = scene([32, 32, 32], add([20, 4, 5]));
  putSand(world, [10, 0, 5], 9);
  putSand(world, [20, 5, 5], 2.5);
  const { spawn, run } = stageIn(world, 3);
  spawn('slide', [9.75, 6, 5.5], [0.5, 0, 0], 0.5);
  spawn('slide', [10.5, 2, 5.5], [0, 0, 0]);
  spawn('slide', [20.5, 7.75, 5.5], [0, -0.5, 0]);
  expect(run(1)).toMatchObject([{ x: 9.75, vx: -0.25, life: 99 }, { life: 0 }, { y: 7.5, life: 99 }]);
});
