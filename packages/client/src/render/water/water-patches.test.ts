import { CUBE } from '@spillway/shared/world/cube-map';
import { Grid } from '@spillway/shared/world/grid';
import { FLAT_SPACE } from '@spillway/shared/world/space';
import { PerspectiveCamera } from 'three/webgpu';
import { expect, test } from 'vitest';
import { ViewFrustum } from '../view-frustum';
import { choosePatches, patchesOf, tilesSeen, type WaterPatch, withStandIns } from './water-patches';

const grid = new Grid([1000, 64, 1000]);
const patches = patchesOf({ grid, space: FLAT_SPACE });
const all = new Set(Array(grid.tileCount).keys());
const tilesOf = (chosen: WaterPatch[]): number[] =>
  chosen.flatMap(({ tiles }) => tiles).sort((a, b) => a - b);

function lookDown(height: number): ViewFrustum {
  const [camera, frustum] = [new PerspectiveCamera(60, 1, 1, 1e5), new ViewFrustum(null)];
  camera.position.set(500, height, 500);
  camera.lookAt(500, 0, 500);
  camera.updateMatrixWorld();
  frustum.follow(camera, 600);
  return frustum;
}

test('from any height the patches cover what is in view once, and are few', () => {
  for (const height of [80, 200, 400, 800, 3000]) {
    const chosen = choosePatches(patches, lookDown(height), all);
    const tiles = tilesOf(chosen);
    expect(new Set(tiles).size).toBe(tiles.length);
    expect(tiles).toEqual(expect.arrayContaining(tilesSeen(patches, lookDown(height), 1e-9)));
    expect(chosen.length).toBeLessThan(100);
  }
  expect(tilesOf(choosePatches(patches, lookDown(3000), all))).toEqual([...all]);
});

test('near water has every column, and dry land and what is out of view have nothing', () => {
  const middle = grid.tileAt(15, 15);
  expect(choosePatches(patches, lookDown(80), new Set([0, middle]))).toMatchObject([
    { stride: 1, tiles: [middle] },
  ]);
  expect(tilesSeen(patches, lookDown(3000), 1)).toEqual([]);
});

test("no patch lies across the edge of a planet's face", () => {
  const planet = new Grid([288, 32, 192], CUBE);
  const roots = patchesOf({ grid: planet, space: FLAT_SPACE });
  expect(roots.map(({ tiles }) => tiles.length)).toEqual([9, 9, 9, 9, 9, 9]);
  expect(new Set(tilesOf(roots)).size).toBe(planet.tileCount);
});

test('a patch stands in for its parts until all are built, and the parts stand in for the patch', () => {
  const [whole, other] = patches;
  const wanted = [...whole.parts, other];
  expect(withStandIns(wanted, [whole], (patch) => patch !== whole.parts[2])).toEqual([other, whole]);
  expect(withStandIns(wanted, [whole], () => true)).toEqual(wanted);
  expect(withStandIns([whole], whole.parts, (patch) => patch !== whole)).toEqual(whole.parts);
});
