import { DIRECTIONS, type Grid, NONE, TILE } from '../../world/grid';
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

/**
 * Adds the tiles that an error in `tiles` can reach in `steps`. An error moves one column in a step, so two steps take
 * it round a corner, and each 32 more take it across a tile.
 */
export function widen(grid: Grid, tiles: Iterable<number>, steps: number): Set<number> {
  const reached = new Set(tiles);
  for (let ring = 0; ring <= Math.ceil(steps / TILE) && reached.size < grid.tileCount; ring++) {
    for (const tile of [...reached]) {
      for (let direction = 0; direction < DIRECTIONS; direction++)
        reached.add(grid.tileBeside(tile, direction));
    }
    reached.delete(NONE);
  }
  return reached;
}
