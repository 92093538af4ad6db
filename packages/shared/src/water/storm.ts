import { LIMITS } from '../limits';
import { Refusal } from '../refusal';
import { isRealPlace, ruleScaleOf, type TrueScale } from '../world/scale';
import type { WorldSpec } from '../world/spec';
import { SETTING_RANGES } from './settings';
import { ONE, TICKS_PER_SECOND } from './units';

/** A change of a storm's rain, so many ticks after its start. */
export type StormRow = [ticks: number, rain: number];

/** Rain on top of the weather, in 1/65536 voxel a tick, from one tick up to another. */
export interface Storm {
  start: number;
  end: number;
  /** The rain that it begins with. */
  rain: number;
  /** The changes that follow, in their order. */
  table?: StormRow[];
}

export interface NewStorm extends Pick<Storm, 'rain' | 'table'> {
  ticks: number;
}

export function isStormActive(storm: Storm | null, tick: number): storm is Storm {
  return storm !== null && tick < storm.end;
}

export function stormRainAt(storm: Storm | null, tick: number): number {
  if (!isStormActive(storm, tick)) return 0;
  return storm.table?.findLast(([ticks]) => storm.start + ticks <= tick)?.[1] ?? storm.rain;
}

/** The next tick at which a storm's rain changes or ends. */
export function nextStormChange(storm: Storm | null, tick: number): number {
  if (!isStormActive(storm, tick)) return Infinity;
  const row = storm.table?.find(([ticks]) => storm.start + ticks > tick);
  return Math.min(storm.end, row ? storm.start + row[0] : Infinity);
}

/** Returns a new storm, which replaces the latest. A storm of no ticks only ends the one under way. */
export function stormAfter(
  latest: Storm | null,
  tick: number,
  { rain, ticks, table }: NewStorm,
): Storm | null {
  if (ticks > 0) return { start: tick, end: tick + ticks, rain, ...(table?.length && { table }) };
  return isStormActive(latest, tick) ? { ...latest, end: tick } : latest;
}

/** How many ticks a storm may last. In a real place the limit is in real time. */
export function longestStorm(spec: WorldSpec): number {
  const secondsPerSecond = ruleScaleOf(spec)?.secondsPerSecond ?? Infinity;
  const ticks = Math.ceil((LIMITS.realStormHours * 3600 * TICKS_PER_SECOND) / secondsPerSecond);
  return Math.min(Math.max(LIMITS.stormTicks, ticks), MAX_STORM_TICKS);
}

/** No scale lets a storm last longer than this. */
export const MAX_STORM_TICKS = 1 << 27;

/** A spell of steady rain, in real units. */
export interface Spell {
  hours: number;
  mmPerHour: number;
}

/** The storm that gives some spells in turn. Each lasts a whole number of ticks, at the rate that keeps its depth. */
export function stormOfSpells(scale: TrueScale, spells: readonly Spell[]): NewStorm {
  const ticksPerHour = (3600 * TICKS_PER_SECOND) / scale.secondsPerSecond;
  const rows: StormRow[] = [];
  let [hours, ticks] = [0, 0];
  for (const spell of spells.filter((each) => each.hours > 0)) {
    const length = Math.max(1, Math.round((hours += spell.hours) * ticksPerHour) - ticks);
    const rain = ((spell.mmPerHour / scale.millimetresPerHour) * spell.hours * ticksPerHour) / length;
    if (rain > SETTING_RANGES.rain[1]) {
      const most = Math.floor(SETTING_RANGES.rain[1] * scale.millimetresPerHour);
      throw new Refusal(
        `${spell.mmPerHour} mm/h is too much rain for this world's scale; the limit is ${most}.`,
      );
    }
    rows.push([ticks, rain]);
    ticks += length;
  }
  return { rain: rows.at(0)?.[1] ?? 0, ticks, ...(rows.length > 1 && { table: rows.slice(1) }) };
}

/** Why a world cannot have a storm, or null if it can. */
export function whyNoStorm(spec: WorldSpec, { ticks, table = [] }: NewStorm): string | null {
  if (ticks > longestStorm(spec))
    return `A storm lasts at most ${isRealPlace(spec) ? `${LIMITS.realStormHours} hours` : `${LIMITS.stormTicks / TICKS_PER_SECOND} seconds`} in this world.`;
  const isInOrder = table.every(([at], i) => at > (i > 0 ? table[i - 1][0] : 0));
  return isInOrder ? null : "The rows of a storm's table must be in the order of their times.";
}

/** Why a storm's rain would never fall, or null. A column gets whole units, so a storm has to bring at least one. */
export function whyTooLittle(spec: WorldSpec, { rain, ticks, table = [] }: NewStorm): string | null {
  const rows: StormRow[] = [[0, rain], ...table.filter(([at]) => at < ticks)];
  const units = rows.reduce((sum, [at, rate], i) => sum + rate * ((rows.at(i + 1)?.[0] ?? ticks) - at), 0);
  if (units === 0 || units >= 1) return null;
  const least = (1000 * (ruleScaleOf(spec)?.metresPerLayer ?? 1)) / ONE;
  return `That storm is too little to count here; the least is ${least.toPrecision(2)} mm in all.`;
}
