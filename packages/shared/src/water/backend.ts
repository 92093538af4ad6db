import type { FlowSettings } from './settings';
import type { Slots } from './slots';
import type { Exchange } from './sources';

/** The value in a patch that leaves a slot's state as it is, for a slot whose shape alone has changed. */
export const KEEP_STATE = -0x8000_0000;

/** New state for some slots. A slot may appear twice only with the same value, as a GPU writes them at once. */
export class Patch {
  readonly slots: number[] = [];
  readonly values: number[] = [];

  set(slot: number, value: number): void {
    this.slots.push(slot);
    this.values.push(value);
  }

  /** Lists slot, state, shape and next for each slot, for a back end that keeps its own copy of the slots. */
  toRecords({ shape, next }: Slots): Int32Array<ArrayBuffer> {
    const records = new Int32Array(this.slots.length * 4);
    this.slots.forEach((slot, i) => {
      records[i * 4] = slot;
      records[i * 4 + 1] = this.values[i];
      records[i * 4 + 2] = shape[slot];
      records[i * 4 + 3] = next[slot];
    });
    return records;
  }

  /** Brings a copy of the slots up to date from records, and returns the patch for its state. */
  static fromRecords(records: Int32Array, copy: Slots, capacity: number): Patch {
    const patch = new Patch();
    copy.reserve(capacity);
    for (let i = 0; i < records.length; i += 4) {
      patch.set(records[i], records[i + 1]);
      copy.shape[records[i]] = records[i + 2];
      copy.next[records[i]] = records[i + 3];
    }
    return patch;
  }
}

/** Whatever holds a world's water and steps it: this thread, a worker or the GPU. Calls take effect in order. */
export interface WaterBackend {
  configure(settings: FlowSettings): void;
  setRestLevels(rest: Int32Array<ArrayBuffer>): void;
  /** Sets the turn that a planet's spin gives the current of each column in a tick, as `packTurn` writes it. */
  setCoriolis(turns: Int32Array<ArrayBuffer>): void;
  /** Writes some slots. Every slot whose shape or next changed is in the patch, so a back end can keep a copy. */
  write(patch: Patch): void;
  /** Sets the feeds of each step from now on, as `sources.ts` lays them out. Their slots must have been written. */
  setFeeds(feeds: Int32Array<ArrayBuffer>): void;
  /** Runs other feeds once, now. */
  feed(feeds: Int32Array<ArrayBuffer>, exchange?: Exchange): void;
  /** Empties every basin, stops every flow, and wakes every tile. */
  dry(): void;
  /**
   * Runs some ticks, from the world's `tick` on. Only `CpuWater` counts in `exchange` what sources add and take, as no
   * page needs the ledger.
   */
  step(count: number, tick: number, exchange?: Exchange): void;
  /** The hash of each tile as it is at this call, however much later the answer comes. */
  hashTiles(): Promise<Uint32Array>;
  /** Resolves when the work asked for so far is done. */
  idle(): Promise<void>;
}
