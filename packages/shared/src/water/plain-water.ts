import { carry } from '../sand/step/carry';
import { settle } from '../sand/step/settle';
import type { Task } from '../task';
import { TILE_COLUMNS } from '../world/grid';
import { CpuWater } from './cpu-water';
import { velocityOf } from './current';
import { grown, type Slots } from './slots';
import type { Exchange } from './sources';
import { accelerate, commitVelocities } from './step/accelerate';
import { hashTile } from './step/hash';
import { move } from './step/move';
import type { StepState } from './step/state';
import { transfer } from './step/transfer';
import { applyWeather, type Weather } from './step/weather';

const SLOT_ARRAYS = [
  'state',
  'sand',
  'gains',
  'crossed',
  'waterBefore',
  'wetLinks',
  'tightBefore',
  'after',
] as const;

/** The water in TypeScript. It runs `step/`, which is the definition: the other back ends must give its bits. */
export class PlainWater extends CpuWater implements StepState {
  waterBefore = new Int32Array(0);
  wetLinks = new Int32Array(0);
  tightBefore = new Int32Array(0);
  after = new Int32Array(0);

  constructor(slots: Slots) {
    super(slots);
    this.rest = new Int32Array(slots.grid.columnCount);
    this.coriolis = new Int32Array(slots.grid.columnCount);
    this.copySlots();
  }

  *speedsTask(tiles: readonly number[], minDepth: number, scale: number): Task<Float32Array> {
    const speeds = new Float32Array(this.slots.grid.columnCount);
    for (const tile of tiles) {
      for (let column = tile * TILE_COLUMNS; column < (tile + 1) * TILE_COLUMNS; column++) {
        if (this.state[column] < minDepth) continue;
        const [x, z] = velocityOf(this, column, column);
        speeds[column] = Math.sqrt(x * x + z * z) * scale;
      }
      yield;
    }
    return speeds;
  }

  protected growToCapacity(): void {
    const { capacity } = this.firm;
    this.slots.reserve(capacity);
    for (const name of SLOT_ARRAYS) this[name] = grown(this[name], capacity);
  }

  protected *flow(tiles: readonly number[], weather: Weather | null): Task<Required<Exchange>> {
    for (const pass of [transfer, move, accelerate, commitVelocities])
      for (const tile of tiles) yield pass(this, tile);
    const sum = { added: 0, taken: 0, soaked: 0 };
    if (!weather) return sum;
    for (const tile of tiles) {
      const { added, taken, soaked } = applyWeather(this, tile, weather);
      sum.added += added;
      sum.taken += taken;
      sum.soaked += soaked;
      yield;
    }
    return sum;
  }

  protected carry(tiles: readonly number[]): Task<number[]> {
    return this.runSandPass(carry, tiles);
  }

  protected settle(tiles: readonly number[]): Task<number[]> {
    return this.runSandPass(settle, tiles);
  }

  protected hashTile(tile: number): number {
    return hashTile(this, tile);
  }

  private *runSandPass(pass: typeof carry, tiles: readonly number[]): Task<number[]> {
    const changed: number[] = [];
    for (const tile of tiles) {
      if (pass(this, tile)) changed.push(tile);
      yield;
    }
    return changed;
  }
}
