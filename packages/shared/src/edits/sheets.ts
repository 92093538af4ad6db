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
export function encodeRuns(cells: Cells, start = 0, end = cells.length): Uint8Array {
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
  let mixedFrom = start;
  for (let from = start, to = start; from < end; from = to) {
    const value = cells[from];
    while (to < end && cells[to] === value) to++;
    if (value !== CLEAR && to - from < SHORTEST_REPEAT) continue;
    putRun(mixedFrom, from, false);
    if (value !== CLEAR) putRun(from, to, true);
    mixedFrom = to;
  }
  putRun(mixedFrom, end, false);
  return output.slice(0, size);
}

/** Cells to draw on, which remember how far the drawing reaches. A dab touches a fifth of a chunk's rows. */
export class Slate {
  readonly cells = clearCells();
  private start = CHUNK_VOXELS;
  private end = 0;

  /** Call it for any cells that are written directly. */
  touch(from: number, to: number): void {
    this.start = Math.min(this.start, from);
    this.end = Math.max(this.end, to);
  }

  /** Writes a sheet over what the cells hold. */
  lay(runs: Uint8Array): this {
    const { cells } = this;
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
      this.touch(cell, end);
      for (; cell < end; at += stride) cells[cell++] = runs[at];
      at += 1 - stride;
    }
    return this;
  }

  /** Gives what is drawn as runs, and is clear again. */
  lift(): Uint8Array {
    const runs = encodeRuns(this.cells, Math.min(this.start, this.end), this.end);
    this.wipe();
    return runs;
  }

  wipe(): void {
    this.cells.fill(CLEAR, this.start, this.end);
    [this.start, this.end] = [CHUNK_VOXELS, 0];
  }
}
