import { applyCommand } from '@spillway/shared/edits/apply';
import { runToEnd } from '@spillway/shared/task';
import { evenSandScene } from '@spillway/shared/testing/sand-scenes';
import { add } from '@spillway/shared/testing/scenes';
import { BufferAttribute, BufferGeometry, Mesh, PerspectiveCamera } from 'three/webgpu';
import { afterEach, expect, test, vi } from 'vitest';
import { FrameBudget } from '../frame-budget';
import { buildSandMesh, hashFirmGround } from '../sand/sand-geometry';
import { ViewFrustum } from '../view-frustum';
import { PatchMeshes } from './patch-meshes';
import { patchesOf } from './water-patches';

class Layer extends PatchMeshes {
  dependsOn = () => true;
  hashOf = (patch) => hashFirmGround(this.world, patch);

  createMesh = (geometry) => new Mesh(geometry);

  *createGeometry(patch) {
    const { positions } = yield* buildSandMesh(this.world, patch);
    return new BufferGeometry().setAttribute('position', new BufferAttribute(positions, 3));
  }
}

afterEach(() => vi.restoreAllMocks());

test('a patch is built over several frames, stays on screen meanwhile, and ends with every edit', () => {
  // Each reading of the clock takes a millisecond.
  let nowMs = 0;
  vi.spyOn(performance, 'now').mockImplementation(() => nowMs++);
  const world = evenSandScene(1);
  const layer = new Layer(world, patchesOf(world));
  const [camera, frustum] = [new PerspectiveCamera(60, 1, 1, 1000), new ViewFrustum(null)];
  camera.position.set(16, 50, 16);
  camera.lookAt(16, 0, 16);
  camera.updateMatrixWorld();
  frustum.follow(camera, 600);
  const budget = new FrameBudget();
  const drawFrame = () => (budget.renew(16, false), layer.update(frustum, new Set([0]), budget));
  const shown = () => layer.group.children.filter(({ visible }) => visible);
  do drawFrame();
  while (!layer.settled);
  const [mesh] = shown();
  const first = mesh.geometry;

  applyCommand(world, add([10, 2, 20], [12, 4, 22]));
  for (let frame = 0; frame < 4; frame++)
    expect([drawFrame(), shown().map(({ geometry }) => geometry.id)]).toEqual([false, [first.id]]);
  // These rows have been built already.
  applyCommand(world, add([20, 2, 1], [22, 4, 2]));
  do expect((drawFrame(), shown())).toHaveLength(1);
  while (!layer.settled);

  const { positions } = runToEnd(buildSandMesh(world, { x: 0, z: 0, endX: 32, endZ: 32, stride: 1 }));
  expect(shown()[0]).toBe(mesh);
  expect(mesh.geometry.attributes.position.array).toEqual(positions);
});
