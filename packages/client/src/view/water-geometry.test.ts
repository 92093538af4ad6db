import { oceanScene } from '@spillway/shared/testing/scenes';
import { turned } from '@spillway/shared/world/grid';
import { expect, test } from 'vitest';
import { buildWaterQuads } from './water-geometry';

const { grid, basins, space } = oceanScene(4);
const vertices = Array.from({ length: grid.tileCount }, (_, tile) => {
  const quads = buildWaterQuads(basins, tile);
  return Array.from({ length: quads.positions.length / 3 }, (_, i) => ({
    x: quads.positions[3 * i],
    z: quads.positions[3 * i + 2],
    columns: quads.basins.slice(4 * i, 4 * i + 4),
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

test('a current that crosses a seam keeps its way under the turns of the vertex', () => {
  for (const { columns, corner } of onEdges) {
    const [own, beyond] = columns;
    const [dx, dz] = turned(corner[0] ? -1 : 1, 0, (corner[3] >> 2) & 3);
    expect(grid.columnFrom(beyond, dx, dz)).toBe(own);
  }
});
