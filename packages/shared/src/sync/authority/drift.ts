import { type Grid, TILE } from '../../world/grid';
import type { Timeline } from './timeline';

/** A replica's tile hashes at a frame where its world's hash differed from the server's. */
export interface HashReport {
  seq: number;
  landHashes: number[];
  waterHashes: number[];
}

/** Tiles that a replica may have wrong. */
export interface DriftedTiles {
  land: Set<number>;
  water: Set<number>;
}

/** Compares a report with the server's hashes, if it still has them, and allows for how the error has spread since. */
export function findDriftedTiles(
  timeline: Timeline,
  { seq, landHashes, waterHashes }: HashReport,
): DriftedTiles {
  const { grid, tick } = timeline.world;
  const frame = timeline.frame(seq);
  const tiles = Array.from({ length: grid.tileCount }, (_, tile) => tile);
  const land = tiles.filter((tile) => frame?.hashes?.land[tile] !== landHashes[tile]);
  const water = tiles.filter((tile) => frame?.hashes?.water[tile] !== waterHashes[tile]);
  return { land: new Set(land), water: widen(grid, [...land, ...water], tick - (frame?.tick ?? tick)) };
}

/** The most columns that an error moves in a step, along each axis. */
const REACH = 2;

/** Adds the tiles that an error in `tiles` can reach in `steps`. */
export function widen(grid: Grid, tiles: Iterable<number>, steps: number): Set<number> {
  const reached = new Set(tiles);
  const rings = Math.max(1, Math.ceil((REACH * steps) / TILE));
  for (let ring = 0; ring < rings && reached.size < grid.tileCount; ring++) {
    for (const tile of [...reached]) for (const other of grid.tilesAround(tile)) reached.add(other);
  }
  return reached;
}
