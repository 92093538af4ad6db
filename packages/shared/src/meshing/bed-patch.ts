/** Copies what the mesher needs of a tile's fine bed. Only flat worlds have one. */
import { AIR, type Chunk } from '../voxels/chunk';
import type { TileBed } from '../voxels/fine-bed';
import { fineBedIn, voxelIn, type VoxelSource } from '../voxels/voxels';
import { type Grid, TILE, TILE_COLUMNS } from '../world/grid';

/** The border round a tile: a chunk's mesh depends on the columns beside it, and their surface on those beside them. */
const BED_MARGIN = 2;
export const BED_SIDE = TILE + 2 * BED_MARGIN;

/** The largest step between two columns that is drawn as a slope, in voxels. A larger one is an upright cliff. */
export const MAX_SLOPE = 4;

/** The voxel value that colours a bed with no voxel under it. */
const FIRST_COLOR = 1;

/** Each array has an item for each column of a tile and its border, in the order of `bedIndex`. */
export interface BedPatch {
  /** The height of the bed in voxels, or 0 where there is none to draw. */
  heights: Float32Array;
  /** The voxel value under the bed. */
  voxels: Uint8Array;
  /** The height of the roof of a cave that is close under the bed, or else 0. */
  undersides: Uint8Array;
  /** A bit for each of −x, +x, −z and +z where a wall stands beside the bed. */
  walls: Uint8Array;
}

/** `x` and `z` count from the tile's corner. */
export function bedIndex(x: number, z: number): number {
  return (z + BED_MARGIN) * BED_SIDE + x + BED_MARGIN;
}

/** Whether two adjacent beds are one surface. */
export function areJoined(a: number, b: number): boolean {
  return a > 0 && b > 0 && Math.abs(a - b) <= MAX_SLOPE;
}

const SIDES = [
  [-1, 0],
  [1, 0],
  [0, -1],
  [0, 1],
];

/**
 * Remembers the last chunk and bed that were read. A column's voxels are read several times, and the page's source
 * passes each read through a preview, a cut and a prediction.
 */
class CachedSource implements VoxelSource {
  readonly grid: Grid;
  private chunkIndex = -1;
  private lastChunk: Chunk = AIR;
  private bedTile = -1;
  private lastBed: TileBed = null;

  constructor(private readonly source: VoxelSource) {
    this.grid = source.grid;
  }

  chunk(index: number): Chunk {
    if (index !== this.chunkIndex) this.lastChunk = this.source.chunk((this.chunkIndex = index));
    return this.lastChunk;
  }

  bed(tile: number): TileBed {
    if (tile !== this.bedTile) this.lastBed = this.source.bed((this.bedTile = tile));
    return this.lastBed;
  }
}

/** Returns null if there is no bed in the tile or its border. */
export function gatherBed(whole: VoxelSource, tile: number): BedPatch | null {
  const source = new CachedSource(whole);
  const { grid } = source;
  const [left, near] = [grid.xOf(tile * TILE_COLUMNS), grid.zOf(tile * TILE_COLUMNS)];
  if (!hasBedAround(source, left, near)) return null;
  const count = BED_SIDE * BED_SIDE;
  const [voxels, undersides, walls] = [0, 1, 2].map(() => new Uint8Array(count));
  const heights = new Float32Array(count);
  for (let z = -BED_MARGIN, at = 0; z < TILE + BED_MARGIN; z++) {
    for (let x = -BED_MARGIN; x < TILE + BED_MARGIN; x++, at++) {
      if (!grid.contains(left + x, 0, near + z)) continue;
      const column = grid.columnAt(left + x, near + z);
      heights[at] = fineBedIn(source, column);
      if (heights[at] === 0) continue;
      const layer = Math.floor(heights[at]);
      voxels[at] = layer > 0 ? voxelIn(source, column, layer - 1) : FIRST_COLOR;
      undersides[at] = undersideOf(source, column, layer);
    }
  }
  if (heights.every((height) => height === 0)) return null;

  for (let z = 0; z < TILE; z++) {
    for (let x = 0; x < TILE; x++) {
      const at = bedIndex(x, z);
      for (let side = 0; side < SIDES.length && heights[at] > 0; side++) {
        const otherX = x + SIDES[side][0];
        const otherZ = z + SIDES[side][1];
        if (areJoined(heights[at], heights[bedIndex(otherX, otherZ)])) continue;
        const y = Math.round(heights[at]);
        if (!grid.contains(left + otherX, y, near + otherZ)) continue;
        if (voxelIn(source, grid.columnAt(left + otherX, near + otherZ), y) !== AIR) walls[at] |= 1 << side;
      }
    }
  }
  return { heights, voxels, undersides, walls };
}

function hasBedAround(source: VoxelSource, left: number, near: number): boolean {
  const { grid } = source;
  for (let z = near - TILE; z <= near + TILE; z += TILE) {
    for (let x = left - TILE; x <= left + TILE; x += TILE)
      if (grid.contains(x, 0, z) && source.bed(grid.tileAt(x / TILE, z / TILE))) return true;
  }
  return false;
}

/** Looks for a cave only as far down as the surface can dip. */
function undersideOf(source: VoxelSource, column: number, layer: number): number {
  for (let y = layer - 2; y >= Math.max(0, layer - MAX_SLOPE - 2); y--)
    if (voxelIn(source, column, y) === AIR) return y + 1;
  return 0;
}
