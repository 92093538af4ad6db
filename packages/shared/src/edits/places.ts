/** Reads a world's chunks and palette entries as the places of `sheets.ts`, and writes sheets to them. */
import { withoutGates } from '../fixtures/fitted-gates';
import type { FixtureChange, Fixtures } from '../fixtures/fixture';
import { CHUNK_VOXELS, columnOffset } from '../voxels/chunk';
import type { Palette } from '../voxels/palette';
import { chunkIndex, type VoxelSource } from '../voxels/voxels';
import { TILE, TILE_COLUMNS } from '../world/grid';
import type { Pen } from './pen';
import { type Cells, CLEAR, clearCells, encodeRuns, type Sheet, Slate } from './sheets';

const ENTRY_SHIFTS = [0, 8, 16, 24];

/** What there is at one moment. */
export interface Land {
  voxels: VoxelSource;
  palette: Palette;
  fixtures: Fixtures;
}

/** A world as edits and the history see it, with air where fitted gates stand. */
export function landOf({ voxels, palette, fixtures }: Land): Land {
  return { voxels: withoutGates(voxels, fixtures), palette, fixtures };
}

/** What a command writes, where only the server can work that out. Replicas are sent it. */
export interface Changes {
  sheets: Sheet[];
  fixtures: FixtureChange[];
}

function readEntry({ entries }: Palette, voxel: number, cells: Cells): Cells {
  cells.fill(CLEAR).set(ENTRY_SHIFTS.map((shift) => (entries[voxel - 1] >> shift) & 255));
  return cells;
}

/** Overwrites all the cells, and returns them. */
export function readPlace({ voxels, palette }: Land, place: number, cells: Cells): Cells {
  if (place < 0) return readEntry(palette, -place, cells);
  const chunk = voxels.chunk(place);
  if (typeof chunk === 'number') cells.fill(chunk);
  else cells.set(chunk);
  return cells;
}

const [scratch, slate] = [clearCells(), new Slate()];

export function entrySheet(palette: Palette, voxel: number): Sheet {
  return [-voxel, encodeRuns(readEntry(palette, voxel, scratch))];
}

/** All that a pen wrote. */
export function sheetsOf({ draft, runs }: Pen): Sheet[] {
  const spans = new Map<number, number[]>();
  for (let i = 0; i < runs.length; i += 3) {
    const offset = columnOffset(runs[i]);
    for (let base = runs[i + 1] & ~31; base < runs[i + 2]; base += TILE) {
      const place = chunkIndex(draft.grid, runs[i], base);
      let list = spans.get(place);
      if (!list) spans.set(place, (list = []));
      list.push(offset + Math.max(runs[i + 1] - base, 0), offset + Math.min(runs[i + 2] - base, TILE));
    }
  }
  return [...spans].map(([place, list]) => {
    const chunk = draft.chunk(place);
    for (let i = 0; i < list.length; i += 2) {
      slate.touch(list[i], list[i + 1]);
      for (let cell = list[i]; cell < list[i + 1]; cell++)
        slate.cells[cell] = typeof chunk === 'number' ? chunk : chunk[cell];
    }
    return [place, slate.lift()];
  });
}

export function writeSheet(pen: Pen, palette: Palette, [place, runs]: Sheet): void {
  const cells = scratch;
  cells.set(slate.lay(runs).cells);
  slate.wipe();
  if (place < 0) {
    ENTRY_SHIFTS.forEach((shift, i) => {
      const others = palette.entries[-place - 1] & ~(255 << shift);
      if (cells[i] !== CLEAR) palette.entries[-place - 1] = others | (cells[i] << shift);
    });
    return;
  }
  const { layers } = pen.draft.grid;
  const firstColumn = Math.floor(place / layers) * TILE_COLUMNS;
  const base = (place % layers) * TILE;
  for (let from = 0, to = 0; from < CHUNK_VOXELS; from = to) {
    const value = cells[from];
    do to++;
    while (to % TILE !== 0 && cells[to] === value);
    const y = base + (from % TILE);
    if (value !== CLEAR) pen.write(firstColumn + (from >> 5), y, y + to - from, value);
  }
}
