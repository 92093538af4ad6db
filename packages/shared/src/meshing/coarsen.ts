/**
 * Lowers the detail of a far chunk: each square of columns becomes one. Heights stay exact, so level ground does not
 * rise through shallow water.
 *
 * There are no cracks, whatever the scale of the neighbouring chunks. A coarse cell is solid where any of its voxels
 * is, so all that is truly solid is drawn as solid. A face on the border is left out only if real voxels cover all of
 * it.
 */
import { TILE } from '../world/grid';
import { PADDED, solidBytes, viewOf } from './neighbourhood';

const coarse = new Uint8Array(PADDED * PADDED * PADDED);
const cells = viewOf(coarse);

/** The offsets of a column's 32-bit words. The last overlaps the one before, since 34 is not a multiple of 4. */
const WORDS = [0, 4, 8, 12, 16, 20, 24, 28, 30];

/**
 * Returns a neighbourhood of 32 / `scale` cells a side and their border, in the low corner of a full-sized array. The
 * next call overwrites it.
 */
export function coarsen(neighbourhood: Uint8Array, scale: number): Uint8Array {
  const voxels = viewOf(neighbourhood);
  const side = TILE / scale;
  const firstOf = (cell: number): number => Math.max(0, (cell - 1) * scale + 1);
  const endOf = (cell: number): number => Math.min(PADDED, cell * scale + 1);
  coarse.fill(0);
  for (let cellZ = 0; cellZ < side + 2; cellZ++) {
    for (let cellX = 0; cellX < side + 2; cellX++) {
      const to = (cellZ * PADDED + cellX) * PADDED;
      const isBorder = cellX === 0 || cellZ === 0 || cellX > side || cellZ > side;
      for (let z = firstOf(cellZ), count = 0; z < endOf(cellZ); z++) {
        for (let x = firstOf(cellX); x < endOf(cellX); x++, count++) {
          if (isBorder && count > 0) intersect(voxels, (z * PADDED + x) * PADDED, to);
          else unite(voxels, (z * PADDED + x) * PADDED, to);
        }
      }
    }
  }
  return coarse;
}

/**
 * Merges a column into a cell. A voxel with air over it gives the cell its colour, so that a grassy slope stays green.
 */
function unite(voxels: DataView, from: number, to: number): void {
  for (const y of WORDS) {
    const word = voxels.getInt32(from + y, true);
    if (word === 0) continue;
    const had = cells.getInt32(to + y, true);
    const over = y + 4 < PADDED ? voxels.getInt32(from + y + 1, true) : (word >>> 8) | (1 << 24);
    const taken = Math.imul(solidBytes(word) & ~(solidBytes(had) & solidBytes(over)), 255);
    cells.setInt32(to + y, (had & ~taken) | (word & taken), true);
  }
}

function intersect(voxels: DataView, from: number, to: number): void {
  for (const y of WORDS) {
    const kept = Math.imul(solidBytes(voxels.getInt32(from + y, true)), 255);
    cells.setInt32(to + y, cells.getInt32(to + y, true) & kept, true);
  }
}
