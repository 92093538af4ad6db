/** The arrays that a step reads and writes. Twins: `shaders/water/state.wgsl`, `wasm/state.ts`. */
import type { FlowSettings } from '../settings';
import type { Slots } from '../slots';

/** Every array but `rest` is indexed by slot. */
export interface StepState {
  readonly slots: Slots;
  readonly settings: FlowSettings;
  /** The water, timers and flows that last from tick to tick. `Slots` gives the layout. */
  readonly state: Int32Array;
  /** E, the rest level of each column. */
  readonly rest: Int32Array;
  /** How many of a basin's links are wet. Pass 1 writes it. */
  readonly wetLinks: Int32Array;
  /** The timer that a roofed basin had before this tick. Pass 1 writes it. */
  readonly tightBefore: Int32Array;
  /** V_to: the water that crosses a link in this tick, from a to b. Pass 2 writes it. */
  readonly crossed: Int32Array;
}

/** Records that a tile has changed, which keeps it and its neighbours awake for the next tick. */
export function markDirty({ slots, state }: Pick<StepState, 'slots' | 'state'>, tile: number): void {
  state[slots.firstTile + tile] = 1;
}
