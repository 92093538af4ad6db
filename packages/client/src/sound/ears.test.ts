import { oceanScene } from '@spillway/shared/testing/scenes';
import type { Vec3 } from '@spillway/shared/vector';
import { FLAT_SPACE, type Space } from '@spillway/shared/world/space';
import { PerspectiveCamera, Vector3 } from 'three/webgpu';
import { expect, test } from 'vitest';
import { Ears, type EarsRig } from './ears';
import { hearEvent, type Placement } from './hearing';

function rigAt(eye: Vec3, target: Vec3, space: Space = FLAT_SPACE): EarsRig {
  const camera = new PerspectiveCamera();
  camera.position.fromArray(eye);
  camera.lookAt(...target);
  return { camera, target: new Vector3(...target), space, pixelSize: 0.1 };
}

const heard = (ears: Ears, at: Vec3): Placement => hearEvent(ears, ears.locate(at) as Vec3);

test('what is on the right of the picture is heard on the right, and an orbit listens nearer its target', () => {
  const rig = rigAt([100, 10, 0], [0, 10, 0]);
  const [orbit, body] = [new Ears(rig, 'orbit', 600), new Ears(rig, 'firstPerson', 600)];
  expect(heard(orbit, [0, 10, -30]).pan).toBeGreaterThan(0.5);
  expect(heard(orbit, [0, 10, 0]).gain).toBeGreaterThan(1.5 * heard(body, [0, 10, 0]).gain);
  expect(heard(body, [110, 10, 0]).cutoffHertz).toBeLessThan(0.6 * heard(body, [90, 10, 0]).cutoffHertz);
});

test('on the map, heights do not count, and zooming in is louder', () => {
  const rig = rigAt([50, 1000, 50.001], [50, 0, 50]);
  const [near, far] = [0.02, 0.5].map((pixelSize) => new Ears({ ...rig, pixelSize }, 'map', 600));
  expect(heard(near, [40, 90, 50])).toEqual(heard(near, [40, 0, 50]));
  expect(heard(near, [40, 0, 50]).pan).toBeLessThan(-0.5);
  expect(heard(near, [50, 0, 50]).gain).toBeGreaterThan(3 * heard(far, [50, 0, 50]).gain);
});

test('the far side of a planet is not heard', () => {
  const { space, grid } = oceanScene(4);
  const radius = grid.globe?.radius ?? 0;
  const ears = new Ears(rigAt([0, 0, 4 * radius], [0, 0, radius], space), 'orbit', 600);
  expect(ears.locate(space.fromDrawn([0, 0, radius]))?.[2]).toBeCloseTo(radius);
  expect(ears.locate(space.fromDrawn([0, 0, -radius]))).toBeNull();
});
