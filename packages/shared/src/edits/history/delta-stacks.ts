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
/**
 * Adjacent layers of one stroke are merged once the upper ones take this share of the room of the lowest. So the base,
 * which covers a whole chunk, is not written again for each dab that grows too old to undo.
 */
const MERGE_AT = 1 / 4;

export type StoredStacks = [target: number, layers: [stroke: number, runs: Uint8Array][]][];

/** A target's layers from the bottom up. A crowd leaves thousands, so their owners are a plain list that is quick to search. */
interface Stack {
  owners: number[];
  layers: Uint8Array[];
}

/** Fills the cells with what a target holds now, and returns them. */
export type TargetReader = (target: number, cells: Cells) => Cells;

const [current, buffer] = [clearCells(), new DeltaBuffer()];

/**
 * Keeps a stack of layers for each target that a stroke has touched: the deltas that were written to it, in order, over
 * a base layer that covers all of it. A cell holds the value of the highest layer that covers it and is not undone.
 */
export class DeltaStacks {
  bytes = 0;
  /** A layer's runs never change, so a snapshot can share them. */
  private readonly stacks = new Map<number, Stack>();

  constructor(stored: StoredStacks = []) {
    for (const [target, layers] of stored)
      this.create(target, { owners: layers.map(([owner]) => owner), layers: layers.map(([, runs]) => runs) });
  }

  stored(): StoredStacks {
    return [...this.stacks].map(([target, { owners, layers }]) => [
      target,
      owners.map((owner, i) => [owner, layers[i]]),
    ]);
  }

  /** Whether a target has a stack of layers. */
  has(target: number): boolean {
    return this.stacks.has(target);
  }

  /** Adds a delta to its target's stack, over all that it covers. Call it before the delta is written to the world. */
  add(stroke: number, [target, runs]: ChunkDelta, read: TargetReader): void {
    const stack = this.stacks.get(target);
    if (stack) {
      const at = placeFor(stroke, runs, stack);
      const layer = at < stack.layers.length ? merge([stack.layers[at], runs]) : runs;
      this.splice(stack, at, 1, stroke, layer);
    } else if (stroke !== BASE_STROKE) {
      const base = encodeRuns(read(target, current));
      this.create(target, { owners: [BASE_STROKE, stroke], layers: [base, runs] });
    }
  }

  /** Takes out a stroke that is undone for good. */
  drop(stroke: number, target: number): void {
    const { owners, layers } = this.stackOf(target);
    for (let at; (at = owners.lastIndexOf(stroke)) >= 0;) {
      owners.splice(at, 1);
      this.bytes -= bytesOf(layers.splice(at, 1));
    }
    this.compact(target);
  }

  /** Gives a stroke's layers to another stroke, which may be the base. They still cover the layers under them. */
  reassign(stroke: number, newOwner: number, target: number): void {
    const { owners } = this.stackOf(target);
    for (let at = -1; (at = owners.indexOf(stroke, at + 1)) >= 0;) owners[at] = newOwner;
    this.compact(target);
  }

  /** Gives the delta that makes a target show only some strokes. It changes nothing. */
  resolve(target: number, shows: (stroke: number) => boolean, read: TargetReader): ChunkDelta {
    const { cells } = buffer;
    const { owners, layers } = this.stackOf(target);
    for (const [i, owner] of owners.entries())
      if (owner === BASE_STROKE || shows(owner)) buffer.writeRuns(layers[i]);
    read(target, current);
    for (let i = 0; i < cells.length; i++) if (cells[i] === current[i]) cells[i] = CLEAR;
    return [target, buffer.takeRuns()];
  }

  private stackOf(target: number): Stack {
    return this.stacks.get(target) ?? { owners: [], layers: [] };
  }

  private create(target: number, stack: Stack): void {
    this.bytes += bytesOf(stack.layers);
    this.stacks.set(target, stack);
  }

  /** Merges adjacent layers of one stroke, and deletes a stack in which nothing can be undone. */
  private compact(target: number): void {
    const stack = this.stackOf(target);
    const { owners, layers } = stack;
    if (owners.every((owner) => owner === BASE_STROKE)) {
      this.bytes -= bytesOf(layers);
      return void this.stacks.delete(target);
    }
    for (let to = owners.length, from; to > 0; to = from) {
      for (from = to - 1; from > 0 && owners[from - 1] === owners[from];) from--;
      if (to - from === 1) continue;
      const [lowest, ...upper] = layers.slice(from, to);
      if (bytesOf(upper) >= MERGE_AT * bytesOf([lowest]))
        this.splice(stack, from, to - from, owners[from], merge([lowest, ...upper]));
    }
  }

  /** Puts one layer in the place of `count` layers. */
  private splice(
    { owners, layers }: Stack,
    at: number,
    count: number,
    owner: number,
    runs: Uint8Array,
  ): void {
    owners.splice(at, count, owner);
    this.bytes += bytesOf([runs]) - bytesOf(layers.splice(at, count, runs));
  }
}

/**
 * Returns the index of the layer that a new one can join, or else the stack's length. It may sink past layers that share
 * no cell with it, so players who sculpt side by side get one layer for each stroke, and not one for each dab.
 */
function placeFor(stroke: number, runs: Uint8Array, { owners, layers }: Stack): number {
  const first = Math.max(0, owners.length - SEARCHED_LAYERS);
  const own = owners.slice(first).lastIndexOf(stroke);
  const isBlocked = own < 0 || layers.slice(first + own + 1).some((above) => overlap(above, runs));
  return isBlocked ? owners.length : first + own;
}

function merge(layers: Uint8Array[]): Uint8Array {
  for (const runs of layers) buffer.writeRuns(runs);
  return buffer.takeRuns();
}

function bytesOf(layers: Uint8Array[]): number {
  return layers.reduce((sum, runs) => sum + LAYER_BYTES + runs.length, 0);
}
