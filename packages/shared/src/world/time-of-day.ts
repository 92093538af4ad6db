/** The time of day. It is a setting that all players share, but it only lights the picture. */
import { TICKS_PER_SECOND } from '../water/units';

export interface TimeOfDay {
  /** The hour at tick 0, from 0 to 24. The sun rises at 6 and sets at 18. */
  hour: number;
  /** How long 24 hours take, in seconds of simulated time; 0 holds the hour still. */
  dayLength: number;
}

export const DEFAULT_TIME_OF_DAY: TimeOfDay = { hour: 14, dayLength: 0 };

export function isTimeOfDay(setting: string): boolean {
  return Object.hasOwn(DEFAULT_TIME_OF_DAY, setting);
}

export function hourAt({ hour, dayLength }: TimeOfDay, tick: number): number {
  return dayLength > 0 ? (hour + hoursPassed(dayLength, tick)) % 24 : hour;
}

/** Returns the time of day after a change at this tick. A given hour is that of now, and a new length makes no jump. */
export function timeOfDayAfter(before: TimeOfDay, changes: Partial<TimeOfDay>, tick: number): TimeOfDay {
  const { hour = hourAt(before, tick), dayLength = before.dayLength } = changes;
  return { hour: dayLength > 0 ? (hour + 24 - hoursPassed(dayLength, tick)) % 24 : hour, dayLength };
}

function hoursPassed(dayLength: number, tick: number): number {
  const period = dayLength * TICKS_PER_SECOND;
  return (24 * (tick % period)) / period;
}
