import { randomCaveWorld } from '../testing/random-worlds';
import { add, scene } from '../testing/scenes';
import { voxelAt, type VoxelSource } from '../voxels/voxels';
import { describe, expect, test } from 'vitest';
import { meshChunk } from './greedy';
import { gatherNeighbourhood, originOf } from './neighbourhood';
import { listQuads, packPoint, QUAD_TRIANGLES, verticesOf } from './quads';

type Point = readonly number[];

const minus = (a: Point, b: Point) => a.map((value, axis) => value - b[axis]);
const moved = (point: Point, axis: number, by: number) => point.with(axis, point[axis] + by);
const otherAxes = (axis: number) => [0, 1, 2].filter((other) => other !== axis);
const CORNERS = [
  [0, 0],
  [0, 1],
  [1, 0],
  [1, 1],
];

function quadsOf(voxels: VoxelSource) {
  const { grid } = voxels;
  const parts = Array.from(
    { length: grid.tileCount * grid.layers },
    (_, chunk) => [packPoint(originOf(grid, chunk)), meshChunk(gatherNeighbourhood(voxels, chunk))] as const,
  );
  return listQuads(verticesOf(parts)).map((quad) => ({
    ...quad,
    triangles: [0, 3].map((first) => QUAD_TRIANGLES.slice(first, first + 3).map((i) => quad.vertices[i])),
  }));
}

/** Each face of a voxel that a mesh draws, with its colour and the light that is interpolated to its corners. */
function drawnFaces(voxels: VoxelSource): string[] {
  const faces: string[] = [];
  for (const { voxel, face, vertices } of quadsOf(voxels)) {
    const [u, v] = otherAxes(face >> 1);
    const [low, high] = [Math.min, Math.max].map((pick) =>
      [0, 1, 2].map((axis) => pick(...vertices.map(({ at }) => at[axis]))),
    );
    const lightAt = (point: Point) =>
      vertices.reduce((sum, { at, light }) => {
        const weight = (axis: number) => 1 - Math.abs(point[axis] - at[axis]) / (high[axis] - low[axis]);
        return sum + light * weight(u) * weight(v);
      }, 0);
    for (let i = 0; i < high[u] - low[u]; i++) {
      for (let j = 0; j < high[v] - low[v]; j++) {
        const corner = moved(moved(low, u, i), v, j);
        const lights = CORNERS.map(([a, b]) => +lightAt(moved(moved(corner, u, a), v, b)).toFixed(6));
        faces.push([moved(corner, face >> 1, -(face & 1)), face, voxel, lights].join(' '));
      }
    }
  }
  return faces.sort();
}

/**
 * Finds the same faces voxel by voxel. A corner loses a level of light for each voxel next to it, and all three between
 * two sides.
 */
function visibleFaces(voxels: VoxelSource): string[] {
  const [width, height, depth] = voxels.grid.size;
  const solid = ([x, y, z]: Point) => +(voxelAt(voxels, x, y, z) !== 0);
  const faces: string[] = [];
  for (let i = 0; i < width * height * depth; i++) {
    const [x, y, z] = [i % width, Math.floor(i / width) % height, Math.floor(i / (width * height))];
    for (let face = 0; face < 6 && solid([x, y, z]); face++) {
      const front = moved([x, y, z], face >> 1, face & 1 ? 1 : -1);
      if (solid(front)) continue;
      const [u, v] = otherAxes(face >> 1);
      const lights = CORNERS.map(([a, b]) => {
        const [sideU, sideV] = [moved(front, u, 2 * a - 1), moved(front, v, 2 * b - 1)];
        return solid(sideU) && solid(sideV)
          ? 0
          : 3 - solid(sideU) - solid(sideV) - solid(moved(sideU, v, 2 * b - 1));
      });
      faces.push([[x, y, z], face, voxelAt(voxels, x, y, z), lights].join(' '));
    }
  }
  return faces.sort();
}

describe('the mesh of a cave world of several chunks', () => {
  const { voxels } = randomCaveWorld(1, [37, 70, 34]);

  test('covers each visible face once, in its colour and with its ambient occlusion', () => {
    expect(drawnFaces(voxels)).toEqual(visibleFaces(voxels));
  });

  test('has two triangles to a quad that face outward and share a diagonal', () => {
    const wrong = quadsOf(voxels).filter(({ face, triangles }) => {
      const [u, v] = [((face >> 1) + 1) % 3, ((face >> 1) + 2) % 3];
      const outward = triangles.every(([a, b, c]) => {
        const [ab, ac] = [minus(b.at, a.at), minus(c.at, a.at)];
        return Math.sign(ab[u] * ac[v] - ab[v] * ac[u]) === (face & 1 ? 1 : -1);
      });
      const shared = triangles[0].filter((a) => triangles[1].some((b) => a.at.join() === b.at.join()));
      return (
        !outward || shared.length !== 2 || minus(shared[0].at, shared[1].at).filter(Boolean).length !== 2
      );
    });
    expect(wrong).toEqual([]);
  });
});

test('a solid chunk is six quads, and one buried among others has none', () => {
  expect(quadsOf(scene([32, 32, 32], add([0, 0, 0], [31, 31, 31])).voxels)).toHaveLength(6);
  const { voxels } = scene([65, 65, 65], add([31, 31, 31], [64, 64, 64]));
  expect(meshChunk(gatherNeighbourhood(voxels, 13))).toHaveLength(0);
});

test('a quad with one dark corner is split so that only one triangle has it', () => {
  const { voxels } = scene([16, 16, 16], add([0, 0, 0], [15, 0, 15]), add([8, 1, 8]));
  const quads = quadsOf(voxels).filter(
    ({ vertices }) => vertices.filter(({ light }) => light < 3).length === 1,
  );
  expect(quads.map(({ triangles }) => triangles.flat().filter(({ light }) => light < 3).length)).toEqual([
    1, 1, 1, 1,
  ]);
});
