/** The arrays that a step reads and writes. Twins: `shaders/water/state.wgsl`, `wasm/state.ts`. */
import type { FlowSettings } from '../settings';
import type { Slots } from '../slots';
import type { Coefficients } from './coefficients';
import type { Rim } from './rim';

/** `rest` and `coriolis` are indexed by column, and the other arrays by slot. */
export interface StepState {
  readonly slots: Slots;
  readonly settings: FlowSettings;
  readonly coefficients: Coefficients;
  readonly rim: Rim;
  /** The tick that is being stepped. */
  readonly tick: number;
  /** The water, timers and velocities that last from tick to tick. `Slots` gives the layout. */
  readonly state: Int32Array;
  /** E, the rest level of each column. */
  readonly rest: Int32Array;
  /** The turn that a planet's spin gives the current in a tick, as `packTurn` writes it. */
  readonly coriolis: Int32Array;
  /** V_to: the water that crosses a link in this tick, from a to b. */
  readonly crossed: Int32Array;
  /** The water that a basin had before this tick. */
  readonly waterBefore: Int32Array;
  /** How many of a basin's links are wet. */
  readonly wetLinks: Int32Array;
  /** The timer that a roofed basin had before this tick. */
  readonly tightBefore: Int32Array;
  /** The new velocity of each link. It waits here while the links around it read the old one. */
  readonly after: Int32Array;
}

/** Records that a tile has changed, which keeps it and the tiles around it awake for the next tick. */
export function markDirty({ slots, state }: Pick<StepState, 'slots' | 'state'>, tile: number): void {
  state[slots.firstTile + tile] = 1;
}
