import { packDeflated, stepsOf, unpackDeflated, valuesOf } from '../packing';
import type { Task } from '../task';
import { tileOf } from '../world/grid';
import { KEEP_STATE, Patch } from './backend';
import { lowestLayerOf, type Slots } from './slots';
import { ONE } from './units';

/** How many basins are looked up between two yields. */
const BASINS_AT_ONCE = 256;

/**
 * The water and the sand that an edit leaves in some basins. Each is named by its column and its lowest layer, as all
 * machines know it.
 */
export class Levels {
  /** Three numbers for each basin: its column, its floor in whole voxels, and its water. */
  private readonly entries: number[] = [];
  /** The sand word of each basin, or `KEEP_STATE`. */
  private readonly sands: number[] = [];

  get isEmpty(): boolean {
    return this.entries.length === 0;
  }

  /** `floor` is that of the firm ground. It and `water` are in 1/65536 voxel, and `sand` is a sand word. */
  set(column: number, floor: number, water: number, sand = KEEP_STATE): void {
    this.entries.push(column, Math.floor(floor / ONE), water);
    this.sands.push(sand);
  }

  /** A replica whose voxels have drifted may lack a basin. The next hash catches that, so the basin is skipped. */
  *toPatchTask(slots: Slots): Task<Patch> {
    const { entries } = this;
    const patch = new Patch();
    const tiles = new Set<number>();
    for (let i = 0; i < entries.length; i += 3) {
      const basin = slots
        .chain(entries[i])
        .find((slot) => lowestLayerOf(slots.shape[slot]) === entries[i + 1]);
      if (basin !== undefined) patch.set(basin, entries[i + 2], this.sands[i / 3]);
      tiles.add(tileOf(entries[i]));
      if ((i + 3) % (3 * BASINS_AT_ONCE) === 0) yield;
    }
    for (const tile of tiles) patch.set(slots.firstTile + tile, 1);
    return patch;
  }

  /**
   * Encodes column, floor and h_OQ, each as a difference from the basin before, which deflates to little. If any
   * basin has sand, a list of the words comes last, likewise, with −1 for sand that stays.
   */
  encode(startLevels: Int32Array): Uint8Array {
    const { entries } = this;
    const numbers: (number | number[])[] = [];
    let last = [0, 0, 0];
    for (let i = 0; i < entries.length; i += 3) {
      const [column, floor, water] = [entries[i], entries[i + 1], entries[i + 2]];
      const row = [column, floor, floor * ONE + water - startLevels[column]];
      numbers.push(row[0] - last[0], row[1] - last[1], row[2] - last[2]);
      last = row;
    }
    if (this.sands.some((sand) => sand !== KEEP_STATE))
      numbers.push(stepsOf(this.sands.map((sand) => Math.max(-1, sand))));
    return packDeflated(numbers);
  }

  static decode(bytes: Uint8Array, startLevels: Int32Array): Levels {
    const numbers = unpackDeflated(bytes) as number[];
    const sands = numbers.length % 3 === 1 ? valuesOf(numbers.pop() as unknown as number[]) : null;
    const levels = new Levels();
    for (let i = 0, column = 0, floor = 0, hOQ = 0; i < numbers.length; i += 3) {
      column += numbers[i];
      floor += numbers[i + 1] * ONE;
      hOQ += numbers[i + 2];
      const sand = sands?.[i / 3] ?? -1;
      levels.set(column, floor, startLevels[column] + hOQ - floor, sand < 0 ? KEEP_STATE : sand);
    }
    return levels;
  }
}
