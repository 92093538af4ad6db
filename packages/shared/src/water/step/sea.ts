/** The water of a basin on the world's rim. Twin: `shaders/water/sea.wgsl`. */
import { clamp } from '../../vector';
import type { FlowSettings } from '../settings';
import { type Cycle, ticksInto } from '../world-sides';
import { floorOf, type Slots } from '../slots';
import { roomIn } from '../sources';
import { ONE } from '../units';
import type { Coefficients } from './coefficients';
import { MAX_LEAD, PRESSURE } from './constants';
import { exp2, log2, OCTAVE } from './fixed-point';
import type { StepState } from './state';

export interface SeaState extends Pick<StepState, 'slots' | 'coefficients' | 'tick'> {
  readonly settings: FlowSettings;
}

/** sin(πx/2) for x from 0 to 1, both in 1/2¹⁵. It is a polynomial of degree 5, and right to 0.05%. */
function quarterSine(x: number): number {
  const square = (x * x) >> 15;
  return (x * (51472 - ((square * (21024 - ((square * 2320) >> 15))) >> 15))) >> 15;
}

/** How far a cycle stands over its middle level, if it spans `height` from its lowest to its highest. */
export function riseOf(height: number, cycle: Cycle, tick: number): number {
  const angle = Math.floor((ticksInto(cycle, tick) * 0x20000) / cycle.period);
  const sine = quarterSine(0x8000 - Math.abs((angle & 0xffff) - 0x8000));
  const rise = Math.floor((height * sine) / 0x10000);
  return angle < 0x10000 ? rise : 0 - rise;
}

/** The water that a basin holds when it stands in a sea. */
function waterAtLevel({ shape, grid }: Slots, basin: number, level: number): number {
  const top = grid.size[1] * ONE;
  const depth = Math.max(0, Math.min(level, top) - floorOf(shape[basin]));
  const room = roomIn(shape[basin], top);
  // Under the sea a cave is at the pressure of its depth. If it were merely full, it would drain the sea.
  return Math.min(depth, room) + Math.floor(Math.max(0, depth - room) / PRESSURE);
}

/** The water of a basin that is held at the level of a sea, whose middle level is `level`. */
export function heldBySea(
  { slots, settings: { tide, swell }, tick }: SeaState,
  basin: number,
  level: number,
): number {
  return waterAtLevel(
    slots,
    basin,
    level + riseOf(tide.range, tide, tick) + riseOf(swell.height, swell, tick),
  );
}

/**
 * The next water of a basin that lies open to a sea.
 *
 * A wave of height η carries a flow of c·η, where c is its speed. Taking just that from the basin in each tick lets the
 * wave leave as if the sea went on (Flather's condition). Half of what the level outside does then comes in as a wave.
 * So the swell is doubled. The tide is not, as the shore reflects it and so doubles it.
 */
export function openToSea(step: SeaState, basin: number, water: number, level: number): number {
  const { slots, coefficients, tick } = step;
  const { tide, swell } = step.settings;
  const tidal = level + riseOf(tide.range, tide, tick);
  const gap = waterAtLevel(slots, basin, tidal + 2 * riseOf(swell.height, swell, tick)) - water;
  const speed = waveSpeed(Math.max(water, tidal - floorOf(slots.shape[basin])), coefficients);
  // A link feels the basin's level as it will be in half a tick, so the flow has to answer that level.
  const lead = Math.min(flowOf(Math.abs(gap), speed) >> 1, MAX_LEAD);
  return water + Math.sign(gap) * flowOf(Math.abs(gap) + lead, speed);
}

/** √(g·depth), in 1/4096 column a tick. */
function waveSpeed(depth: number, { fluidity, deep }: Coefficients): number {
  return Math.max(1, exp2(((log2(fluidity) + log2(clamp(depth, 1, deep))) >> 1) - 4 * OCTAVE));
}

/** The water that a wave carries in a tick. It is rounded up, so that a calm sea gets exactly level and sleeps. */
function flowOf(height: number, speed: number): number {
  return Math.ceil((height * speed) / 4096);
}

/** Whether a tide or a swell ever lifts the sea over a basin's floor. */
export function isWashed(
  { slots, settings: { tide, swell } }: SeaState,
  basin: number,
  level: number,
): boolean {
  const reach = (tide.range >> 1) + swell.height;
  return tide.range + swell.height > 0 && level + reach > floorOf(slots.shape[basin]);
}
