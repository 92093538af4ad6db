import { expect, test } from 'vitest';
import { seededRandom } from '../mix';
import { add, fineScene, remove } from '../testing/scenes';
import { add as plus, cross, dot, scale as times, type Vec3 } from '../vector';
import type { World } from '../world/world';
import { gatherBed } from './bed-patch';
import { BedSurface } from './bed-surface';
import { coarsen } from './coarsen';
import { meshChunk } from './greedy';
import { gatherNeighbourhood, originOf } from './neighbourhood';
import { listQuads, verticesOf } from './quads';

const minus = (a: Vec3, b: Vec3): Vec3 => plus(a, times(b, -1));

/** Meshes a world's voxels and bed, each tile at its own scale, as triangles. */
function trianglesOf({ grid, voxels }: World, scaleOf: (tile: number) => number): Vec3[][] {
  const quads: Vec3[][] = [];
  for (let tile = 0; tile < grid.tileCount; tile++) {
    const scale = scaleOf(tile);
    const bed = new BedSurface(gatherBed(voxels, tile)!, scale);
    for (let chunk = tile * grid.layers; chunk < (tile + 1) * grid.layers; chunk++) {
      const [origin, cells] = [originOf(grid, chunk), gatherNeighbourhood(voxels, chunk)];
      const style = bed.trim(cells, origin[1], { merging: 'all', side: 32 / scale });
      const faces = meshChunk(scale > 1 ? coarsen(cells, scale) : cells, style);
      for (const { vertices } of listQuads(verticesOf([[0, faces]], scale)))
        quads.push(vertices.map(({ at }) => plus(origin, at)));
    }
    const points = bed.mesh().map(({ x, y, z }) => plus(originOf(grid, tile * grid.layers), [x, y, z]));
    for (let i = 0; i < points.length; i += 4) quads.push(points.slice(i, i + 4));
  }
  return quads.flatMap(([a, b, c, d]) => [
    [a, b, c],
    [a, c, d],
  ]);
}

/** Returns a function that gives the distance to the first triangle that faces a ray, as a GPU would draw it. */
function caster(triangles: Vec3[][]): (from: Vec3, direction: Vec3) => number {
  const planes = triangles.map(([a, b, c]) => ({ a, b, c, normal: cross(minus(b, a), minus(c, a)) }));
  return (from, direction) => {
    let nearest = Infinity;
    for (const { a, b, c, normal } of planes) {
      const approach = dot(normal, direction);
      const distance = (dot(normal, a) - dot(normal, from)) / approach;
      if (approach >= 0 || distance <= 0 || distance >= nearest) continue;
      const [x, z] = [from[0] + distance * direction[0], from[2] + distance * direction[2]];
      if (x < Math.min(a[0], b[0], c[0]) - 1e-6 || x > Math.max(a[0], b[0], c[0]) + 1e-6) continue;
      const point: Vec3 = [x, from[1] + distance * direction[1], z];
      const isLeft = (p: Vec3, q: Vec3) => dot(cross(minus(q, p), minus(point, p)), normal) > -1e-9;
      if (isLeft(a, b) && isLeft(b, c) && isLeft(c, a)) nearest = distance;
    }
    return nearest;
  };
}

/** A steep hill that crosses a chunk's top, with a cliff and a ditch one column wide. */
const hill = (x: number, z: number): number =>
  20.3 + 22 * Math.exp(-((x - 30) ** 2 + (z - 6) ** 2) / 60) + (x > 52 ? 7 : 0) - (x === 8 ? 2 : 0) - x / 100;

test('the surface passes through the height of every column, with no voxel over it', () => {
  const cast = caster(trianglesOf(fineScene([64, 48, 16], hill), () => 1));
  for (let x = 0; x < 64; x++) {
    for (const z of [0, 6, 9])
      expect(50 - cast([x + 0.5, 50, z + 0.5], [0, -1, 0])).toBeCloseTo(hill(x, z), 3);
  }
});

test.each([1, 8])(
  'a slope of 1 in 100 is a plane, even where it crosses a whole voxel (scale %i)',
  (scale) => {
    const cast = caster(
      trianglesOf(
        fineScene([64, 16, 16], (x) => 3.2 - x / 100),
        () => scale,
      ),
    );
    for (let x = 0.5; x < 63.5; x += 0.3)
      expect(9 - cast([x, 9, 7.3], [0, -1, 0])).toBeCloseTo(3.2 - (x - 0.5) / 100, 3);
  },
);

test.each([
  [1, 1],
  [4, 4],
  [1, 8],
  [2, 1],
])(
  'no ray slips into the ground, past walls, pits and tunnels, with tiles at scales %i and %i',
  (...scales) => {
    const world = fineScene(
      [64, 48, 16],
      hill,
      add([14, 0, 3], [15, 26, 9]),
      remove([44, 17, 2], [47, 30, 5]),
      remove([0, 18, 12], [20, 18, 13]),
      { tool: 'remove', shape: { sphere: [34, 30, 12], radius: 4 } },
    );
    const triangles = trianglesOf(world, (tile) => scales[tile]);
    const [fronts, backs] = [caster(triangles), caster(triangles.map((corners) => corners.toReversed()))];
    const random = seededRandom(scales[0]);
    for (let i = 0; i < 400; i++) {
      // Every other ray aims at the hollow in the hill, where there is the most to go wrong.
      const target: Vec3 =
        i % 2 ? [64 * random(), 16, 16 * random()] : [30 + 9 * random(), 26 + 9 * random(), 8 + 8 * random()];
      const from: Vec3 = [160 * random() - 50, 20 + 60 * random(), random() < 0.8 ? 40 : -30];
      const direction = minus(target, from);
      expect(fronts(from, direction), `from ${from} to ${target}`).toBeLessThanOrEqual(
        backs(from, direction) + 1e-6,
      );
    }
  },
);
