import { applyCommand } from '@spillway/shared/edits/apply';
import { hashWords, mix } from '@spillway/shared/mix';
import { add, fineScene, remove, scene } from '@spillway/shared/testing/scenes';
import type { Vec3 } from '@spillway/shared/vector';
import { openImage, takeImage } from '@spillway/shared/world/image';
import type { Simulation } from '@spillway/shared/world/world';
import { Group, Material, type Mesh } from 'three/webgpu';
import { describe, expect, test, vi } from 'vitest';
import { TerrainBlocks } from '../terrain/terrain-blocks';
import { BlockMesher, type BlockRevision, type MeshRequest } from './block-mesher';
import { blocksOf } from './blocks';
import { MeshQueue } from './mesh-queue';

const NO_GLASS = new Uint8Array(256);

/** Returns a digest of the quads that are drawn, whatever their order. */
function digestOf({ geometry: { attributes, drawRange } }: Mesh): number {
  const [points, surfaces] = [attributes.position, attributes.surface].map(
    ({ array }) => new Int32Array(array.buffer, array.byteOffset, (4 * drawRange.count) / 6),
  );
  let digest = 0;
  for (let at = 0; at < points.length; at += 4) {
    const words = [...points.subarray(at, at + 4), ...surfaces.subarray(at, at + 4)];
    if (words.some(Boolean)) digest += hashWords(words);
  }
  return digest;
}

/**
 * Returns a function that gives what is on screen: a digest for each block that has a mesh, by its x. `onBatch` is
 * called for each batch.
 */
function view(world: Simulation, onBatch: (requests: MeshRequest[]) => void = () => {}) {
  const [group, errors, mesher] = [new Group(), [] as unknown[], new BlockMesher()];
  const blocks = new TerrainBlocks(group, world, {
    solid: new Material(),
    bed: new Material(),
    glass: new Material(),
  });
  const meshAll = async (requests: MeshRequest[]): Promise<BlockRevision[]> => {
    await Promise.resolve(onBatch(requests));
    return requests.map((request) => mesher.mesh(request, NO_GLASS, 'all'));
  };
  const queue = new MeshQueue(world.voxels, blocksOf(world.grid), meshAll, {
    show: (block, revision) => blocks.revise(block, revision),
    fail: (error) => errors.push(error),
  });
  world.onVoxelsChanged = (within) => queue.invalidate(within);
  queue.invalidate([[0, 0, 0], world.grid.size]);
  const onScreen = async () => {
    await vi.waitUntil(() => queue.settled, { interval: 1, timeout: 60_000 });
    const digests = new Map<number, number>();
    for (const mesh of group.children)
      digests.set(mesh.position.x, (digests.get(mesh.position.x) ?? 0) + digestOf(mesh as Mesh));
    return digests;
  };
  return Object.assign(onScreen, { queue, errors, group });
}

const freshLoad = (world: Simulation) => view(openImage(takeImage(world)).world)();

/** Around the cell, a checkerboard: every neighbour has faces that the cell hides or shades. */
function checkered([x, y, z]: Vec3) {
  const world = scene([35, 34, 33]);
  for (let i = 0; i < 27; i++) {
    const cell: Vec3 = [x + (i % 3) - 1, y + (Math.floor(i / 3) % 3) - 1, z + Math.floor(i / 9) - 1];
    if (i % 2 === 0 && world.grid.contains(...cell)) applyCommand(world, add(cell));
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
    applyCommand(world, add(cell));
    expect(await onScreen()).toEqual(await freshLoad(world));
    expect(await onScreen()).not.toEqual(before);
    applyCommand(world, remove(cell));
    expect(await onScreen()).toEqual(before);
  });
});

test.each([
  ['two columns from the next tile', remove([30, 0, 9], [30, 39, 9])],
  ['in the chunk over its trimmed voxels', add([33, 32, 9], [33, 39, 9])],
  ['that takes all of it from a tile', remove([30, 20, 0], [39, 39, 15])],
])('an edit of a fine bed %s leaves the meshes of a fresh load, and so does its undo', async (_, edit) => {
  const world = fineScene([40, 40, 16], (x, z) => 32.1 + ((x + z) % 3) * 1.3 - (z % 2) * 2.5);
  const onScreen = view(world);
  const before = await onScreen();
  applyCommand(world, edit);
  expect(await onScreen()).toEqual(await freshLoad(world));
  expect(await onScreen()).not.toEqual(before);
  applyCommand(world, { tool: 'undo' });
  expect(await onScreen()).toEqual(before);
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
  applyCommand(world, add([31, 31, 31]));
  expect(await onScreen()).not.toEqual(await freshLoad(world));
});

test('an edit that comes while its chunk is with the mesher is not lost, even if it empties the chunk', async () => {
  const world = scene([16, 16, 16], add([1, 1, 1]));
  const edits = [add([5, 5, 5]), remove([0, 0, 0], [15, 15, 15])];
  const onScreen = view(world, () => {
    for (const edit of edits.splice(0, 1)) applyCommand(world, edit);
  });
  expect((await onScreen()).size).toBe(0);
  expect(edits).toEqual([]);
});

/** Three blocks in a row, each with more chunks to mesh than a batch takes. */
const strip = () => scene([384, 40, 128], add([0, 20, 0], [383, 33, 127]));

test('blocks are meshed by rank, but an edit goes first', async () => {
  const [world, blocks] = [strip(), [] as number[][]];
  const onScreen = view(world, (requests) => {
    if (blocks.push(requests.map(({ block }) => block)) === 2) applyCommand(world, add([200, 36, 9]));
  });
  onScreen.queue.review(({ box }) => ({ scale: 1, rank: -box[0][0] }));
  await onScreen();
  expect(blocks).toEqual([[2], [1], [1, 0]]);
});

test('a block follows the scale that is asked for, there and back, with the edits between', async () => {
  const world = strip();
  const onScreen = view(world);
  await onScreen();
  onScreen.queue.review(({ box }) => ({ scale: box[0][0] === 128 ? 4 : 1, rank: 0 }));
  applyCommand(world, add([128, 34, 9]));
  const [mixed, fine] = [await onScreen(), await freshLoad(world)];
  expect([0, 128, 256].map((x) => mixed.get(x) === fine.get(x))).toEqual([true, false, true]);
  onScreen.queue.review(() => ({ scale: 1, rank: 0 }));
  expect(await onScreen()).toEqual(fine);
});

test('a mesher that fails is reported, the rest goes on, and the next edit makes up for what was lost', async () => {
  const [world, failures] = [strip(), [new Error('Out of memory')]];
  const onScreen = view(world, () => {
    for (const failure of failures.splice(0)) throw failure;
  });
  expect([...(await onScreen()).keys()]).toEqual([128, 256]);
  expect(onScreen.errors).toHaveLength(1);
  applyCommand(world, add([9, 36, 9]));
  expect(await onScreen()).toEqual(await freshLoad(world));
});

test('a buried chunk is not sent to the mesher until something is dug beside it', async () => {
  const [world, sent] = [scene([96, 96, 96], add([0, 0, 0], [95, 95, 95])), new Set<number>()];
  const onScreen = view(world, ([{ chunks }]) =>
    chunks.forEach(([origin, voxels]) => voxels && sent.add(origin)),
  );
  await onScreen();
  expect(sent.size).toBe(26);
  applyCommand(world, remove([31, 40, 40]));
  await onScreen();
  expect(sent.size).toBe(27);
});

test('edits that grow, shrink and empty chunks leave the meshes of a fresh load, and seldom a new buffer', async () => {
  const world = scene([96, 40, 64], add([0, 0, 0], [95, 9, 63]));
  const onScreen = view(world);
  await onScreen();
  const buffers = new Set<unknown>();
  for (let i = 0; i < 60; i++) {
    const shape = { sphere: [mix(i) % 96, 8 + (mix(i + 99) % 30), mix(i + 199) % 64] as Vec3, radius: 7 };
    applyCommand(
      world,
      i % 20 === 19 ? remove([0, 10, 0], [95, 39, 63]) : { tool: 'add', shape, color: '#808080' },
    );
    const shown = await onScreen();
    if (i % 10 === 9) expect(shown).toEqual(await freshLoad(world));
    buffers.add(onScreen.group.children[0]);
  }
  expect(buffers.size).toBeGreaterThan(2);
  expect(buffers.size).toBeLessThan(60 / 3);
});
