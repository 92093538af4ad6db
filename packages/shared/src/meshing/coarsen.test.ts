import { expect, test } from 'vitest';
import { randomCaveWorld } from '../testing/random-worlds';
import { add, scene } from '../testing/scenes';
import type { Vec3 } from '../vector';
import { voxelAt, type VoxelSource } from '../voxels/voxels';
import { coarsen } from './coarsen';
import { meshChunk } from './greedy';
import { gatherNeighbourhood, originOf } from './neighbourhood';
import { listQuads, packPoint, type Quad, verticesOf } from './quads';

function quadsOf(voxels: VoxelSource, scaleOf: (tile: number) => number): Quad[] {
  const { grid } = voxels;
  return Array.from({ length: grid.tileCount * grid.layers }, (_, chunk) => {
    const scale = scaleOf(Math.floor(chunk / grid.layers));
    const cells = coarsen(gatherNeighbourhood(voxels, chunk), scale);
    const quads = meshChunk(cells, { merging: 'all', side: 32 / scale });
    return listQuads(verticesOf([[packPoint(originOf(grid, chunk)), quads]], scale));
  }).flat();
}

/** The solid voxels that a ray along an axis can reach from the true air without meeting a face that looks at it. */
function leaks(voxels: VoxelSource, quads: Quad[]): number {
  const { size } = voxels.grid;
  const faces = new Set<number>();
  for (const { face, vertices } of quads) {
    const [low, high] = [Math.min, Math.max].map((pick) =>
      [0, 1, 2].map((axis) => pick(vertices[0].at[axis], vertices[2].at[axis])),
    );
    high[face >> 1]++;
    for (let x = low[0]; x < high[0]; x++)
      for (let y = low[1]; y < high[1]; y++)
        for (let z = low[2]; z < high[2]; z++) faces.add(8 * packPoint([x, y, z]) + face);
  }
  let count = 0;
  for (let face = 0; face < 6; face++) {
    const axis = face >> 1;
    const [u, v] = [(axis + 1) % 3, (axis + 2) % 3];
    for (let ray = 0; ray < size[u] * size[v]; ray++) {
      const cell = [0, 0, 0];
      [cell[u], cell[v]] = [ray % size[u], Math.floor(ray / size[u])];
      for (let step = 0; step < size[axis]; step++) {
        const plane = face & 1 ? size[axis] - step : step;
        if (faces.has(8 * packPoint(cell.with(axis, plane) as unknown as Vec3) + face)) break;
        cell[axis] = plane - (face & 1);
        if (voxelAt(voxels, cell[0], cell[1], cell[2]) === 0) continue;
        count++;
        break;
      }
    }
  }
  return count;
}

const { voxels: caves } = randomCaveWorld(2, [64, 40, 64]);

test.each([[[2, 1, 8, 4]], [[1, 8, 4, 4]]])('tiles at scales %j leave no crack', (scales) => {
  expect(
    leaks(
      caves,
      quadsOf(caves, (tile) => scales[tile]),
    ),
  ).toBe(0);
});

test('a missing wall between tiles is caught', () => {
  const quads = quadsOf(caves, (tile) => [2, 1, 8, 4][tile]);
  expect(
    leaks(
      caves,
      quads.filter(({ vertices }) => vertices.some(({ at }) => at[0] !== 32)),
    ),
  ).toBeGreaterThan(0);
});

test('a step between a fine tile and a coarse one has its wall, though the coarse one hides the true step', () => {
  const { voxels } = scene([64, 16, 32], add([0, 0, 0], [63, 3, 31]), add([35, 4, 0], [63, 9, 31]));
  const walls = quadsOf(voxels, (tile) => (tile === 0 ? 1 : 4)).filter(
    ({ face, vertices }) => face === 0 && vertices[0].at[0] > 0,
  );
  const corners = walls.flatMap(({ vertices }) => vertices.map(({ at }) => at));
  expect(new Set(corners.map(([x]) => x))).toEqual(new Set([32]));
  expect([Math.min, Math.max].map((pick) => pick(...corners.map(([, y]) => y)))).toEqual([4, 10]);
});

test('each halving leaves fewer quads', () => {
  const counts = [1, 2, 4, 8].map((scale) => quadsOf(caves, () => scale).length);
  for (let i = 1; i < 4; i++) expect(counts[i]).toBeLessThan(counts[i - 1]);
});

test('a steep slope keeps the colour of its surface', () => {
  const steps = Array.from({ length: 16 }, (_, x) => add([x, 0, 0], [x, 15 - x, 15]));
  const turf = steps.map((_, x) => ({ ...add([x, 15 - x, 0], [x, 15 - x, 15]), color: '#00ff00' }));
  const { voxels, palette } = scene([16, 16, 16], ...steps, ...turf);
  const seen = quadsOf(voxels, () => 4).filter(({ face }) => face === 1 || face === 3);
  expect(new Set(seen.map(({ voxel }) => palette.rgbOf(voxel)))).toEqual(new Set([0x00ff00]));
});
