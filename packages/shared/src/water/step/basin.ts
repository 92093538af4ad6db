/** The arithmetic of one basin. Twins: `shaders/water/basin.wgsl`, `wasm/basin.ts`. */
import { ceilingOf, floorOf, kindOf, timerOf } from '../slots';
import { ONE } from '../units';
import { MAX_EXCESS, MAX_WATER, PRESSURE, TIGHT_TICKS } from './constants';
import { isOnRim } from './rim';
import type { StepState } from './state';

/** A basin as a link sees it. Heights are in 1/65536 voxel. */
export interface End {
  floor: number;
  ceiling: number;
  /** The kind of its ground. */
  kind: number;
  water: number;
  head: number;
  /** How far the head has risen in this tick. */
  rise: number;
  /** E, the rest level of the basin's column. */
  rest: number;
  /** The number of links that share its stable conductance. */
  degree: number;
  isTight: boolean;
  wasTight: boolean;
}

/** The water of a basin as the step reads it. Only a made-up file can pass the bound. */
export function bounded(water: number): number {
  return Math.min(water >>> 0, MAX_WATER);
}

/** The level that a basin's water would reach in an open pipe. */
export function headOf(span: number, water: number): number {
  const surface = floorOf(span) + bounded(water);
  return surface + (PRESSURE - 1) * Math.min(Math.max(0, surface - ceilingOf(span)), MAX_EXCESS);
}

/** A roofed basin's next timer. Links near a ceiling must be slow, and the timer keeps that switch from rattling. */
export function nextTight(tight: number, head: number, ceiling: number): number {
  const isNearCeiling = head > ceiling - (tight > 0 ? ONE : ONE / 4);
  return isNearCeiling ? TIGHT_TICKS : Math.max(0, tight - 1);
}

/** Reads a basin of a column, once the water of this tick has moved. */
export function endOf(step: StepState, column: number, basin: number): End {
  const { slots, state } = step;
  const span = slots.shape[basin];
  const isRoofed = basin !== column;
  const water = isOnRim(slots.grid, step.rim, column) ? step.waterBefore[basin] : state[basin];
  const head = headOf(span, water);
  return {
    floor: floorOf(span),
    ceiling: ceilingOf(span),
    kind: kindOf(span),
    water: bounded(water),
    head,
    rise: head - headOf(span, step.waterBefore[basin]),
    rest: step.rest[column],
    degree: Math.max(4, step.wetLinks[basin]),
    isTight: isRoofed && state[timerOf(basin)] > 0,
    wasTight: isRoofed && step.tightBefore[basin] > 0,
  };
}
