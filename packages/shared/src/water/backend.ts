import type { FlowSettings } from './settings';
import type { Slots } from './slots';
import type { Exchange } from './sources';

/** The value in a patch that leaves a slot's state, or its sand, as it is. */
export const KEEP_STATE = -0x8000_0000;

/** A record is a slot, its state, its firm shape, its next, and its sand. */
const RECORD_WORDS = 5;

/** Takes the new state and sand of slots, one at a time. */
export interface SlotWriter {
  set(slot: number, value: number, sand?: number): void;
}

/** New state for some slots. A slot may appear twice only with the same values, as a GPU writes them at once. */
export class Patch implements SlotWriter {
  readonly slots: number[] = [];
  readonly values: number[] = [];
  readonly sands: number[] = [];
  /** Whether it gives any basin sand. */
  hasSand = false;

  set(slot: number, value: number, sand = KEEP_STATE): void {
    this.slots.push(slot);
    this.values.push(value);
    this.sands.push(sand);
    this.hasSand ||= sand > 0;
  }

  /** Writes the patch's sand into an array of sand words. */
  writeSand(words: Int32Array): void {
    this.sands.forEach((sand, i) => {
      if (sand !== KEEP_STATE) words[this.slots[i]] = sand;
    });
  }

  /** Lists a record for each slot, for a back end on another thread or on the GPU. */
  toRecords({ shape, next }: Slots): Int32Array<ArrayBuffer> {
    const records = new Int32Array(this.slots.length * RECORD_WORDS);
    this.slots.forEach((slot, i) => {
      const at = i * RECORD_WORDS;
      records[at] = slot;
      records[at + 1] = this.values[i];
      records[at + 2] = shape[slot];
      records[at + 3] = next[slot];
      records[at + 4] = this.sands[i];
    });
    return records;
  }

  /** Brings a copy of the slots up to date from records, and returns the patch for its state. */
  static fromRecords(records: Int32Array, copy: Slots, capacity: number): Patch {
    const patch = new Patch();
    copy.reserve(capacity);
    for (let i = 0; i < records.length; i += RECORD_WORDS) {
      patch.set(records[i], records[i + 1], records[i + 4]);
      copy.shape[records[i]] = records[i + 2];
      copy.next[records[i]] = records[i + 3];
    }
    return patch;
  }
}

/** Whatever holds a world's water and sand, and steps them: this thread, a worker or the GPU. Calls run in order. */
export interface WaterBackend {
  /**
   * The sand word of each basin, by slot. Only a `CpuWater` has them exactly. On a page they trail the truth, so
   * nothing that must agree with the server may read them there.
   */
  readonly sand: Int32Array;
  /** False until the world first gets any sand. Till then sand costs nothing. */
  readonly hasSand: boolean;
  configure(settings: FlowSettings): void;
  setRestLevels(rest: Int32Array<ArrayBuffer>): void;
  /** Sets the turn that a planet's spin gives the current of each column in a tick, as `packTurn` writes it. */
  setCoriolis(turns: Int32Array<ArrayBuffer>): void;
  /** Writes some slots. Every slot whose shape or next changed is in the patch, so a back end can keep a copy. */
  write(patch: Patch): void;
  /** Sets the feeds of each step from now on, as `sources.ts` lays them out. Their slots must have been written. */
  setFeeds(feeds: Int32Array<ArrayBuffer>): void;
  /** Sets the pumps and valves of each step from now on, as `pipes.ts` lays them out. */
  setPipes(pipes: Int32Array<ArrayBuffer>): void;
  /** Runs other feeds once, now. */
  feed(feeds: Int32Array<ArrayBuffer>, exchange?: Exchange): void;
  /** Empties every basin, stops every flow, and wakes every tile. The sand stays. */
  dry(): void;
  /**
   * Runs some ticks, from the world's `tick` on. Only `CpuWater` counts the water and the sand that sources add
   * and take, as no page needs the ledgers.
   */
  step(count: number, tick: number, exchange?: Exchange, sandExchange?: Exchange): void;
  /** The hash of each tile as it is at this call, however much later the answer comes. */
  hashTiles(): Promise<Uint32Array>;
  /** Resolves when the work asked for so far is done. */
  idle(): Promise<void>;
}
