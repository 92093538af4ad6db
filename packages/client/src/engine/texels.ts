/** What the texels of the drawn water and sand share. Twin: `shaders/lib/texels.wgsl`. */
import type { Slots } from '@spillway/shared/water/slots';
import { DIRECTIONS, type Grid, NONE, TILE, TILE_COLUMNS } from '@spillway/shared/world/grid';
import { SAND_FLAGS, SAND_MOVING, WET_MARGIN } from './constants';

/** Lists every column of a tile. A list of a tile's columns counts them from its first. */
export const ALL_COLUMNS = Int32Array.from({ length: TILE_COLUMNS }, (_, column) => column);

/** One tile's part in an update of the texels. */
export interface TileUpdate {
  tile: number;
  /** The page's ticks since the tile's last update. */
  ticks: number;
  /** Whether levels ease toward the true ones. Otherwise they jump. */
  eases: boolean;
  /** The water's ticks since its foam last moved; or null to leave velocity and foam as they are, which is far cheaper. */
  steps: number | null;
}

export function texelOf({ firstLink, firstPair }: Slots, basin: number): number {
  return basin < firstPair ? basin : firstLink + (basin - firstPair) / 2;
}

/** The flags for the edges of a column at each x. Those for z are the next bits up. */
const NEAR_EDGES = Uint8Array.from(
  { length: TILE },
  (_, x) => (31 - x < WET_MARGIN ? 2 : 0) | (x < WET_MARGIN ? 8 : 0),
);

/** The flags that a column gives its tile, for the water or the sand in it. */
export function flagsAt(column: number): number {
  return NEAR_EDGES[column & 31] | (NEAR_EDGES[(column >> 5) & 31] << 1) | 1;
}

/** What an engine has to draw. This trails the truth by a fraction of a second. */
export interface DrawnTiles {
  wet: ReadonlySet<number>;
  sandy: ReadonlySet<number>;
  isSandMoving: boolean;
}

export const NO_TILES: DrawnTiles = { wet: new Set(), sandy: new Set(), isSandMoving: false };

export function tilesToDraw(grid: Grid, flags: Int32Array): DrawnTiles {
  const [wet, sandy] = [new Set<number>(), new Set<number>()];
  flags.forEach((flag, tile) => {
    const sandFlag = flag >> SAND_FLAGS;
    if (flag & 1) wet.add(tile);
    if (sandFlag & 1) sandy.add(tile);
    for (let direction = 0; flag !== 0 && direction < DIRECTIONS; direction++) {
      const beside = grid.tileBeside(tile, direction);
      if (flag & (2 << direction)) wet.add(beside);
      if (!(sandFlag & (2 << direction))) continue;
      sandy.add(beside);
      // The sand of a column slopes down into all eight round it, so it can reach the tile across a corner.
      if (sandFlag & (2 << ((direction + 1) & 3))) sandy.add(grid.corners[tile * DIRECTIONS + direction]);
    }
  });
  for (const tiles of [wet, sandy]) tiles.delete(NONE);
  return { wet, sandy, isSandMoving: flags.some((flag) => (flag & SAND_MOVING) !== 0) };
}
