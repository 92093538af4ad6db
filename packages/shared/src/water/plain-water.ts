import { carry } from '../sand/step/carry';
import { CpuWater } from './cpu-water';
import { grown, type Slots } from './slots';
import type { Exchange } from './sources';
import { accelerate, commitVelocities } from './step/accelerate';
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

  protected growToCapacity(): void {
    const { capacity } = this.firm;
    this.slots.reserve(capacity);
    for (const name of SLOT_ARRAYS) this[name] = grown(this[name], capacity);
  }

  protected flow(tiles: readonly number[]): void {
    for (const pass of [transfer, move, accelerate, commitVelocities])
      for (const tile of tiles) pass(this, tile);
  }

  protected carry(tiles: readonly number[]): number[] {
    return tiles.filter((tile) => carry(this, tile));
  }

  protected applyWeather(tiles: readonly number[], weather: Weather): Required<Exchange>[] {
    return tiles.map((tile) => applyWeather(this, tile, weather));
  }
}
