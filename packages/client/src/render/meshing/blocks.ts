import type { Box } from '@spillway/shared/vector';
import { type Grid, TILE } from '@spillway/shared/world/grid';

/** The widest block, in tiles. A vertex has only one byte each for x and z. */
const MAX_SIDE = 4;
/** Half of a planet is out of view, so a face is cut into at least this many blocks each way, if it has the tiles. */
const ALONG_A_FACE = 4;

/** A square of tiles on one face, from the floor to the sky, that is drawn in one call and at one level of detail. */
export interface Block {
  box: Box;
  tiles: number[];
}

/** Divides a world into blocks: at most 64 for a flat world, and 96 for a planet. */
export function blocksOf(grid: Grid): Block[] {
  const [width, depth] = grid.faceSize;
  const side = TILE * (grid.globe ? Math.min(MAX_SIDE, Math.ceil(width / TILE / ALONG_A_FACE)) : MAX_SIDE);
  const blocks: Block[] = [];
  for (let face = 0; face < grid.faces.length; face++) {
    const [left, near] = grid.cornerOf(face);
    for (let z = near; z < near + depth; z += side) {
      for (let x = left; x < left + width; x += side) {
        const [right, far] = [Math.min(x + side, left + width) - 1, Math.min(z + side, near + depth) - 1];
        const tiles: number[] = [];
        for (let j = z >> 5; j <= far >> 5; j++)
          for (let i = x >> 5; i <= right >> 5; i++) tiles.push(grid.tileAt(i, j));
        blocks.push({
          box: [
            [x, 0, z],
            [right, grid.size[1] - 1, far],
          ],
          tiles,
        });
      }
    }
  }
  return blocks;
}
