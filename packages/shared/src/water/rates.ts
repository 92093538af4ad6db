/**
 * Real rain is far under a unit a tick, so a rate has a fraction. It gives one unit more in each tick in which its
 * running sum carries. That sum follows from the tick, and needs no state. Twin: `shaders/lib/sources.wgsl`.
 */

/** The whole units of a rate, rounded down, and the rest in 1/2³², as a word. */
export type Rate = readonly [whole: number, fraction: number];

export function rateOf(unitsPerTick: number): Rate {
  const whole = Math.floor(unitsPerTick);
  return [whole, ((unitsPerTick - whole) * 0x1_0000_0000) | 0];
}

/** What a rate gives in the tick that brings the clock to `clock`. */
export function amountAt(whole: number, fraction: number, clock: number): number {
  return whole + Number(Math.imul(clock, fraction) >>> 0 < fraction >>> 0);
}

/** In a world that is no real place, a rate is a whole number of units wherever that is within 2% of it. */
export function tidyRate(unitsPerTick: number): number {
  const whole = Math.round(unitsPerTick);
  return Math.abs(whole - unitsPerTick) <= 0.02 * unitsPerTick ? whole : unitsPerTick;
}
