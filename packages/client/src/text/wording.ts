import { LIMITS } from '@spillway/shared/limits';
import { cleanName } from '@spillway/shared/names';

export function count(number: number, thing: string): string {
  return `${number} ${thing}${number === 1 ? '' : 's'}`;
}

/** Wraps a name in Unicode bidi isolates, so that a right-to-left name cannot reorder the sentence around it. */
export function bidiIsolated(name: string): string {
  return `\u2068${name}\u2069`;
}

/** Appends an ending to a name. Only the name is shortened to fit, because the ending tells two copies apart. */
export function nameWith(name: string, ending: string): string {
  return cleanName(name.slice(0, LIMITS.nameLength - ending.length)) + ending;
}

export function formatMoment(iso: string): string {
  const date = new Date(iso);
  const isToday = date.toDateString() === new Date().toDateString();
  return date.toLocaleString(undefined, { dateStyle: isToday ? undefined : 'medium', timeStyle: 'short' });
}

export function formatTimeLeft(ms: number): string {
  const minutes = Math.ceil(ms / 60_000);
  if (ms < 60_000) return `${count(Math.ceil(ms / 1000), 'second')} left`;
  return `${minutes < 120 ? count(minutes, 'minute') : count(Math.round(minutes / 60), 'hour')} left`;
}
