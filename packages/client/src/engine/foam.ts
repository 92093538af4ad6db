/**
 * How much foam lies on each basin, from 0 to 1. It appears where the water breaks, drifts with the current and fades.
 * Lengths are in voxels, and times in seconds. Twins: `shaders/foam.wgsl`, `wasm/picture/currents.ts`.
 */
import type { CpuWater } from '@spillway/shared/water/cpu-water';
import { VELOCITY_UNIT } from '@spillway/shared/water/current';
import { ceilingOf, END, floorOf } from '@spillway/shared/water/slots';
import { ONE, TICKS_PER_SECOND } from '@spillway/shared/water/units';
import { NONE, TILE_COLUMNS } from '@spillway/shared/world/grid';
import type { BasinLinks } from './basin-links';
import {
  CALM_SPEED,
  FALL_DISCHARGE,
  FALL_FULL,
  FALL_START,
  FOAM_SECONDS,
  FRONT_DEPTH,
  FRONT_FULL,
  FRONT_START,
  G,
  LEAST_FOAM,
  SHEAR_FOAM,
  SHEAR_FULL,
  SHEAR_START,
  SURGE_DEPTH,
  SURGE_FULL,
  SURGE_START,
} from './constants';

/** The GPU keeps two floats of foam for each texel: what is shown, and what is next. */
export const FOAM_WORDS = 2;

function ramp(start: number, full: number, value: number): number {
  return value <= start ? 0 : Math.min(1, (value - start) / (full - start));
}

/** The foam of every basin, indexed by slot. */
export class Foam {
  /** Neighbours read the foam that was last shown, so the next is kept apart until all tiles have theirs. */
  next = new Float32Array(0);
  shown = new Float32Array(0);
  /** The time that an update covers, and the share of foam that outlasts it. */
  seconds = 0;
  fade = 1;

  constructor(readonly water: CpuWater) {}

  /** Sets how many ticks of the water the following updates cover. */
  begin(ticks: number): void {
    const { capacity } = this.water.slots;
    if (this.next.length < capacity) {
      [this.shown, this.next] = [this.shown, this.next].map((before) => {
        const longer = new Float32Array(capacity);
        longer.set(before);
        return longer;
      });
    }
    this.seconds = ticks / TICKS_PER_SECOND;
    this.fade = Math.exp(-this.seconds / FOAM_SECONDS);
  }

  /** Works out the next foam of a wet basin, whose links have been gathered. */
  update(column: number, basin: number, links: BasinLinks): void {
    const { count, inward, others } = links;
    const { shown, seconds } = this;
    let inflow = 0;
    let brought = 0;
    for (let i = 0; i < count; i++) {
      if (inward[i] < 0) continue;
      inflow += inward[i] * VELOCITY_UNIT;
      brought += inward[i] * VELOCITY_UNIT * shown[others[i]];
    }
    // This is upwind advection. The share that is replaced stops at all of it, so a long interval is stable.
    const rate = inflow * seconds > 1 ? 1 / inflow : seconds;
    const drifted = (shown[basin] + rate * (brought - inflow * shown[basin])) * this.fade;
    this.next[basin] = drifted > LEAST_FOAM ? drifted : 0;
    if (inflow > CALM_SPEED) this.addBreaking(column, basin, links);
  }

  /** Makes a tile's next foam the one that its neighbours read. `roofed` lists at least its columns that have roofs. */
  show(tile: number, roofed: Int32Array): void {
    const { next } = this.water.slots;
    const first = tile * TILE_COLUMNS;
    this.shown.set(this.next.subarray(first, first + TILE_COLUMNS), first);
    for (const column of roofed) {
      for (let basin = next[first + column]; basin !== END; basin = next[basin])
        this.shown[basin] = this.next[basin];
    }
  }

  private addBreaking(column: number, basin: number, { count, inward, others, carried }: BasinLinks): void {
    const { slots, state } = this.water;
    const floor = floorOf(slots.shape[basin]);
    const level = Math.min(floor + state[basin], ceilingOf(slots.shape[basin]));
    // The sum of the inward velocities, which is positive where the water is squeezed.
    let convergence = 0;
    // How fast the surface rises, as in a bore; and how fast supercritical water climbs it, as in a standing jump.
    let filling = 0;
    let climb = 0;
    let amount = this.next[basin];
    for (let i = 0; i < count; i++) {
      const velocity = inward[i] * VELOCITY_UNIT;
      const height = carried[i] / ONE;
      convergence += velocity;
      filling += velocity * height;
      if (velocity < 0) continue;
      const sill = floorOf(slots.shape[others[i]]);
      if (velocity * velocity > G * height)
        climb += (velocity * Math.max(0, level - sill - state[others[i]])) / ONE;
      if (sill - level > FALL_START * ONE) {
        const fall = ramp(FALL_START, FALL_FULL, (sill - level) / ONE);
        amount = Math.max(amount, fall * ramp(0, FALL_DISCHARGE, velocity * height));
      }
    }
    const depth = (level - floor) / ONE;
    if (filling > FRONT_START * depth)
      amount = Math.max(amount, ramp(FRONT_START, FRONT_FULL, filling / (depth + FRONT_DEPTH)));
    // A planet's columns are so wide, and its layers so thin, that only its falls and the fronts of its floods break.
    if (!slots.grid.globe) {
      // Water that runs up a smooth slope rises without being squeezed, and over a drowned step the reverse is true.
      const rise = Math.min(filling + climb, convergence * (depth + SURGE_DEPTH));
      if (rise > SURGE_START)
        amount = Math.max(amount, ramp(SURGE_START, SURGE_FULL, rise / Math.sqrt(G * (depth + SURGE_DEPTH))));
      const shear = basin === column ? shearAt(this.water, column) * VELOCITY_UNIT : 0;
      if (shear > SHEAR_START) amount = Math.max(amount, SHEAR_FOAM * ramp(SHEAR_START, SHEAR_FULL, shear));
    }
    this.next[basin] = amount;
  }
}

/** The vorticity at a column's far corner, if water flows all round it, in the units of a link's velocity. */
function shearAt({ slots, state }: CpuWater, column: number): number {
  const { grid, firstLink } = slots;
  const nearX = state[firstLink + column];
  const nearZ = state[2 * firstLink + column];
  if (nearX === 0 || nearZ === 0) return 0;
  const besideX = grid.beside(column, 0);
  const besideZ = grid.beside(column, 1);
  if (besideX === NONE || besideZ === NONE) return 0;
  const farX = state[firstLink + besideZ];
  const farZ = state[2 * firstLink + besideX];
  return farX === 0 || farZ === 0 ? 0 : Math.abs(farZ - nearZ - farX + nearX);
}
