import type { Box, Vec3 } from '../vector';
import { AIR, type Chunk, columnOffset } from '../voxels/chunk';
import type { VoxelSource } from '../voxels/voxels';
import { type Grid, NONE, TILE, TILE_COLUMNS, tileOf } from '../world/grid';

/**
 * The side of a neighbourhood: a chunk and a border of one voxel, which its hidden faces and ambient occlusion depend
 * on.
 */
export const PADDED = TILE + 2;

export function originOf(grid: Grid, chunk: number): Vec3 {
  const column = Math.floor(chunk / grid.layers) * TILE_COLUMNS;
  return [grid.xOf(column), (chunk % grid.layers) * TILE, grid.zOf(column)];
}

/** Returns the chunks whose mesh may change with the voxels in a box. */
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

/**
 * Yields the tiles next to a box, across the edges of a planet's faces too. It looks round the corners of the box's
 * part of each tile.
 */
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

/** A column of 34 voxels may start at any byte, and only a DataView can read unaligned words. */
export function viewOf(voxels: Uint8Array): DataView {
  return new DataView(voxels.buffer, voxels.byteOffset, voxels.length);
}

/** Takes four voxels in a word, and returns a word with 1 in each byte that is solid. */
export function solidBytes(word: number): number {
  return ((((word & 0x7f7f7f7f) + 0x7f7f7f7f) | word) >>> 7) & 0x01010101;
}

/** A chunk, and those under and over it. */
interface Stack {
  below: Chunk;
  level: DataView | number;
  above: Chunk;
}

/**
 * Copies a chunk and its border: 34³ voxels, y fastest, then x. All is air outside a flat world, so its rim shows as a
 * cut face.
 */
export function gatherNeighbourhood(voxels: VoxelSource, chunk: number): Uint8Array<ArrayBuffer> {
  const { grid } = voxels;
  const layer = chunk % grid.layers;
  const first = Math.floor(chunk / grid.layers) * TILE_COLUMNS;
  const padded = new Uint8Array(PADDED * PADDED * PADDED);
  const view = viewOf(padded);

  /** Copies a rectangle of columns that all lie in one tile, from x and z of the neighbourhood on. */
  const copy = (x: number, z: number, across: number, along: number): void => {
    const start = grid.columnFrom(first, x - 1, z - 1);
    if (start === NONE) return;
    const stack = stackAt(voxels, tileOf(start), layer);
    // Across a turned edge, a row runs in another direction.
    const stepX = across > 1 ? grid.columnFrom(first, x, z - 1) - start : 0;
    const stepZ = along > 1 ? grid.columnFrom(first, x - 1, z) - start : 0;
    for (let j = 0; j < along; j++) {
      for (let i = 0, at = ((z + j) * PADDED + x) * PADDED; i < across; i++, at += PADDED)
        copyColumn(stack, columnOffset(start + i * stepX + j * stepZ), view, at);
    }
  };
  const [width, depth] = [grid.size[0] - grid.xOf(first), grid.size[2] - grid.zOf(first)];
  for (const [z, along] of stripsOf(depth))
    for (const [x, across] of stripsOf(width)) copy(x, z, across, along);
  return padded;
}

/**
 * Returns the start and the width of three strips: the border before a tile, its own columns, and the border after it.
 */
function stripsOf(toWorldsEnd: number): [start: number, width: number][] {
  return [
    [0, 1],
    [1, Math.min(TILE, toWorldsEnd)],
    [TILE + 1, 1],
  ];
}

function stackAt(voxels: VoxelSource, tile: number, layer: number): Stack {
  const { layers } = voxels.grid;
  const index = tile * layers + layer;
  const level = voxels.chunk(index);
  return {
    below: layer > 0 ? voxels.chunk(index - 1) : AIR,
    level: typeof level === 'number' ? Math.imul(level, 0x01010101) : viewOf(level),
    above: layer + 1 < layers ? voxels.chunk(index + 1) : AIR,
  };
}

function copyColumn({ below, level, above }: Stack, from: number, into: DataView, at: number): void {
  into.setUint8(at, typeof below === 'number' ? below : below[from + TILE - 1]);
  if (typeof level === 'number') for (let y = 0; y < TILE; y += 4) into.setInt32(at + 1 + y, level, true);
  else for (let y = 0; y < TILE; y += 4) into.setInt32(at + 1 + y, level.getInt32(from + y, true), true);
  into.setUint8(at + 1 + TILE, typeof above === 'number' ? above : above[from]);
}
