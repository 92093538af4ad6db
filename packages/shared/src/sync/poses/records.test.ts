import fc from 'fast-check';
import { expect, test } from 'vitest';
import { LIMITS } from '../../limits';
import { oceanScene, scene } from '../../testing/scenes';
import { directionOf, lookAlong, type Pose, STANCES } from './pose';
import {
  clampToWorld,
  cursorRecord,
  noPoseRecord,
  packPose,
  parsePose,
  recordsOf,
  relayedPose,
} from './records';

const pack = (pose: Pose) => packPose({ pose, clockMs: 70_000, isResting: true, teleports: 0 });
const between = (min: number, max: number) => fc.double({ min, max, noNaN: true });
const standing = { stance: 'standing', position: [1, 2, 3], heading: 0, pitch: 0 } as const;

test('a body comes back to within 1/32 voxel and a degree, anywhere in the largest planet', () => {
  const poses = fc.record({
    stance: fc.constantFrom(...STANCES),
    position: fc.tuple(between(-128, 3 * LIMITS.planetSide[1]), between(-128, 384), between(-128, 1152)),
    heading: between(-20, 20),
    pitch: between(-Math.PI / 2, Math.PI / 2),
  });
  fc.assert(
    fc.property(poses, fc.nat(LIMITS.players - 1), (pose, seat) => {
      const [record] = recordsOf(relayedPose(pack(pose), seat, 7), () => []);
      expect(record).toMatchObject({
        seat,
        sample: { clockMs: 70_000 - 65_536, isResting: true, teleports: 3 },
      });
      const { stance, position, heading, pitch } = ('sample' in record && record.sample?.pose) as Pose;
      expect(stance).toBe(pose.stance);
      position.forEach((value, axis) =>
        expect(Math.abs(value - pose.position[axis])).toBeLessThanOrEqual(1 / 32),
      );
      expect(Math.cos(heading - pose.heading)).toBeGreaterThan(Math.cos(Math.PI / 180));
      expect(Math.abs(pitch - pose.pitch)).toBeLessThan(Math.PI / 180);
    }),
    { seed: 1 },
  );
});

test('a batch holds records of every kind, and a passenger finds their boat', () => {
  const camera = { ...standing, stance: 'camera', distance: 300.5 } as const;
  const seated = { ...standing, stance: 'seated', aboard: { boat: 'Ковчег'.repeat(6), place: 5 } } as const;
  const lost = { ...seated, aboard: { boat: 'Removed', place: 0 } };
  const batch = Uint8Array.from(
    [
      ...[camera, seated, lost].map((pose, seat) => relayedPose(pack(pose), seat, 0)),
      cursorRecord(3, [0, 0xffffff, 1, 2, 3, 4]),
      noPoseRecord(4),
    ].flatMap((record) => [...record]),
  );
  const records = [...recordsOf(batch, () => ['Boat 1', seated.aboard.boat])];
  expect(records.map((record) => ('cursor' in record ? record.cursor : record.sample?.pose))).toEqual([
    camera,
    seated,
    { ...standing, stance: 'seated' },
    [0, 0xffffff, 1, 2, 3, 4],
    undefined,
  ]);
});

test('a pose may be a margin outside a flat world, but never beside the faces of a planet', () => {
  const [flat, planet] = [scene([16, 16, 16]).grid, oceanScene(1).grid];
  const at = (x: number) => pack({ ...standing, position: [x, 2, 3] });
  expect(parsePose(at(143), flat).pose.position).toEqual([143, 2, 3]);
  expect(() => parsePose(at(144), flat)).toThrow('outside the world, which is 16 × 16 × 16 voxels');
  expect(() => parsePose(at(-0.1), planet)).toThrow('outside the world');
  for (const grid of [flat, planet])
    parsePose(pack({ ...standing, position: clampToWorld(grid, [1e9, -1e9, 1e9]) }), grid);
  expect(() => parsePose(at(1).subarray(0, 11), flat)).toThrow('No pose of kind 0 has 11 bytes');
});

test("a camera at no distance is refused, as a follower's camera divides by that", () => {
  const { grid } = scene([16, 16, 16]);
  const record = pack({ ...standing, stance: 'camera', distance: 0 });
  expect(parsePose(record, grid).pose).toMatchObject({ distance: 1 / 8 });
  expect(() => parsePose(record.fill(0, -2), grid)).toThrow('cannot be at the point that it looks at');
});

test('a heading of a quarter turn looks along x, and a look on a planet survives the round trip', () => {
  const [x, y, z] = directionOf(scene([16, 16, 16]).space, [1, 1, 1], { heading: Math.PI / 2, pitch: 0 });
  expect([x, y, z]).toEqual([1, 0, 0].map((value) => expect.closeTo(value)));
  const { space } = oceanScene(1);
  const direction = directionOf(space, [40, 3, 50], { heading: -2, pitch: 0.5 });
  expect(lookAlong(space, [40, 3, 50], direction)).toEqual({
    heading: expect.closeTo(-2),
    pitch: expect.closeTo(0.5),
  });
});
