import { CpuWater } from './cpu-water';
import { grown, type Slots } from './slots';
import type { Exchange } from './sources';
import { prepare } from './step/prepare';
import { moveRoofedWater, transferRoofedLinks } from './step/roofed-links';
import { moveSkyWater, transferSkyLinks } from './step/sky-links';
import type { StepState } from './step/state';
import { applyWeather } from './step/weather';

/** The water in TypeScript. It runs `step/`, which is the definition: the other back ends must give its bits. */
export class PlainWater extends CpuWater implements StepState {
  wetLinks = new Int32Array(0);
  tightBefore = new Int32Array(0);

  constructor(slots: Slots) {
    super(slots);
    this.rest = new Int32Array(slots.grid.columnCount);
    this.growToCapacity();
  }

  protected growToCapacity(): void {
    const { capacity } = this.slots;
    this.state = grown(this.state, capacity);
    this.crossed = grown(this.crossed, capacity);
    this.wetLinks = grown(this.wetLinks, capacity);
    this.tightBefore = grown(this.tightBefore, capacity);
  }

  protected flow(tiles: readonly number[]): void {
    for (const tile of tiles) prepare(this, tile);
    for (const tile of tiles) {
      transferSkyLinks(this, tile);
      transferRoofedLinks(this, tile);
    }
    for (const tile of tiles) {
      moveSkyWater(this, tile);
      moveRoofedWater(this, tile);
    }
  }

  protected applyWeather(tile: number): Exchange {
    return applyWeather(this, tile);
  }
}
