import type { Box } from '../vector';
import { tileOf } from '../world/grid';
import { AIR } from './chunk';
import { layerOfBed, NO_BED, storedBed } from './fine-bed';
import type { Draft } from './voxels';

/** Writes runs of voxels into a draft, and keeps track of where. */
export class VoxelWriter {
  /** The columns whose basins change. */
  readonly reshaped = new Set<number>();
  /** Holds column, from and to for each run. One that changed nothing counts too: its cells are now this edit's. */
  readonly runs: number[] = [];

  /** Holds column, from and to for the cell of each fine bed that changed. */
  readonly bedRuns: number[] = [];

  /** Boxes that changed with no run, as fitted gates do. The history never sees them. */
  readonly overlaid: Box[] = [];

  /** Set this if the runs lie far apart, so that one box round them all would hold mostly what has not changed. */
  isScattered = false;

  constructor(readonly draft: Draft) {}

  /** Boxes around all that changed. The runs take one box for each face of the world, or if scattered for each tile. */
  get boxes(): Box[] {
    const runs = this.bedRuns.length > 0 ? this.runs.concat(this.bedRuns) : this.runs;
    const { grid } = this.draft;
    const boxes = new Map<number, [low: [number, number, number], high: [number, number, number]]>();
    for (let i = 0; i < runs.length; i += 3) {
      const x = grid.xOf(runs[i]);
      const z = grid.zOf(runs[i]);
      const part = this.isScattered ? tileOf(runs[i]) : grid.faceAt(x, z);
      let box = boxes.get(part);
      if (!box)
        boxes.set(
          part,
          (box = [
            [x, Infinity, z],
            [x, 0, z],
          ]),
        );
      const [low, high] = box;
      low[0] = Math.min(low[0], x);
      low[1] = Math.min(low[1], runs[i + 1]);
      low[2] = Math.min(low[2], z);
      high[0] = Math.max(high[0], x);
      high[1] = Math.max(high[1], runs[i + 2] - 1);
      high[2] = Math.max(high[2], z);
    }
    return [...boxes.values(), ...this.overlaid];
  }

  /**
   * Writes a value to the cells `from` up to but not including `to`. That clears a fine bed in one of those cells, or on
   * one that is emptied.
   */
  write(column: number, from: number, to: number, value: number): void {
    const bed = storedBed(this.draft, column);
    if (bed !== NO_BED && from < to) {
      const layer = layerOfBed(bed);
      if (from <= layer && layer < (value === AIR ? to + 1 : to)) this.writeBed(column, NO_BED);
    }
    this.writeKeepingBed(column, from, to, value);
  }

  /** Sets a column's fine bed, in 1/4096 voxel. */
  writeBed(column: number, height: number): void {
    const before = storedBed(this.draft, column);
    if (before === height) return;
    this.draft.setBed(column, height);
    this.reshaped.add(column);
    const layer = layerOfBed(height === NO_BED ? before : height);
    this.bedRuns.push(column, layer, layer + 1);
  }

  /** Writes as `write` does, but leaves any fine bed, which counts again once the voxels are as they were. */
  writeKeepingBed(column: number, from: number, to: number, value: number): void {
    if (from >= to) return;
    if (this.draft.fill(column, from, to, value)) this.reshaped.add(column);
    const { runs } = this;
    const last = runs.length - 1;
    if (last > 0 && runs[last] === from && runs[last - 2] === column) runs[last] = to;
    else runs.push(column, from, to);
  }
}
