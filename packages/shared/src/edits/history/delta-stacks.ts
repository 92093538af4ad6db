import { type Cells, type ChunkDelta, CLEAR, clearCells, DeltaBuffer, encodeRuns } from './chunk-delta';

/** The stroke that owns what cannot be undone: the world as it was, plain gates, and strokes that are too old. */
export const BASE_STROKE = 0;

/** About how much memory a layer takes in JavaScript, beside its runs. */
const LAYER_BYTES = 256;

type Layer = [stroke: number, runs: Uint8Array];
export type StoredStacks = [target: number, layers: Layer[]][];

/** Fills the cells with what a target holds now, and returns them. */
export type TargetReader = (target: number, cells: Cells) => Cells;

const [current, buffer] = [clearCells(), new DeltaBuffer()];

/**
 * Keeps a stack of layers for each target that a stroke has touched: the deltas that were written to it, in order, over
 * a base layer that covers all of it. A cell holds the value of the highest layer that covers it and is not undone.
 */
export class DeltaStacks {
  bytes = 0;
  /** A stack and its layers are replaced whole, so a snapshot can share them. */
  private readonly stacks = new Map<number, Layer[]>();

  constructor(stored: StoredStacks = []) {
    for (const [target, layers] of stored) this.replace(target, layers);
  }

  stored(): StoredStacks {
    return [...this.stacks];
  }

  /** Whether a target has a stack of layers. */
  has(target: number): boolean {
    return this.stacks.has(target);
  }

  /** Puts a delta on top of its target's stack. Call it before the delta is written to the world. */
  add(stroke: number, [target, runs]: ChunkDelta, read: TargetReader): void {
    const stack = this.stacks.get(target);
    const layer: Layer = [stroke, runs];
    if (!stack) {
      if (stroke !== BASE_STROKE)
        this.replace(target, [[BASE_STROKE, encodeRuns(read(target, current))], layer]);
      return;
    }
    // Only the top layer is replaced, as a stack may have hundreds.
    const joined = stack[stack.length - 1][0] === stroke ? stack.slice(-1) : [];
    const top: Layer = joined.length > 0 ? [stroke, merge([...joined, layer])] : layer;
    this.stacks.set(target, stack.toSpliced(stack.length - joined.length, 1, top));
    this.bytes += bytesOf([top]) - bytesOf(joined);
  }

  /** Takes out a stroke that is undone for good. */
  drop(stroke: number, target: number): void {
    this.replace(
      target,
      this.stackOf(target).filter(([owner]) => owner !== stroke),
    );
  }

  /** Gives a stroke's layers to another stroke, which may be the base. They still cover the layers under them. */
  reassign(stroke: number, newOwner: number, target: number): void {
    this.replace(
      target,
      this.stackOf(target).map((layer) => (layer[0] === stroke ? [newOwner, layer[1]] : layer)),
    );
  }

  /** Gives the delta that makes a target show only some strokes. It changes nothing. */
  resolve(target: number, shows: (stroke: number) => boolean, read: TargetReader): ChunkDelta {
    const { cells } = buffer;
    for (const [owner, runs] of this.stackOf(target))
      if (owner === BASE_STROKE || shows(owner)) buffer.writeRuns(runs);
    read(target, current);
    for (let i = 0; i < cells.length; i++) if (cells[i] === current[i]) cells[i] = CLEAR;
    return [target, buffer.takeRuns()];
  }

  private stackOf(target: number): Layer[] {
    return this.stacks.get(target) ?? [];
  }

  /**
   * Sets a target's stack. Adjacent layers of one stroke are merged, so a held brush takes no more room than its trace.
   */
  private replace(target: number, layers: Layer[]): void {
    this.bytes -= bytesOf(this.stackOf(target));
    if (layers.every(([owner]) => owner === BASE_STROKE)) return void this.stacks.delete(target);
    const stack: Layer[] = [];
    for (let from = 0, to = 0; from < layers.length; from = to) {
      const [owner] = layers[from];
      while (to < layers.length && layers[to][0] === owner) to++;
      stack.push(to - from === 1 ? layers[from] : [owner, merge(layers.slice(from, to))]);
    }
    this.stacks.set(target, stack);
    this.bytes += bytesOf(stack);
  }
}

function merge(layers: Layer[]): Uint8Array {
  for (const [, runs] of layers) buffer.writeRuns(runs);
  return buffer.takeRuns();
}

function bytesOf(layers: Layer[]): number {
  return layers.reduce((sum, [, runs]) => sum + LAYER_BYTES + runs.length, 0);
}
