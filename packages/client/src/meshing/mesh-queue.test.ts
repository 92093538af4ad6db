import { perform } from '@spillway/shared/edits/apply';
import { hashWords } from '@spillway/shared/mix';
import { add, remove, scene } from '@spillway/shared/testing/scenes';
import type { Vec3 } from '@spillway/shared/vector';
import { openImage, takeImage } from '@spillway/shared/world/image';
import type { Simulation } from '@spillway/shared/world/world';
import { describe, expect, test, vi } from 'vitest';
import { type ChunkMesh, meshChunk } from '@spillway/shared/meshing/greedy';
import { MeshQueue } from './mesh-queue';

const meshNow = (neighbourhoods: Uint8Array[]) => Promise.resolve(neighbourhoods.map(meshChunk));

/** What is on screen: for each chunk that has a mesh, a digest of it. */
function view(world: Simulation, meshAll: (neighbourhoods: Uint8Array[]) => Promise<ChunkMesh[]> = meshNow) {
  const shown = new Map<number, number[]>();
  const queue = new MeshQueue(world.voxels, meshAll, (chunk, mesh) => {
    if (mesh?.indices.length)
      shown.set(
        chunk,
        [mesh.positions, mesh.surfaces, mesh.indices].map((array) => hashWords(array)),
      );
    else shown.delete(chunk);
  });
  world.onVoxelsChanged = (within) => queue.invalidate(within);
  queue.invalidate([[0, 0, 0], world.grid.size]);
  return async () => {
    await vi.waitUntil(() => queue.settled, { interval: 1, timeout: 60_000 });
    return shown;
  };
}

const freshLoad = (world: Simulation) => view(openImage(takeImage(world)).world)();

/** Around the cell, a checkerboard: every neighbour has faces that the cell hides or shades. */
function checkered([x, y, z]: Vec3) {
  const world = scene([35, 34, 33]);
  for (let i = 0; i < 27; i++) {
    const cell: Vec3 = [x + (i % 3) - 1, y + (Math.floor(i / 3) % 3) - 1, z + Math.floor(i / 9) - 1];
    if (i % 2 === 0 && world.grid.contains(...cell)) perform(world, add(cell));
  }
  return world;
}

describe.each<[string, Vec3]>([
  ['the +x face of a chunk', [31, 9, 9]],
  ['the −y face of a chunk', [9, 32, 9]],
  ['the −z face of a chunk', [9, 9, 32]],
  ['an edge of a chunk', [32, 31, 9]],
  ['the high corner of a chunk', [31, 31, 31]],
  ['the low corner of a chunk', [32, 32, 32]],
  ['the near rim of the world', [0, 0, 31]],
  ['the far corner of the world', [34, 33, 32]],
])('a voxel on %s', (_, cell) => {
  test('leaves the meshes of a fresh load when it is added, and when it is removed', async () => {
    const world = checkered(cell);
    const onScreen = view(world);
    const before = new Map(await onScreen());
    perform(world, add(cell));
    expect(await onScreen()).toEqual(await freshLoad(world));
    expect(await onScreen()).not.toEqual(before);
    perform(world, remove(cell));
    expect(await onScreen()).toEqual(before);
  });
});

test('a chunk that is not told of an edit next to it is caught', async () => {
  const world = checkered([31, 31, 31]);
  const onScreen = view(world);
  await onScreen();
  const invalidate = world.onVoxelsChanged!;
  world.onVoxelsChanged = () =>
    invalidate([
      [9, 9, 9],
      [9, 9, 9],
    ]);
  perform(world, add([31, 31, 31]));
  expect(await onScreen()).not.toEqual(await freshLoad(world));
});

test('an edit that comes while its chunk is with the mesher is not lost, even if it empties the chunk', async () => {
  const world = scene([16, 16, 16], add([1, 1, 1]));
  const edits = [add([5, 5, 5]), remove([0, 0, 0], [15, 15, 15])];
  const onScreen = view(world, (neighbourhoods) => {
    for (const edit of edits.splice(0, 1)) perform(world, edit);
    return meshNow(neighbourhoods);
  });
  expect((await onScreen()).size).toBe(0);
  expect(edits).toEqual([]);
});
