import type { Box } from '../vector';
import type { Draft } from '../voxels/voxels';

/** Writes runs of voxels into a draft, and keeps track of where. */
export class Pen {
  /** The columns whose basins change. */
  readonly reshaped = new Set<number>();
  /** Column, from and to for each run, whether or not it changed anything: the cells are the writer's either way. */
  readonly runs: number[] = [];

  constructor(readonly draft: Draft) {}

  /** Null if it wrote nothing. */
  get bounds(): Box | null {
    const { runs, draft } = this;
    if (runs.length === 0) return null;
    const low: [number, number, number] = [Infinity, Infinity, Infinity];
    const high: [number, number, number] = [0, 0, 0];
    for (let i = 0; i < runs.length; i += 3) {
      const x = draft.grid.xOf(runs[i]);
      const z = draft.grid.zOf(runs[i]);
      low[0] = Math.min(low[0], x);
      low[1] = Math.min(low[1], runs[i + 1]);
      low[2] = Math.min(low[2], z);
      high[0] = Math.max(high[0], x);
      high[1] = Math.max(high[1], runs[i + 2] - 1);
      high[2] = Math.max(high[2], z);
    }
    return [low, high];
  }

  /** The cells `from` up to but not including `to`. */
  write(column: number, from: number, to: number, value: number): void {
    if (from >= to) return;
    if (this.draft.fill(column, from, to, value)) this.reshaped.add(column);
    const { runs } = this;
    const last = runs.length - 1;
    if (last > 0 && runs[last] === from && runs[last - 2] === column) runs[last] = to;
    else runs.push(column, from, to);
  }
}
