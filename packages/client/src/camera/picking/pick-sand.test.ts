import { seededRandom } from '@spillway/shared/mix';
import { SandSurface } from '@spillway/shared/sand/surface';
import { putSand, sandScene } from '@spillway/shared/testing/sand-scenes';
import { add, oceanScene, scene } from '@spillway/shared/testing/scenes';
import { Ray, Vector3 } from 'three/webgpu';
import { expect, test } from 'vitest';
import { pick } from './pick';
import { pickOnGlobe, pickThroughSea } from './pick-planet';
import { pickSand } from './pick-sand';
import { hasLineOfSight } from './sightline';

function rayBetween({ space }, from, to) {
  const [origin, goal] = [from, to].map((point) => new Vector3(...space.toDrawn(point)));
  return new Ray(origin, goal.sub(origin).normalize());
}

function aim(world, from, to, sand = SandSurface.of(world)) {
  const { voxels, space } = world;
  const ray = rayBetween(world, from, to);
  return pickSand(sand, space, ray, space.radiusAt ? pickOnGlobe(voxels, space, ray) : pick(voxels, ray));
}

test('a ray meets a slope of sand on its plane, and names the height of that column', () => {
  const world = sandScene([48, 32, 40], { ground: () => 2, sand: (x, z) => 0.3 + 0.4 * x + 0.1 * z });
  const random = seededRandom(1);
  for (let i = 0; i < 100; i++) {
    const [x, z] = [1 + 46 * random(), 1 + 38 * random()];
    const goal = [x, 2.3 + 0.4 * (x - 0.5) + 0.1 * (z - 0.5), z];
    const hit = aim(world, [100 * random() - 60, 90, 100 * random() - 30], goal);
    expect(hit.point.distanceTo(new Vector3(...goal))).toBeLessThan(0.002);
    expect(hit.sand).toBeCloseTo(2.3 + 0.4 * hit.air[0] + 0.1 * hit.air[2], 3);
    expect(hit.air[1]).toBe(Math.floor(hit.sand));
  }
});

test('a film of sand is found, and bare ground beside it is not sand', () => {
  const world = sandScene([16, 16, 16], { ground: () => 2, sand: (x) => (x < 8 ? 0.01 : 0) });
  expect(aim(world, [0, 9, 0], [4.5, 2, 4.5]).sand).toBeCloseTo(2.01, 3);
  expect(aim(world, [0, 9, 0], [12.5, 2, 4.5])).not.toHaveProperty('sand');
});

test('a tower of sand is hit against the sky and hides what is behind it, but not from inside', () => {
  const world = sandScene([32, 16, 16], { ground: () => 1, sand: (x) => (x === 10 || x === 20 ? 9 : 0) });
  expect(aim(world, [-30, 4, 8.5], [10, 6, 8.5]).point.x).toBeCloseTo(10, 3);
  expect(aim(world, [10.5, 5, 8.5], [20, 5, 8.5]).air[0]).toBe(20);
  const { voxels, palette, space } = world;
  const sees = (y) =>
    hasLineOfSight(
      voxels,
      palette,
      space,
      new Vector3(2, y, 8),
      new Vector3(15, y, 8),
      SandSurface.of(world),
    );
  expect([sees(5), sees(11)]).toEqual([false, true]);
});

test('sand under a bridge is hit from the side, and from above only through a cut', () => {
  const world = scene([16, 16, 16], add([0, 0, 0], [15, 0, 15]), add([4, 6, 4], [8, 6, 8]));
  putSand(world, [6, 1, 6], 2.5);
  const down = [
    [6.5, 30, 6.5],
    [6.5, 0, 6.5],
  ];
  expect(aim(world, ...down)).toMatchObject({ cell: [6, 6, 6] });
  expect(aim(world, [-9, 4, 6.5], [6.5, 2, 6.5]).sand).toBe(3.5);
  const ray = rayBetween(world, ...down);
  const ground = { cell: [6, 0, 6], air: [6, 1, 6], normal: [0, 1, 0], point: new Vector3(6.5, 1, 6.5) };
  const cutAt = (height) => pickSand(SandSurface.of(world, height), world.space, ray, ground).sand;
  expect([cutAt(5), cutAt(2), cutAt(1)]).toEqual([3.5, 2, undefined]);
});

test('frozen sand does not show what is added later', () => {
  const world = sandScene([16, 16, 16], { sand: (x) => (x === 0 ? 1 : 0) });
  const frozen = SandSurface.of(world).freeze();
  putSand(world, [5, 0, 5], 3);
  const heights = [frozen, undefined].map((sand) => aim(world, [5.5, 30, 5.5], [5.5, 0, 5.5], sand).sand);
  expect(heights).toEqual([undefined, 3]);
});

test('on a planet a ray meets sand on any face, and the sand under a deep sea', () => {
  const world = oceanScene(0, add([0, 0, 0], [95, 3, 63]));
  for (let x = 0; x < 96; x++) for (let z = 0; z < 64; z++) putSand(world, [x, 4, z], 3.5);
  const { voxels, space } = world;
  const random = seededRandom(2);
  for (let i = 0; i < 40; i++) {
    const [x, z] = [96, 64].map((length) => Math.floor(random() * length));
    const rayTo = (y) => {
      const goal = new Vector3(...space.toDrawn([x + 0.5, y, z + 0.5]));
      const origin = new Vector3(random(), random(), random()).setLength(25).addScaledVector(goal, 3);
      return new Ray(origin, goal.sub(origin).normalize());
    };
    const [dry, wet] = [rayTo(7.5), rayTo(20)];
    for (const hit of [
      pickSand(SandSurface.of(world), space, dry, pickOnGlobe(voxels, space, dry)),
      pickSand(SandSurface.of(world), space, wet, pickThroughSea(voxels, space, wet, 20)),
    ])
      expect(hit).toMatchObject({ air: [x, 7, z], sand: 7.5 });
  }
});
