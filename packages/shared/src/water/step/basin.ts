/** The arithmetic of one basin. Twins: `shaders/water/basin.wgsl`, `wasm/basin.ts`. */
import { ceilingOf, floorOf, timerOf } from '../slots';
import { ONE } from '../units';
import { PRESSURE, TIGHT_TICKS } from './constants';
import type { StepState } from './state';

/** A basin as a link sees it. Heights are in 1/65536 voxel. */
export interface End {
  floor: number;
  ceiling: number;
  water: number;
  head: number;
  /** E, the rest level of the basin's column. */
  rest: number;
  degree: number;
  isTight: boolean;
  wasTight: boolean;
}

/** The level that a basin's water would reach in an open pipe. */
export function headOf(floor: number, ceiling: number, water: number): number {
  return floor + water + (PRESSURE - 1) * Math.max(0, (water - (ceiling - floor)) | 0);
}

/** The head of a basin now. Only made-up flows can drive it past 32 bits, and then `| 0` wraps it as on a GPU. */
export function headAt({ slots, state }: StepState, basin: number): number {
  return headOf(floorOf(slots.shape[basin]), ceilingOf(slots.shape[basin]), state[basin]) | 0;
}

/** A roofed basin's next timer. Links near a ceiling must be slow, and the timer keeps that switch from rattling. */
export function nextTight(tight: number, head: number, ceiling: number): number {
  const isNearCeiling = head > ceiling - (tight > 0 ? ONE : ONE / 4);
  return isNearCeiling ? TIGHT_TICKS : Math.max(0, tight - 1);
}

/** The number of links that share a basin's water. */
function degreeOf(wetLinks: number): number {
  return Math.max(4, wetLinks);
}

/** Reads a basin of a column, after pass 1. */
export function endOf(step: StepState, column: number, basin: number): End {
  const { slots, state } = step;
  const isRoofed = basin !== column;
  return {
    floor: floorOf(slots.shape[basin]),
    ceiling: ceilingOf(slots.shape[basin]),
    water: state[basin],
    head: headAt(step, basin),
    rest: step.rest[column],
    degree: degreeOf(step.wetLinks[basin]),
    isTight: isRoofed && state[timerOf(basin)] > 0,
    wasTight: isRoofed && step.tightBefore[basin] > 0,
  };
}
