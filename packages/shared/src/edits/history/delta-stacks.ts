import {
  type Cells,
  type ChunkDelta,
  CLEAR,
  clearCells,
  DeltaBuffer,
  encodeRuns,
  overlap,
} from './chunk-delta';

/** The stroke that owns what cannot be undone: the world as it was, plain gates, and strokes that are too old. */
export const BASE_STROKE = 0;

/** About how much memory a layer takes in JavaScript, beside its runs. */
const LAYER_BYTES = 256;
/** How many layers from the top of a stack are searched for one that a delta can join. */
const SEARCHED_LAYERS = 32;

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
    for (const [target, layers] of stored) this.create(target, layers);
  }

  stored(): StoredStacks {
    return [...this.stacks];
  }

  /** Whether a target has a stack of layers. */
  has(target: number): boolean {
    return this.stacks.has(target);
  }

  /** Adds a delta to its target's stack, over all that it covers. Call it before the delta is written to the world. */
  add(stroke: number, [target, runs]: ChunkDelta, read: TargetReader): void {
    const stack = this.stacks.get(target);
    const layer: Layer = [stroke, runs];
    if (!stack) {
      if (stroke !== BASE_STROKE)
        this.create(target, [[BASE_STROKE, encodeRuns(read(target, current))], layer]);
      return;
    }
    // Only one layer is replaced, as a stack may have hundreds.
    const at = placeFor(layer, stack);
    this.bytes += bytesOf([layer]);
    this.stacks.set(
      target,
      stack.toSpliced(at, 1, at < stack.length ? this.merge([stack[at], layer]) : layer),
    );
  }

  /** Takes out a stroke that is undone for good. */
  drop(stroke: number, target: number): void {
    const stack = this.stackOf(target);
    this.bytes -= bytesOf(stack.filter(([owner]) => owner === stroke));
    this.replace(
      target,
      stack.filter(([owner]) => owner !== stroke),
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

  private create(target: number, layers: Layer[]): void {
    this.bytes += bytesOf(layers);
    this.replace(target, layers);
  }

  /**
   * Sets a target's stack from layers that `bytes` already counts. Adjacent layers of one stroke are merged, so a held
   * brush takes no more room than its trace. The runs of the others are not read, as there may be thousands.
   */
  private replace(target: number, layers: Layer[]): void {
    if (layers.every(([owner]) => owner === BASE_STROKE)) {
      this.bytes -= bytesOf(layers);
      return void this.stacks.delete(target);
    }
    const stack: Layer[] = [];
    for (let from = 0, to = 0; from < layers.length; from = to) {
      const owner = layers[from][0];
      while (to < layers.length && layers[to][0] === owner) to++;
      stack.push(to - from === 1 ? layers[from] : this.merge(layers.slice(from, to)));
    }
    this.stacks.set(target, stack);
  }

  /** Makes one layer of several that one stroke owns, and counts it in their place. */
  private merge(layers: Layer[]): Layer {
    for (const [, runs] of layers) buffer.writeRuns(runs);
    const merged: Layer = [layers[0][0], buffer.takeRuns()];
    this.bytes += bytesOf([merged]) - bytesOf(layers);
    return merged;
  }
}

/**
 * Returns the index of the layer that a new one can join, or else the stack's length. It may sink past layers that share
 * no cell with it, so players who sculpt side by side get one layer for each stroke, and not one for each dab.
 */
function placeFor([stroke, runs]: Layer, stack: Layer[]): number {
  const first = Math.max(0, stack.length - SEARCHED_LAYERS);
  const own = stack.slice(first).findLastIndex(([owner]) => owner === stroke);
  const isBlocked = own < 0 || stack.slice(first + own + 1).some(([, above]) => overlap(above, runs));
  return isBlocked ? stack.length : first + own;
}

function bytesOf(layers: Layer[]): number {
  return layers.reduce((sum, [, runs]) => sum + LAYER_BYTES + runs.length, 0);
}
