import type { CameraPose } from '@spillway/shared/sync/poses/pose';
import { generateWorld } from '@spillway/shared/terrain/generators/terrains';
import type { Vec3 } from '@spillway/shared/vector';
import { PerspectiveCamera, Vector3 } from 'three/webgpu';
import { expect, test } from 'vitest';
import { cameraPoseOf } from './camera-pose';
import { formatViewpoint, parseViewpoint, rigPoseOf } from './viewpoint';

const flat = generateWorld({ terrain: 'empty', size: [32, 16, 32] });
const planet = generateWorld({ terrain: 'ocean', planet: { side: 32 } });

test.each<[string, typeof flat, Vec3, Vec3]>([
  ['a flat world', flat, [10.123, 4, 20.5], [-8, 15, 30]],
  ['a flat world from beside it', flat, [-40, 30, 70], [3, -2, 1]],
  ['a planet', planet, [70.3, 20, 40.8], [9, -7, 12]],
  ['the very edge of a face', planet, [31.999, 20, 12], [20, 3, 5]],
])('a link to %s puts the camera where it was', (_, world, focus, offset) => {
  const target = new Vector3(...world.space.toDrawn(focus));
  const camera = new PerspectiveCamera();
  camera.position.fromArray(offset).add(target);
  camera.up.fromArray(world.space.frameAt(focus)[1]);
  camera.lookAt(target);
  const text = formatViewpoint(cameraPoseOf({ camera, target, focus }, world.space));
  const pose = rigPoseOf(world.space, parseViewpoint(text, world) as CameraPose);
  [camera.position, target, new Vector3(0, 1, 0).applyQuaternion(camera.quaternion)].forEach((point, i) =>
    expect(new Vector3().fromArray(pose, 3 * i).distanceTo(point)).toBeLessThan(0.06),
  );
});

test('a swimmer is linked as standing there, and a link still reads once a program has escaped its commas', () => {
  const text = formatViewpoint({
    stance: 'swimming',
    position: [3.5, 2, 7.25],
    heading: Math.PI / 2,
    pitch: -Math.PI / 4,
  });
  expect(text).toBe('stand=3.5,2,7.25,90,-45');
  expect(parseViewpoint(`${text.replaceAll(',', '%2C')}&from=chat`, flat)).toEqual({
    stance: 'standing',
    position: [3.5, 2, 7.25],
    heading: Math.PI / 2,
    pitch: -Math.PI / 4,
  });
  expect([parseViewpoint('', flat), parseViewpoint('from=chat', flat)]).toEqual([null, null]);
});

test.each([
  'view=',
  'view=1,2,3,4,5',
  'view=1,2,3,4,5,',
  'view=1,2,3,4,5,0',
  'view=1,2,NaN,4,5,6',
  'view=1,2,1e3,4,5,6',
  'view=1,2,99999,4,5,6',
  'view=1,2,3,4,91,6',
  'stand=1,2,3,4,5,6',
  'stand=40,2,3,4,5',
  'stand=%',
])('%s is damaged', (text) => expect(parseViewpoint(text, flat)).toBe('damaged'));

test.each(['view=-1,20,3,0,0,9', 'view=1,-4000,3,0,0,9'])('%s is nowhere on a planet', (text) =>
  expect(parseViewpoint(text, planet)).toBe('damaged'),
);
