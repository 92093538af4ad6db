import { runToEnd } from '@spillway/shared/task';
import { randomCaveWorld } from '@spillway/shared/testing/random-worlds';
import { oceanScene } from '@spillway/shared/testing/scenes';
import { turned } from '@spillway/shared/world/grid';
import { expect, test } from 'vitest';
import { buildWaterQuads, Vertex, VERTEX_KINDS } from './water-geometry';

const { grid, basins, space } = oceanScene(4);
const vertices = Array.from({ length: grid.tileCount }, (_, tile) => {
  const [x, z] = [grid.xOf(tile * 1024), grid.zOf(tile * 1024)];
  const quads = runToEnd(buildWaterQuads(basins, { x, z, endX: x + 32, endZ: z + 32, stride: 1 }));
  return Array.from({ length: quads.positions.length / 3 }, (_, i) => ({
    x: quads.positions[3 * i],
    z: quads.positions[3 * i + 2],
    columns: [...quads.basins.slice(4 * i, 4 * i + 4)],
    corner: quads.corners.slice(4 * i, 4 * i + 4),
  }));
}).flat();
const onEdges = vertices.filter(({ x, z }) => x % 32 === 0 || z % 32 === 0);
const faceOf = (column: number): number => grid.faceAt(grid.xOf(column), grid.zOf(column));

test("all the quads at a point of a planet's seams read the same basins, so there is no crack", () => {
  const points = new Map<string, typeof vertices>();
  for (const vertex of onEdges) {
    const drawn = space.toDrawn([vertex.x, 0, vertex.z], faceOf(vertex.columns[0]));
    const key = drawn.map((part) => Math.round(part * 1000) + 0).join();
    points.set(key, [...(points.get(key) ?? []), vertex]);
  }
  expect(points.size).toBe(12 * 31 + 8);
  for (const sharing of points.values()) {
    const owners = new Set(sharing.map(({ columns }) => columns[0]));
    for (const { columns } of sharing) expect(new Set(columns)).toEqual(owners);
  }
});

test('a current that crosses a seam keeps its direction under the turns of the vertex', () => {
  for (const { columns, corner } of onEdges) {
    const [own, beyond] = columns;
    const [dx, dz] = turned(corner[0] ? -1 : 1, 0, (corner[3] >> 2) & 3);
    expect(grid.columnFrom(beyond, dx, dz)).toBe(own);
  }
});

const caves = randomCaveWorld(3, [150, 32, 107]);

/** The triangles of the surface under the sky: for each corner its x and z, and the basins that it reads. */
function trianglesOf(stride: number): { x: number; z: number; reads: string }[][] {
  const quads = runToEnd(buildWaterQuads(caves.basins, { x: 32, z: 32, endX: 150, endZ: 107, stride }));
  const { positions, indices, corners } = quads;
  return Array.from({ length: indices.length / 3 }, (_, i) => [...indices.subarray(3 * i, 3 * i + 3)])
    .filter((three) =>
      three.every((i) => quads.basins[4 * i] < caves.grid.columnCount && !(corners[4 * i + 3] & 1)),
    )
    .map((three) =>
      three.map((i) => ({
        x: positions[3 * i],
        z: positions[3 * i + 2],
        reads: quads.basins.subarray(4 * i, 4 * i + 4).join(),
      })),
    );
}

test.each([2, 4, 8])(
  'quads %i columns wide cover a patch once, and have a fine border, so there is no crack',
  (stride) => {
    const [fine, coarse] = [trianglesOf(1), trianglesOf(stride)];
    const areas = coarse.map(([a, b, c]) => ((b.z - a.z) * (c.x - a.x) - (b.x - a.x) * (c.z - a.z)) / 2);
    expect(Math.min(...areas)).toBeGreaterThan(0);
    expect(areas.reduce((a, b) => a + b)).toBe(118 * 75);
    expect(coarse.length).toBeLessThan((2.5 * fine.length) / stride ** 2);

    const [fineBorder, border] = [fine, coarse].map((all) =>
      all.flat().filter(({ x, z }) => x === 32 || x === 150 || z === 32 || z === 107),
    );
    expect(new Set(border.map(({ x, z }) => `${x} ${z}`)).size).toBe(2 * (118 + 75));
    const known = new Set(fineBorder.map((vertex) => JSON.stringify(vertex)));
    expect(border.filter((vertex) => !known.has(JSON.stringify(vertex)))).toEqual([]);
  },
);

test.each([1, 4])('the rim is drawn before the surface that it is seen through, at stride %i', (stride) => {
  const { indices, corners } = runToEnd(
    buildWaterQuads(caves.basins, { x: 0, z: 0, endX: 32, endZ: 32, stride }),
  );
  const bytesOf = (offset: number): number[] => [...indices].map((vertex) => corners[4 * vertex + offset]);
  const lastOfRim = bytesOf(2).lastIndexOf(Vertex.RimFoot + VERTEX_KINDS);
  expect(lastOfRim).toBeGreaterThan(0);
  expect(bytesOf(3).findIndex((bits) => !(bits & 1))).toBeGreaterThan(lastOfRim);
});
