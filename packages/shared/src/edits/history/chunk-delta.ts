/**
 * A delta gives values to some cells of one target, and leaves the other cells clear. A target is a chunk, by its
 * index; or a palette entry, as four bytes under the negative of its voxel value; or a tile's fine bed (see
 * `bed-targets.ts`); or a fixture (see `fixture-records.ts`). The history keeps deltas, and an undo travels as deltas.
 */
import { CHUNK_VOXELS } from '../../voxels/chunk';
import { TILE, TILE_COLUMNS } from '../../world/grid';

export type ChunkDelta = [target: number, runs: Uint8Array];

/** A delta in unpacked form: each cell's value, or CLEAR. */
export type Cells = Int16Array;
export const CLEAR = -1;

type Stretch = [from: number, to: number];

/** How many equal values in a row are worth a run of their own. */
const SHORTEST_REPEAT = 4;

/** At worst a run is one cell, and takes three bytes. */
const output = new Uint8Array(3 * CHUNK_VOXELS);

export function clearCells(): Cells {
  return new Int16Array(CHUNK_VOXELS).fill(CLEAR);
}

/**
 * Packs cells into runs. Each run is two varints and its values: the clear cells before it; twice its length, plus 1 if
 * all its cells are alike; then that one value, or one for each cell. So noise takes a byte a cell, and a dab three a
 * column. Only the `stretches` are read, and the cells between them must be clear.
 */
export function encodeRuns(cells: Cells, stretches: readonly Stretch[] = [[0, cells.length]]): Uint8Array {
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
  for (const [start, end] of stretches) {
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
  }
  return output.slice(0, size);
}

/** Unpacked cells for building a delta. It tracks which columns are written, as a dab touches a tenth of a chunk's. */
export class DeltaBuffer {
  readonly cells = clearCells();
  /** 1 for each column that has been written. The last item is past the end, and stays 0. */
  private readonly touched = new Uint8Array(TILE_COLUMNS + 1);

  /** Marks a range of cells as written. Call it for any cells that are written directly. */
  touch(from: number, to: number): void {
    for (let column = from >> 5; column * TILE < to; column++) this.touched[column] = 1;
  }

  /** Writes a delta over what the cells hold. */
  writeRuns(runs: Uint8Array): this {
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

  /** Gives what has been written as runs, and clears the buffer. */
  takeRuns(): Uint8Array {
    const runs = encodeRuns(this.cells, this.stretches());
    this.clear();
    return runs;
  }

  clear(): void {
    for (const [from, to] of this.stretches()) this.cells.fill(CLEAR, from, to);
    this.touched.fill(0);
  }

  private stretches(): Stretch[] {
    const { touched } = this;
    const stretches: Stretch[] = [];
    for (let from = touched.indexOf(1), to; from >= 0; from = touched.indexOf(1, to)) {
      to = touched.indexOf(0, from);
      stretches.push([from * TILE, to * TILE]);
    }
    return stretches;
  }
}
