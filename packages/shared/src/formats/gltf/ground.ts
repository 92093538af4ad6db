/** Turns the voxels and the fine bed of a world into triangles, in drawn space. */
import { gatherBed } from '../../meshing/bed-patch';
import { BedSurface } from '../../meshing/bed-surface';
import { styleOf } from '../../meshing/greedy';
import { meshLayers } from '../../meshing/layers';
import { gatherNeighbourhood, originOf, PADDED } from '../../meshing/neighbourhood';
import { listQuads, verticesOf } from '../../meshing/quads';
import { Triangles } from '../../meshing/triangles';
import { add, type Vec3 } from '../../vector';
import { AIR } from '../../voxels/chunk';
import { materialOf } from '../../voxels/palette';
import { voxelIn } from '../../voxels/voxels';
import type { World } from '../../world/world';

/** The export has no ambient occlusion: a renderer does its own shading, and faces merge further without ours. */
const NO_SHADING = new Uint8Array(PADDED * PADDED * PADDED);
/** The number of a voxel's bottom face. */
const UNDERSIDE = 2;

/** Returns a mesh of the visible faces for each voxel value that has any. `count` is called for each triangle. */
export function meshVoxels(
  { grid, voxels, palette, space }: World,
  count: () => void,
): Map<number, Triangles> {
  const isGlass = new Uint8Array(256);
  palette.entries.forEach((entry, i) => (isGlass[i + 1] = Number(materialOf(entry) === 'glass')));
  const byVoxel = new Map<number, Triangles>();
  const addQuad = (voxel: number, origin: Vec3, corners: Vec3[]): void => {
    const part = byVoxel.get(voxel) ?? new Triangles(count);
    byVoxel.set(voxel, part);
    const face = grid.faceAt(origin[0], origin[2]);
    const [a, b, c, d] = corners.map((at) => part.addVertex(...space.toDrawn(add(origin, at), face)));
    part.addTriangle(a, b, c);
    part.addTriangle(a, c, d);
  };
  const addChunk = (chunk: number, bed: BedSurface | null): void => {
    const origin = originOf(grid, chunk);
    const neighbourhood = gatherNeighbourhood(voxels, chunk);
    const style = bed?.trim(neighbourhood, origin[1], styleOf(grid)) ?? styleOf(grid);
    const { solid, glass } = meshLayers(neighbourhood, isGlass, style, NO_SHADING);
    for (const quad of [solid, glass].flatMap((quads) => listQuads(verticesOf([[0, quads]])))) {
      const liesOnCore = grid.globe && quad.face === UNDERSIDE && origin[1] + quad.vertices[0].at[1] === 0;
      if (!liesOnCore)
        addQuad(
          quad.voxel,
          origin,
          quad.vertices.map(({ at }) => at),
        );
    }
  };
  for (let tile = 0; tile < grid.tileCount; tile++) {
    const [patch, first] = [gatherBed(voxels, tile), tile * grid.layers];
    const bed = patch && new BedSurface(patch);
    for (let chunk = first; chunk < first + grid.layers; chunk++)
      if (voxels.chunk(chunk) !== AIR) addChunk(chunk, bed);
    const vertices = bed?.mesh() ?? [];
    for (let i = 0; i < vertices.length; i += 4) {
      const corners = vertices.slice(i, i + 4).map(({ x, y, z }): Vec3 => [x, y, z]);
      addQuad(vertices[i].voxel, originOf(grid, first), corners);
    }
  }
  return byVoxel;
}

/** Meshes a planet's floor wherever it is bare or lies under glass, so that the ground has no holes. */
export function meshCore({ grid, voxels, palette, space }: World, count: () => void): Triangles {
  const core = new Triangles(count);
  for (let column = 0; grid.globe && column < grid.columnCount; column++) {
    const voxel = voxelIn(voxels, column, 0);
    if (voxel !== AIR && materialOf(palette.entries[voxel - 1]) !== 'glass') continue;
    const [x, z] = [grid.xOf(column), grid.zOf(column)];
    const corner = (dx: number, dz: number): number =>
      core.addVertex(...space.toDrawn([x + dx, 0, z + dz], grid.faceAt(x, z)));
    const [a, b, c, d] = [corner(0, 0), corner(0, 1), corner(1, 1), corner(1, 0)];
    core.addTriangle(a, b, c);
    core.addTriangle(a, c, d);
  }
  return core;
}
