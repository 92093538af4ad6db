import { expect, test } from 'vitest';
import { FLAT_STYLE, meshChunk } from './greedy';
import { meshLayers } from './layers';
import { PADDED } from './neighbourhood';
import { listQuads, type Quads, verticesOf } from './quads';

const [STONE, CLEAR, GREEN] = [1, 2, 3];
const IS_GLASS = new Uint8Array(256).fill(1, CLEAR, GREEN + 1);

/** Each voxel is given as x, y, z and a value. −1 and 32 are in the neighbouring chunks. */
function neighbourhood(...voxels: number[][]): Uint8Array {
  const cells = new Uint8Array(PADDED ** 3);
  for (const [x, y, z, voxel] of voxels) cells[((z + 1) * PADDED + x + 1) * PADDED + y + 1] = voxel;
  return cells;
}

const list = (quads: Quads) => listQuads(verticesOf([[0, quads]]));
const facesOf = (quads: Quads, voxel: number) =>
  list(quads)
    .flatMap((quad) => (quad.voxel === voxel ? [quad.face] : []))
    .sort();
const darkest = (quads: Quads) =>
  Math.min(...list(quads).flatMap(({ vertices }) => vertices.map(({ light }) => light)));

test('solid voxels are drawn and lit as if the glass were not there', () => {
  const stones = [
    [5, 5, 5, STONE],
    [6, 5, 5, STONE],
  ];
  const { solid } = meshLayers(
    neighbourhood(...stones, [5, 6, 5, CLEAR], [4, 5, 5, GREEN]),
    IS_GLASS,
    FLAT_STYLE,
  );
  expect(solid).toEqual(meshChunk(neighbourhood(...stones)));
});

test('glass has faces only toward air, also at the edge of a chunk', () => {
  const cells = neighbourhood([0, 31, 5, CLEAR], [1, 31, 5, GREEN], [-1, 31, 5, STONE], [0, 32, 5, CLEAR]);
  const { solid, glass } = meshLayers(cells, IS_GLASS, FLAT_STYLE);
  expect(facesOf(glass, CLEAR)).toEqual([2, 4, 5]);
  expect(facesOf(glass, GREEN)).toEqual([1, 2, 3, 4, 5]);
  expect(solid).toHaveLength(0);
});

test('glass is shaded by stone, and not by glass', () => {
  const beside = (voxel: number) =>
    meshLayers(neighbourhood([5, 5, 5, CLEAR], [6, 6, 5, voxel]), IS_GLASS, FLAT_STYLE).glass;
  expect([darkest(beside(STONE)), darkest(beside(GREEN))]).toEqual([2, 3]);
});

test('a chunk with no glass gets the ordinary mesh', () => {
  const cells = neighbourhood([5, 5, 5, STONE], [6, 6, 5, STONE]);
  const { solid, glass } = meshLayers(cells, IS_GLASS, FLAT_STYLE);
  expect(solid).toEqual(meshChunk(cells));
  expect(glass).toHaveLength(0);
});
