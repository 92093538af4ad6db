/** Reads a world's chunks, beds and palette entries as the targets of `chunk-delta.ts`, and writes deltas to them. */
import { withoutGates } from '../../fixtures/fitted-gates';
import type { FixtureChange, Fixtures } from '../../fixtures/fixture';
import { CHUNK_VOXELS, columnOffset } from '../../voxels/chunk';
import type { Palette } from '../../voxels/palette';
import type { VoxelWriter } from '../../voxels/voxel-writer';
import { chunkIndex, type VoxelSource } from '../../voxels/voxels';
import { TILE, TILE_COLUMNS } from '../../world/grid';
import { bedDeltasOf, isBedTarget, readBed, writeBedCells } from './bed-targets';
import { type Cells, type ChunkDelta, CLEAR, clearCells, DeltaBuffer, encodeRuns } from './chunk-delta';

const ENTRY_SHIFTS = [0, 8, 16, 24];

/** The parts of a world that an edit reads and the history tracks. */
export interface EditContext {
  voxels: VoxelSource;
  palette: Palette;
  fixtures: Fixtures;
}

/** A world as edits and the history see it, with air where fitted gates stand. */
export function editContextOf({ voxels, palette, fixtures }: EditContext): EditContext {
  return { voxels: withoutGates(voxels, fixtures), palette, fixtures };
}

/** What a command writes, where only the server can work that out. Replicas are sent it. */
export interface Changes {
  deltas: ChunkDelta[];
  fixtures: FixtureChange[];
}

function readEntry({ entries }: Palette, voxel: number, cells: Cells): Cells {
  cells.fill(CLEAR).set(ENTRY_SHIFTS.map((shift) => (entries[voxel - 1] >> shift) & 255));
  return cells;
}

/** Overwrites all the cells with what a chunk, a bed or a palette entry holds, and returns them. */
export function readTarget({ voxels, palette }: EditContext, target: number, cells: Cells): Cells {
  if (target < 0) return readEntry(palette, -target, cells);
  if (isBedTarget(target)) return readBed(voxels, target, cells);
  const chunk = voxels.chunk(target);
  if (typeof chunk === 'number') cells.fill(chunk);
  else cells.set(chunk);
  return cells;
}

const [scratch, buffer] = [clearCells(), new DeltaBuffer()];

export function entryDelta(palette: Palette, voxel: number): ChunkDelta {
  return [-voxel, encodeRuns(readEntry(palette, voxel, scratch))];
}

/** All that a writer wrote, as one delta for each chunk and each tile's bed. */
export function deltasOf(writer: VoxelWriter): ChunkDelta[] {
  return [...chunkDeltasOf(writer), ...bedDeltasOf(writer)];
}

function chunkDeltasOf({ draft, runs }: VoxelWriter): ChunkDelta[] {
  const spans = new Map<number, number[]>();
  for (let i = 0; i < runs.length; i += 3) {
    const offset = columnOffset(runs[i]);
    for (let base = runs[i + 1] & ~31; base < runs[i + 2]; base += TILE) {
      const target = chunkIndex(draft.grid, runs[i], base);
      let list = spans.get(target);
      if (!list) spans.set(target, (list = []));
      list.push(offset + Math.max(runs[i + 1] - base, 0), offset + Math.min(runs[i + 2] - base, TILE));
    }
  }
  return [...spans].map(([target, list]) => {
    const chunk = draft.chunk(target);
    for (let i = 0; i < list.length; i += 2) {
      buffer.touch(list[i], list[i + 1]);
      for (let cell = list[i]; cell < list[i + 1]; cell++)
        buffer.cells[cell] = typeof chunk === 'number' ? chunk : chunk[cell];
    }
    return [target, buffer.takeRuns()];
  });
}

export function writeDelta(writer: VoxelWriter, palette: Palette, [target, runs]: ChunkDelta): void {
  const cells = scratch;
  cells.set(buffer.writeRuns(runs).cells);
  buffer.clear();
  if (isBedTarget(target)) return writeBedCells(writer, target, cells);
  if (target < 0) {
    ENTRY_SHIFTS.forEach((shift, i) => {
      const others = palette.entries[-target - 1] & ~(255 << shift);
      if (cells[i] !== CLEAR) palette.entries[-target - 1] = others | (cells[i] << shift);
    });
    return;
  }
  const { layers } = writer.draft.grid;
  const firstColumn = Math.floor(target / layers) * TILE_COLUMNS;
  const base = (target % layers) * TILE;
  for (let from = 0, to = 0; from < CHUNK_VOXELS; from = to) {
    const value = cells[from];
    do to++;
    while (to % TILE !== 0 && cells[to] === value);
    const y = base + (from % TILE);
    if (value !== CLEAR) writer.writeKeepingBed(firstColumn + (from >> 5), y, y + to - from, value);
  }
}
