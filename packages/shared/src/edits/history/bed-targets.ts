/** A tile's fine bed as a target of the history: three cells for each column, which hold the bytes of its height. */
import { type BedSource, NO_BED, storedBed } from '../../voxels/fine-bed';
import type { VoxelWriter } from '../../voxels/voxel-writer';
import { TILE_COLUMNS, tileOf } from '../../world/grid';
import { type Cells, type ChunkDelta, CLEAR, encodeRuns } from './chunk-delta';

/** The target numbers of beds come above those of chunks. */
const FIRST_TARGET = 1 << 20;
const BYTES = 3;

export function isBedTarget(target: number): boolean {
  return target >= FIRST_TARGET;
}

function putHeight(cells: Cells, column: number, height: number): void {
  for (let i = 0; i < BYTES; i++) cells[(column % TILE_COLUMNS) * BYTES + i] = (height >> (8 * i)) & 255;
}

export function readBed(source: BedSource, target: number, cells: Cells): Cells {
  const bed = source.bed(target - FIRST_TARGET);
  cells.fill(CLEAR);
  for (let column = 0; column < TILE_COLUMNS; column++) putHeight(cells, column, bed?.[column] ?? NO_BED);
  return cells;
}

/** The beds that a writer changed, as one delta for each tile. */
export function bedDeltasOf({ draft, bedRuns }: VoxelWriter): ChunkDelta[] {
  const byTile = new Map<number, Cells>();
  for (let i = 0; i < bedRuns.length; i += 3) {
    const column = bedRuns[i];
    const cells = byTile.get(tileOf(column)) ?? new Int16Array(TILE_COLUMNS * BYTES).fill(CLEAR);
    byTile.set(tileOf(column), cells);
    putHeight(cells, column, storedBed(draft, column));
  }
  return [...byTile].map(([tile, cells]) => [FIRST_TARGET + tile, encodeRuns(cells)]);
}

export function writeBedCells(writer: VoxelWriter, target: number, cells: Cells): void {
  for (let at = 0; at < TILE_COLUMNS; at++) {
    const column = (target - FIRST_TARGET) * TILE_COLUMNS + at;
    let height = storedBed(writer.draft, column);
    for (let i = 0; i < BYTES; i++) {
      const byte = cells[at * BYTES + i];
      if (byte !== CLEAR) height = (height & ~(255 << (8 * i))) | (byte << (8 * i));
    }
    writer.writeBed(column, height);
  }
}
