/** The voxels of a world as triangles, where they are drawn. */
import { meshLayers } from '../meshing/layers';
import { gatherNeighbourhood, originOf, PADDED } from '../meshing/neighbourhood';
import { Triangles } from '../meshing/triangles';
import { AIR } from '../voxels/chunk';
import { materialOf } from '../voxels/palette';
import { voxelIn } from '../voxels/voxels';
import type { World } from '../world/world';

/** A renderer does its own shading, and faces merge further without ours. */
const NO_SHADING = new Uint8Array(PADDED * PADDED * PADDED);
/** The face of a voxel that looks down. */
const UNDERSIDE = 2;

/** The visible faces of each voxel value that has any. `count` hears of each triangle. */
export function meshVoxels(
  { grid, voxels, palette, space }: World,
  count: () => void,
): Map<number, Triangles> {
  const isGlass = new Uint8Array(256);
  palette.entries.forEach((entry, i) => (isGlass[i + 1] = Number(materialOf(entry) === 'glass')));
  const byVoxel = new Map<number, Triangles>();
  for (let chunk = 0; chunk < grid.tileCount * grid.layers; chunk++) {
    if (voxels.chunk(chunk) === AIR) continue;
    const [x, y, z] = originOf(grid, chunk);
    const face = grid.faceAt(x, z);
    const neighbourhood = gatherNeighbourhood(voxels, chunk);
    const { solid, glass } = meshLayers(neighbourhood, isGlass, NO_SHADING, grid.globe ? 'upright' : 'all');
    for (const { positions, surfaces, indices } of [solid, glass]) {
      for (let quad = 0; quad < indices.length / 6; quad++) {
        const liesOnCore =
          grid.globe && surfaces[quad * 16 + 1] === UNDERSIDE && y + positions[quad * 12 + 1] === 0;
        if (liesOnCore) continue;
        const part = byVoxel.get(surfaces[quad * 16]) ?? new Triangles(count);
        byVoxel.set(surfaces[quad * 16], part);
        const vertices = [0, 3, 6, 9].map((offset) => {
          const at = quad * 12 + offset;
          return part.addVertex(
            ...space.toDrawn([x + positions[at], y + positions[at + 1], z + positions[at + 2]], face),
          );
        });
        for (const at of [quad * 6, quad * 6 + 3]) {
          part.addTriangle(
            vertices[indices[at] & 3],
            vertices[indices[at + 1] & 3],
            vertices[indices[at + 2] & 3],
          );
        }
      }
    }
  }
  return byVoxel;
}

/** A planet's floor, wherever it is bare or lies under glass. With that, the ground has no hole. */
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
