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
  const writer = new RunWriter(cells);
  for (const [start, end] of stretches) {
    for (let at = start; at < end;) {
      const from = endOfMixed(cells, at, end);
      if (from > at) writer.put(at, from, false);
      for (at = from; at < end && cells[at] === cells[from];) at++;
      if (at > from && cells[from] !== CLEAR) writer.put(from, at, true);
    }
  }
  return output.slice(0, writer.size);
}

/** Finds the next cell that is clear or begins four alike, which are worth a run of their own. */
function endOfMixed(cells: Cells, at: number, end: number): number {
  for (let first = CLEAR, second = CLEAR, third = CLEAR; at < end; at++) {
    const value = cells[at];
    if (value === CLEAR) return at;
    // One test for all three is seldom true even in noise, so the processor predicts it.
    if (((first ^ value) | (second ^ value) | (third ^ value)) === 0) return at - 3;
    first = second;
    second = third;
    third = value;
  }
  return end;
}

/** Writes runs of some cells to `output`, in order. */
class RunWriter {
  size = 0;
  /** Where the last run ended. */
  private done = 0;

  constructor(private readonly cells: Cells) {}

  put(from: number, to: number, areAlike: boolean): void {
    this.putVarint(from - this.done);
    this.putVarint(2 * (to - from) + (areAlike ? 1 : 0));
    if (areAlike) output[this.size++] = this.cells[from];
    else this.putCells(from, to);
    this.done = to;
  }

  private putCells(from: number, to: number): void {
    const { cells, size } = this;
    if (to - from > TILE) output.set(cells.subarray(from, to), size);
    else for (let i = from; i < to; i++) output[size + i - from] = cells[i];
    this.size += to - from;
  }

  private putVarint(number: number): void {
    for (; number > 127; number >>= 7) output[this.size++] = 128 | (number & 127);
    output[this.size++] = number;
  }
}

/** Steps through the runs that `encodeRuns` wrote. */
class RunReader {
  /** The present run covers the cells `from` up to but not including `to`. */
  from = 0;
  to = 0;
  /** Where its values begin, and how far apart they lie, which is 0 if all are alike. */
  valuesAt = 0;
  stride = 0;
  private at = 0;

  constructor(private readonly runs: Uint8Array) {}

  /** Moves to the next run, and returns whether there is one. */
  next(): boolean {
    if (this.at >= this.runs.length) return false;
    this.from = this.to + this.takeVarint();
    const head = this.takeVarint();
    this.to = this.from + (head >> 1);
    this.stride = 1 - (head & 1);
    this.valuesAt = this.at;
    this.at += this.stride === 0 ? 1 : head >> 1;
    return true;
  }

  private takeVarint(): number {
    const { runs } = this;
    let number = 0;
    for (let shift = 0; ; shift += 7) {
      number |= (runs[this.at] & 127) << shift;
      if (runs[this.at++] < 128) return number;
    }
  }
}

/** Whether two deltas of one target both write to some cell. */
export function overlap(first: Uint8Array, second: Uint8Array): boolean {
  const [a, b] = [new RunReader(first), new RunReader(second)];
  for (let hasMore = a.next() && b.next(); hasMore; hasMore = (a.to <= b.to ? a : b).next())
    if (a.from < b.to && b.from < a.to) return true;
  return false;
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
    for (const run = new RunReader(runs); run.next();) {
      const { from, to, stride } = run;
      this.touch(from, to);
      for (let cell = from, at = run.valuesAt; cell < to; at += stride) cells[cell++] = runs[at];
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
