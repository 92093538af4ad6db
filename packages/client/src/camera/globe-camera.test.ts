import { coordinatesOf, rayToward } from '@spillway/shared/angles';
import { PerspectiveCamera, Ray, Vector3 } from 'three/webgpu';
import { expect, test } from 'vitest';
import { GlobeCamera } from './globe-camera';

const [RADIUS, GROUND] = [100, 103];

function orbitOver(latitude, longitude) {
  const camera = new PerspectiveCamera(42, 1.5);
  const eye = new GlobeCamera(camera, { radius: RADIUS, ceiling: 120, floorUnder: () => GROUND });
  const repeat = (times, move) => {
    for (let i = 0; i < times; i++) {
      move();
      eye.constrain();
    }
    camera.updateMatrixWorld();
  };
  repeat(1, () => eye.showWholePlanet(new Vector3(...rayToward(latitude, longitude))));
  const tilt = () => camera.position.clone().sub(eye.target).angleTo(eye.target);
  return { camera, eye, repeat, tilt, place: () => coordinatesOf(eye.target.toArray()) };
}

test('from orbit the camera moves along the parallels with north up, and stops at the pole', () => {
  const { camera, eye, repeat, place } = orbitOver(40, 0);
  repeat(20, () => eye.slide(4, 0));
  expect(place()[0]).toBeCloseTo(40);
  expect(place()[1]).toBeGreaterThan(50);
  expect(new Vector3(0, RADIUS, 0).project(camera).x).toBeCloseTo(0);
  repeat(100, () => eye.slide(0, 4));
  expect(place()[0]).toBeGreaterThan(89.9);
});

test('zooming lands on the spot under the pointer and faces the horizon, and zooming out undoes any turn', () => {
  const { camera, eye, repeat, tilt } = orbitOver(10, 0);
  const spot = new Vector3(...rayToward(30, 25)).multiplyScalar(GROUND);
  const toSpot = () => new Ray(camera.position, spot.clone().sub(camera.position).normalize());
  repeat(80, () => eye.zoom(0.9, toSpot()));
  expect(eye.target.distanceTo(spot)).toBeLessThan(1);
  expect(eye.distance).toBeLessThan(3);
  expect(tilt()).toBeGreaterThan(0.9);

  repeat(1, () => eye.turn(2, 0.3));
  repeat(80, () => eye.zoom(1.1));
  expect(tilt()).toBeLessThan(0.01);
  expect(Math.abs(new Vector3(0, RADIUS, 0).project(camera).x)).toBeLessThan(0.001);
});

test('on the ground the camera moves straight over a pole', () => {
  const { eye, repeat, place } = orbitOver(80, 0);
  repeat(40, () => eye.zoom(0.9));
  repeat(20, () => eye.slide(0, (GROUND * Math.PI) / 180));
  expect(place()[0]).toBeCloseTo(80, 1);
  expect(Math.abs(place()[1])).toBeCloseTo(180);
});

test('level flight follows the curve of the planet, and a dive ends on the ground', () => {
  const { camera, eye, repeat } = orbitOver(0, 0);
  repeat(30, () => eye.zoom(0.9));
  eye.flying = true;
  const height = camera.position.length();
  repeat(100, () => eye.thrust(3, 0, 0));
  expect(camera.position.length()).toBeCloseTo(height);
  expect(camera.position.z).toBeLessThan(0);
  repeat(100, () => eye.thrust(0, 0, 3));
  expect(camera.position.length() - GROUND).toSatisfy((over) => over > 0 && over < 1);
});
