/** Pumps and valves move water from basin to basin. Both CPU back ends run this. Twin: `shaders/water/pipes.wgsl`. */
import { tileOf } from '../../world/grid';
import { PIPE_LOSS, PIPE_WORDS, VALVE, VALVE_SHARE } from '../pipes';
import { amountAt } from '../rates';
import { roomIn } from '../sources';
import { ONE } from '../units';
import { bounded, headOf } from './basin';
import { markDirty, type StepState } from './state';

type PipeState = Pick<StepState, 'slots' | 'state' | 'rest' | 'tick'>;

/** Runs a list of pipes in order, and tells `onMove` of the water that each one moves. */
export function runPipes(
  step: PipeState,
  pipes: Int32Array,
  onMove: (machine: number, amount: number, fromTile: number, toTile: number) => void,
): void {
  const { slots, state } = step;
  // These are what a machine may still move and spend in this tick. What one of its pipes leaves, the next ones share.
  let [volume, work, isFirst] = [0, 0, true];
  for (let at = 0; at < pipes.length; at += PIPE_WORDS) {
    const [from, fromColumn, to, toColumn, rate, fraction, drive, left, machine] = pipes.subarray(at);
    if (isFirst) [volume, work] = [amountAt(rate, fraction, step.tick), drive];
    isFirst = left === 1;

    const rise = (levelOf(step, to, toColumn) - levelOf(step, from, fromColumn)) | 0;
    const room = roomIn(slots.shape[to], slots.grid.size[1] * ONE) - bounded(state[to]);
    let possible = Math.max(0, Math.min(bounded(state[from]), room));
    if (drive === VALVE) possible = Math.min(possible, Math.floor(Math.max(0, -rise) / VALVE_SHARE));
    let amount = Math.min(possible, Math.ceil(volume / left));
    if (drive >= 0) {
      // The water that is moved adds to its own lift.
      const [share, least] = [Math.floor(work / left), (Math.max(0, rise) >> 8) + PIPE_LOSS];
      const lift = least + (Math.min(amount, Math.floor(share / least)) >> 8);
      possible = Math.min(possible, Math.floor(share / lift));
      amount = Math.min(amount, possible);
      work -= amount * lift;
    }
    // A rate with a fraction acts only in some ticks, and has to stay awake for them.
    if (amount > 0 || (fraction !== 0 && possible > 0)) markDirty(step, tileOf(fromColumn));
    if (amount === 0) continue;
    volume -= amount;
    state[from] -= amount;
    state[to] += amount;
    markDirty(step, tileOf(toColumn));
    onMove(machine, amount, tileOf(fromColumn), tileOf(toColumn));
  }
}

/** A basin's head over its rest level, in 1/65536 voxel. Water runs from where this is high to where it is low. */
export function levelOf(
  { slots, state, rest }: Omit<PipeState, 'tick'>,
  basin: number,
  column: number,
): number {
  return headOf(slots.shape[basin], state[basin]) - rest[column];
}
