import { applyCommand } from '@spillway/shared/edits/apply';
import { seededRandom } from '@spillway/shared/mix';
import { BODY_HEIGHT, EYE_HEIGHT } from '@spillway/shared/sync/poses/pose';
import { randomCaveWorld, randomPlanet } from '@spillway/shared/testing/random-worlds';
import { evenSandScene } from '@spillway/shared/testing/sand-scenes';
import { add, fineScene, flood, oceanScene, place, remove, scene } from '@spillway/shared/testing/scenes';
import type { Vec3 } from '@spillway/shared/vector';
import { AIR } from '@spillway/shared/voxels/chunk';
import { voxelAt } from '@spillway/shared/voxels/voxels';
import type { Simulation } from '@spillway/shared/world/world';
import { Vector3 } from 'three/webgpu';
import { describe, expect, test } from 'vitest';
import { BODY_RADIUS } from './collision';
import { type Body, createBody, FLOAT_DEPTH, SPEEDS, stepBody, type WaterSample, wetnessOf } from './physics';
import { groundOf, STILL, TestPlayer } from './testing';

const SIZE: Vec3 = [32, 32, 16];
const AHEAD = { forward: 1 };

/** Whether any voxel overlaps a body. This reads the voxels themselves, and not the physics' view of them. */
function isInRock({ voxels, grid, space }: Simulation, { x, height, z, face }: Body): boolean {
  const [low, high] = [height + 1e-4, height + BODY_HEIGHT - 1e-4].map((y) =>
    Math.floor(y / space.thickness),
  );
  return [-1, 1].some((i) =>
    [-1, 1].some((j) => {
      const corner = grid.fold(face, x + i * BODY_RADIUS, z + j * BODY_RADIUS);
      if (!corner || low < 0) return true;
      for (let y = low; y <= high; y++)
        if (voxelAt(voxels, Math.floor(corner.x), y, Math.floor(corner.z)) !== AIR) return true;
      return false;
    }),
  );
}

/** Leaves a body to a current for some seconds. */
function drift(world: Simulation, at: Vec3, water: WaterSample, seconds: number): Body {
  const ground = groundOf(world);
  const body = createBody(ground, at);
  for (let i = 0; i < 120 * seconds; i++)
    stepBody(body, ground, water, { toward: [0, 0], up: 0, slope: 0, runs: false }, () => undefined);
  return body;
}

describe('on land', () => {
  test('a body walks, runs faster, and stops at the edge of the world', () => {
    const player = new TestPlayer(scene(SIZE), [1.5, 0, 8.5]);
    const { body } = player.walker;
    player.play(1, AHEAD);
    expect(body.velocity[0]).toBeCloseTo(SPEEDS.walk, 2);
    player.play(1, { ...AHEAD, runs: true });
    expect(body.velocity[0]).toBeCloseTo(SPEEDS.run, 2);
    player.play(4, { ...AHEAD, runs: true });
    expect(body.x).toBeCloseTo(32 - BODY_RADIUS, 1);
    expect(player.events.filter(({ kind }) => kind === 'step').length).toBeGreaterThan(10);
  });

  test('a key moves the body in the very next frame, and the frame rate does not change its path', () => {
    const ground = groundOf(scene(SIZE));
    const ends = [20, 60, 144].map((rate) => {
      const { walker } = new TestPlayer(scene(SIZE), [1.5, 0, 8.5]);
      for (let frame = 0; frame < rate; frame++) {
        const before = walker.feet.x;
        walker.advance(1 / rate, ground, null, { ...STILL, ...AHEAD }, () => undefined);
        expect(walker.feet.x).toBeGreaterThan(before);
      }
      return walker.feet.x;
    });
    for (const end of ends) expect(end).toBeCloseTo(ends[0], 6);
  });

  test('it steps smoothly up one voxel, jumps onto two, and cannot climb three', () => {
    const world = scene(
      SIZE,
      add([4, 0, 0], [31, 0, 15]),
      add([8, 1, 0], [31, 2, 15]),
      add([12, 3, 0], [31, 5, 15]),
    );
    const player = new TestPlayer(world, [1.5, 0, 8.5]);
    const { body, feet } = player.walker;
    const heights = [0];
    player.play(3, AHEAD, () => heights.push(feet.y));
    expect([body.height, Math.floor(body.x)]).toEqual([1, 7]);
    expect(Math.max(...heights.slice(1).map((y, i) => y - heights[i]))).toBeLessThan(0.35);
    player.play(4, { ...AHEAD, up: 1 });
    player.play(1, AHEAD);
    expect([body.height, Math.floor(body.x)]).toEqual([3, 11]);
  });

  test('it passes a door of one by two voxels that it nearly misses, and not a shut gate', () => {
    const gate = place('Gate', {
      kind: 'gate',
      box: [
        [12, 0, 0],
        [12, 3, 15],
      ],
    });
    const world = scene(SIZE, add([6, 0, 0], [6, 5, 15]), remove([6, 0, 8], [6, 1, 8]), gate);
    const player = new TestPlayer(world, [1.5, 0, 8.1]);
    player.play(4, AHEAD);
    expect(player.walker.body.x).toBeCloseTo(12 - BODY_RADIUS, 1);
  });

  test('it follows a fine bed with no stairs, and stands on sand', () => {
    const player = new TestPlayer(
      fineScene(SIZE, (x) => 2.2 + 0.3 * x),
      [2.5, 4, 8.5],
    );
    const { body } = player.walker;
    player.play(1);
    // The bed is 2.2 in the middle of column 0, and the body rests on its uphill edge.
    player.play(3, AHEAD, () => expect(body.height).toBeCloseTo(2.2 + 0.3 * (body.x + BODY_RADIUS - 0.5), 2));
    expect(body.x).toBeGreaterThan(14);

    const beach = evenSandScene(1.5);
    const onSand = new TestPlayer(beach, [4.5, 10, 4.5]);
    onSand.play(2);
    const firm = new TestPlayer(evenSandScene(0), [4.5, 10, 4.5]);
    firm.play(2);
    expect(onSand.walker.body.height - firm.walker.body.height).toBeCloseTo(1.5, 2);
  });

  test('it falls when the ground is dug away, and gets out of what is built on it by the shortest way', () => {
    const world = scene(SIZE, add([0, 0, 0], [31, 4, 15]));
    const player = new TestPlayer(world, [8.5, 5, 8.5]);
    applyCommand(world, remove([0, 2, 0], [31, 4, 15]));
    player.play(1);
    expect(player.walker.cell).toEqual([8.5, 2, 8.5]);
    expect(player.events.map(({ kind }) => kind)).toEqual(['land']);
    applyCommand(world, add([0, 2, 0], [8, 20, 15]));
    player.play(1);
    expect(player.walker.cell).toEqual([9.5, 2, 8.5]);
    applyCommand(world, add([0, 0, 0], [31, 31, 15]));
    player.play(1);
    expect(player.walker.cell).toEqual([9.5, 32, 8.5]);
  });
});

describe('in water', () => {
  test('wading is slower than walking', () => {
    const player = new TestPlayer(scene(SIZE, flood([0, 0, 0], [31, 0, 15])), [1.5, 0, 8.5]);
    player.play(1, AHEAD);
    expect(wetnessOf(player.walker.body)).toBe('wading');
    expect(player.walker.body.velocity[0]).toBeLessThan(0.6 * SPEEDS.walk);
  });

  test('a body splashes in, floats with its eyes dry, dives to the bed, and climbs out on a bank', () => {
    const world = scene(SIZE, add([12, 0, 0], [31, 6, 15]), flood([0, 0, 0], [11, 5, 15]));
    const player = new TestPlayer(world, [3.5, 12, 8.5]);
    const { body } = player.walker;
    player.play(4);
    expect(player.events.map(({ kind }) => kind)).toEqual(['splash']);
    expect(body.height).toBeCloseTo(6 - FLOAT_DEPTH, 2);
    expect(body.height + EYE_HEIGHT).toBeGreaterThan(6.2);
    player.play(2.5, { up: -1 });
    expect([body.height, wetnessOf(body)]).toEqual([0, 'submerged']);
    player.play(4);
    expect(wetnessOf(body)).toBe('swimming');
    player.play(4, AHEAD);
    expect([body.height, wetnessOf(body)]).toEqual([7, 'dry']);
  });

  test('a shallow stream leaves a body standing, and the same speed at waist depth sweeps it off', () => {
    const [shallow, deep] = [0.25, 1].map((level) =>
      drift(scene(SIZE), [2.5, 0, 8.5], { level, current: [3, 0] }, 3),
    );
    expect([shallow.x, shallow.isSwept]).toEqual([2.5, false]);
    expect(deep.isSwept).toBe(true);
    expect(deep.velocity[0]).toBeCloseTo(3, 2);
  });

  test('a current takes a body round a pier and under a drowned beam', () => {
    const world = scene(SIZE, add([8, 0, 7], [9, 12, 9]), add([16, 4, 0], [18, 12, 15]));
    const body = drift(world, [2.5, 5, 8.5], { level: 6, current: [5, 0] }, 8);
    expect(body.x).toBeGreaterThan(22);
  });

  test('the fastest current takes a body through no wall of one voxel', () => {
    const body = drift(
      scene(SIZE, add([20, 0, 0], [20, 31, 15])),
      [2.5, 5, 8.5],
      { level: 6, current: [500, 0] },
      2,
    );
    expect(body.x).toBeCloseTo(20 - BODY_RADIUS, 0);
  });
});

describe('on a planet', () => {
  test.each([
    ['along an axis', [1, 0, 0]],
    ['over the corners', [1, 0, 1]],
    ['askew', [1, 0, -0.4]],
  ] as const)('a body that walks %s follows a great circle at an even speed', (_, facing) => {
    const world = oceanScene(0);
    const player = new TestPlayer(world, [16, 0, 16], facing);
    const { feet } = player.walker;
    const [start, last] = [feet.clone(), feet.clone()];
    const axis = start
      .clone()
      .cross(new Vector3(...facing))
      .normalize();
    // The planet's layers are a quarter as high as usual, which halves a body and its speed.
    const speed = SPEEDS.run / 2;
    const faces = new Set<number>();
    player.play((2 * Math.PI * start.length()) / speed, { ...AHEAD, runs: true }, () => {
      expect(feet.distanceTo(last)).toBeLessThan((1.5 * speed) / 30);
      expect(Math.abs(feet.dot(axis))).toBeLessThan(2);
      last.copy(feet);
      faces.add(player.walker.body.face);
    });
    expect(faces.size).toBeGreaterThanOrEqual(4);
    expect(feet.distanceTo(start)).toBeLessThan(4);
  });
});

test.each([1, 2, 3, 4])('a body that moves at random is never in rock, and never leaps (seed %i)', (seed) => {
  const world = seed % 2 === 0 ? randomPlanet(seed) : randomCaveWorld(seed);
  const [random, ground] = [seededRandom(seed), groundOf(world)];
  const between = (size: number): number => (2 * random() - 1) * size;
  let distance = 0;
  for (let life = 0; life < 12; life++) {
    const [x, y, z] = world.grid.size.map((size) => random() * size);
    const body = createBody(ground, [x, y, z]);
    for (let turn = 0; turn < 8; turn++) {
      const water =
        random() < 0.5 ? null : ({ level: y + between(6), current: [between(20), between(20)] } as const);
      const controls = {
        toward: [between(1), between(1)],
        up: Math.round(between(1)),
        slope: between(1),
        runs: true,
      } as const;
      for (let i = 0; i < 60; i++) {
        const before = new Vector3(...world.space.toDrawn([body.x, 0, body.z]));
        stepBody(body, ground, water, controls, () => undefined);
        const moved = before.distanceTo(new Vector3(...world.space.toDrawn([body.x, 0, body.z])));
        if (isInRock(world, body) || moved > 0.5)
          expect.fail(`It moved ${moved} to ${JSON.stringify(body)}.`);
        distance += moved;
      }
    }
  }
  expect(distance).toBeGreaterThan(50);
});
