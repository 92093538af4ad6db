/**
 * A sheet gives values to some cells of one place, and is clear elsewhere. A place is a chunk, by its index, or a
 * palette entry, as four bytes under the negative of its voxel value. History keeps sheets, and an undo travels as some.
 */
import { CHUNK_VOXELS } from '../voxels/chunk';

export type Sheet = [place: number, runs: Uint8Array];

/** A sheet laid out for work: each cell's value, or CLEAR. */
export type Cells = Int16Array;
export const CLEAR = -1;

/** Equal values are worth a run of their own from this many on. */
const SHORTEST_REPEAT = 4;

/** At worst a run is one cell, and takes three bytes. */
const output = new Uint8Array(3 * CHUNK_VOXELS);

export function clearCells(): Cells {
  return new Int16Array(CHUNK_VOXELS).fill(CLEAR);
}

/**
 * Each run is two varints and its values: the clear cells before it; twice its length, plus 1 if all its cells
 * are alike; then that one value, or one for each cell. So noise takes a byte a cell, and a dab three a column.
 */
export function encodeRuns(cells: Cells): Uint8Array {
  let size = 0;
  let done = 0;
  const put = (number: number): void => {
    for (; number > 127; number >>= 7) output[size++] = 128 | (number & 127);
    output[size++] = number;
  };
  const putRun = (from: number, to: number, alike: boolean): void => {
    if (from === to) return;
    put(from - done);
    put(2 * (to - from) + (alike ? 1 : 0));
    for (let i = alike ? to - 1 : from; i < to; i++) output[size++] = cells[i];
    done = to;
  };
  let mixedFrom = 0;
  for (let from = 0, to = 0; from < cells.length; from = to) {
    const value = cells[from];
    while (to < cells.length && cells[to] === value) to++;
    if (value !== CLEAR && to - from < SHORTEST_REPEAT) continue;
    putRun(mixedFrom, from, false);
    if (value !== CLEAR) putRun(from, to, true);
    mixedFrom = to;
  }
  putRun(mixedFrom, cells.length, false);
  return output.slice(0, size);
}

/** Writes a sheet over what the cells hold, and returns them. */
export function layRuns(runs: Uint8Array, cells: Cells): Cells {
  let at = 0;
  const take = (): number => {
    let number = 0;
    for (let shift = 0; ; shift += 7) {
      number |= (runs[at] & 127) << shift;
      if (runs[at++] < 128) return number;
    }
  };
  for (let cell = 0; at < runs.length;) {
    cell += take();
    const head = take();
    const end = cell + (head >> 1);
    const stride = 1 - (head & 1);
    for (; cell < end; at += stride) cells[cell++] = runs[at];
    at += 1 - stride;
  }
  return cells;
}
