import { CUBE } from '@spillway/shared/world/cube-map';
import { Grid } from '@spillway/shared/world/grid';
import { FLAT_SPACE } from '@spillway/shared/world/space';
import { PerspectiveCamera } from 'three/webgpu';
import { expect, test } from 'vitest';
import { blocksOf } from '../meshing/blocks';
import { scaleFor, TerrainDetail } from './terrain-detail';

test.each([
  new Grid([300, 16, 130]),
  new Grid([3 * 160, 16, 2 * 160], CUBE),
  new Grid([3 * 512, 16, 2 * 512], CUBE),
])('blocks hold each tile once, and none crosses the edge of a face: $size', (grid) => {
  const blocks = blocksOf(grid);
  expect(blocks.flatMap(({ tiles }) => tiles).sort((a, b) => a - b)).toEqual([
    ...Array(grid.tileCount).keys(),
  ]);
  for (const { box } of blocks) expect(new Set(box.map(([x, , z]) => grid.faceAt(x, z))).size).toBe(1);
  expect(blocks.length).toBeLessThanOrEqual(96);
});

test('a cell is never wider than three pixels, unless it is one column', () => {
  expect([9, 1.6, 1.2, 0.6, 0.3, 0.01].map((pixels) => scaleFor(pixels, 1))).toEqual([1, 1, 2, 4, 8, 8]);
  expect([9, 1.6, 1.2, 0.6, 0.3].map((pixels) => scaleFor(pixels, 8))).toEqual([1, 1, 2, 4, 8]);
});

test('near a threshold a block keeps the scale that it has', () => {
  expect([1, 2].map((scale) => scaleFor(1.4, scale))).toEqual([1, 2]);
});

/** Returns the detail of each block, as seen from the middle of a row of blocks, looking along +x. */
function detailRequests(width: number) {
  const grid = new Grid([width, 64, 128]);
  const blocks = blocksOf(grid);
  const detail = new TerrainDetail({ grid, space: FLAT_SPACE }, blocks);
  const camera = new PerspectiveCamera(90, 1, 0.3, 8000);
  camera.position.set(320, 40, 64);
  camera.lookAt(1024, 40, 64);
  camera.updateMatrixWorld();
  expect([detail.lookFrom(camera, 400), detail.lookFrom(camera, 400)]).toEqual([true, false]);
  return blocks.map((block, index) => ({ index, ...detail.detailFor(block, 1) }));
}

test('what is in view comes first, nearest first, and what is far is coarser', () => {
  const all = detailRequests(1024);
  expect(all.map(({ scale }) => scale)).toEqual([2, 1, 1, 1, 2, 2, 4, 4]);
  expect(all.sort((a, b) => a.rank - b.rank).map(({ index }) => index)).toEqual([2, 3, 4, 5, 6, 7, 1, 0]);
});

test('a small world is always in full detail', () => {
  expect(detailRequests(768).map(({ scale }) => scale)).toEqual([1, 1, 1, 1, 1, 1]);
});
