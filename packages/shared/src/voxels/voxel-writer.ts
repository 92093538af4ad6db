import type { Box } from '../vector';
import type { Draft } from './voxels';

/** Writes runs of voxels into a draft, and keeps track of where. */
export class VoxelWriter {
  /** The columns whose basins change. */
  readonly reshaped = new Set<number>();
  /** Holds column, from and to for each run. One that changed nothing counts too: its cells are now this edit's. */
  readonly runs: number[] = [];

  /** Boxes that changed with no run, as fitted gates do. The history never sees them. */
  readonly overlaid: Box[] = [];

  constructor(readonly draft: Draft) {}

  /** Boxes around all that changed. The runs take one box for each face of the world. */
  get boxes(): Box[] {
    const { runs } = this;
    const { grid } = this.draft;
    const boxes = new Map<number, [low: [number, number, number], high: [number, number, number]]>();
    for (let i = 0; i < runs.length; i += 3) {
      const x = grid.xOf(runs[i]);
      const z = grid.zOf(runs[i]);
      const face = grid.faceAt(x, z);
      let box = boxes.get(face);
      if (!box)
        boxes.set(
          face,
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

  /** Writes a value to the cells `from` up to but not including `to`. */
  write(column: number, from: number, to: number, value: number): void {
    if (from >= to) return;
    if (this.draft.fill(column, from, to, value)) this.reshaped.add(column);
    const { runs } = this;
    const last = runs.length - 1;
    if (last > 0 && runs[last] === from && runs[last - 2] === column) runs[last] = to;
    else runs.push(column, from, to);
  }
}
