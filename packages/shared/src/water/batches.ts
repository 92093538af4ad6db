import type { Slots } from './slots';

/** Tiles in groups of about equal work. A step can pause between two, and a thread takes one at a time. */
export type Batches = readonly (readonly number[])[];

/** This many roofed basins and links take about as long as a tile of open water. */
const ROOFED_PER_TILE = 512;

/** Groups tiles in order. A batch ends once it has as much work as `openTiles` tiles without roofs. */
export function batchesOf({ shape, firstTile }: Slots, tiles: readonly number[], openTiles: number): Batches {
  const batches: number[][] = [];
  for (let start = 0, end = 0; start < tiles.length; start = end) {
    for (let work = 0; work < openTiles && end < tiles.length; end++)
      work += 1 + shape[firstTile + tiles[end]] / ROOFED_PER_TILE;
    batches.push(tiles.slice(start, end));
  }
  return batches;
}
