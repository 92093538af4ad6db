import type { Box, Vec3 } from '../vector';
import { columnOffset } from '../voxels/chunk';
import { chunkIndex, voxelIn, type VoxelSource } from '../voxels/voxels';
import { type Grid, NONE, TILE, TILE_COLUMNS, tileOf } from '../world/grid';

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
  const tiles = new Set<number>();
  for (let z = from[2]; z <= to[2]; z++) for (let x = from[0]; x <= to[0]; x++) tiles.add(grid.tileAt(x, z));
  if (grid.globe) for (const tile of tilesOverEdges(grid, [low, high])) tiles.add(tile);
  return [...tiles].flatMap((tile) =>
    Array.from({ length: to[1] - from[1] + 1 }, (_, i) => tile * grid.layers + from[1] + i),
  );
}

/** Those that touch the corners of what a box has of each tile. */
function* tilesOverEdges(grid: Grid, box: Box): Generator<number> {
  const [low, high] = grid.clip([
    [box[0][0], 0, box[0][2]],
    [box[1][0], 0, box[1][2]],
  ]) ?? [
    [0, 0, 0],
    [-1, -1, -1],
  ];
  const stops = (axis: number): number[] =>
    Array.from({ length: high[axis] - low[axis] + 1 }, (_, i) => low[axis] + i).filter(
      (at) => at === low[axis] || at === high[axis] || (at + 1) % TILE < 2,
    );
  for (const z of stops(2)) {
    for (const x of stops(0))
      for (let i = 0; i < 9; i++)
        yield tileOf(grid.columnFrom(grid.columnAt(x, z), (i % 3) - 1, Math.floor(i / 3) - 1));
  }
}

/** 34³ voxels, y fastest, then x. Outside a flat world is air, so its rim shows as a cut face. */
export function gatherNeighbourhood(voxels: VoxelSource, chunk: number): Uint8Array<ArrayBuffer> {
  const { grid } = voxels;
  const [originX, originY, originZ] = originOf(grid, chunk);
  const first = grid.columnAt(originX, originZ);
  const padded = new Uint8Array(PADDED * PADDED * PADDED);
  for (let z = originZ - 1, at = 0; z <= originZ + TILE; z++) {
    for (let x = originX - 1; x <= originX + TILE; x++, at += PADDED) {
      const isOwn = (x ^ originX) >> 5 === 0 && (z ^ originZ) >> 5 === 0;
      const column = isOwn ? grid.columnAt(x, z) : grid.columnFrom(first, x - originX, z - originZ);
      if (column === NONE) continue;
      const source = voxels.chunk(chunkIndex(grid, column, originY));
      if (typeof source === 'number') padded.fill(source, at + 1, at + 1 + TILE);
      else for (let y = 0, from = columnOffset(column); y < TILE; y++) padded[at + 1 + y] = source[from + y];
      if (originY > 0) padded[at] = voxelIn(voxels, column, originY - 1);
      if (originY + TILE < grid.size[1]) padded[at + 1 + TILE] = voxelIn(voxels, column, originY + TILE);
    }
  }
  return padded;
}
