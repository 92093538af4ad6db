import type { Box, Vec3 } from '../vector';
import { columnOffset } from '../voxels/chunk';
import { chunkIndex, voxelIn, type VoxelSource } from '../voxels/voxels';
import { type Grid, TILE, TILE_COLUMNS } from '../world/grid';

/** A chunk's mesh depends on its voxels and on one more all round, for hidden faces and ambient occlusion. */
export const PADDED = TILE + 2;

export function originOf(grid: Grid, chunk: number): Vec3 {
  const column = Math.floor(chunk / grid.layers) * TILE_COLUMNS;
  return [grid.xOf(column), (chunk % grid.layers) * TILE, grid.zOf(column)];
}

/** The chunks whose mesh may change with the voxels in a box. */
export function chunksAffectedBy(grid: Grid, [low, high]: Box): number[] {
  const reach = grid.clip([
    [low[0] - 1, low[1] - 1, low[2] - 1],
    [high[0] + 1, high[1] + 1, high[2] + 1],
  ]);
  if (!reach) return [];
  const [from, to] = reach.map((cell) => cell.map((value) => value >> 5));
  const chunks: number[] = [];
  for (let z = from[2]; z <= to[2]; z++) {
    for (let x = from[0]; x <= to[0]; x++) {
      for (let y = from[1]; y <= to[1]; y++) chunks.push(grid.tileAt(x, z) * grid.layers + y);
    }
  }
  return chunks;
}

/** 34³ voxels, y fastest, then x. Outside the world is air, so its rim shows as a cut face. */
export function gatherNeighbourhood(voxels: VoxelSource, chunk: number): Uint8Array<ArrayBuffer> {
  const { grid } = voxels;
  const [originX, originY, originZ] = originOf(grid, chunk);
  const padded = new Uint8Array(PADDED * PADDED * PADDED);
  for (let z = originZ - 1, at = 0; z <= originZ + TILE; z++) {
    for (let x = originX - 1; x <= originX + TILE; x++, at += PADDED) {
      if (!grid.contains(x, 0, z)) continue;
      const column = grid.columnAt(x, z);
      const source = voxels.chunk(chunkIndex(grid, column, originY));
      if (typeof source === 'number') padded.fill(source, at + 1, at + 1 + TILE);
      else for (let y = 0, from = columnOffset(column); y < TILE; y++) padded[at + 1 + y] = source[from + y];
      if (originY > 0) padded[at] = voxelIn(voxels, column, originY - 1);
      if (originY + TILE < grid.size[1]) padded[at + 1 + TILE] = voxelIn(voxels, column, originY + TILE);
    }
  }
  return padded;
}
