import type { Chart } from './chart';

/** What a scene measured, beside what physics expects. */
export interface Finding {
  what: string;
  measured: string;
  expected: string;
  /** The number that is judged: an error in per cent if the row has one, or else the measurement itself. */
  score: number;
  /** The least and the greatest score that hold. */
  bounds: readonly [low: number, high: number];
  /** The readings that the measurement was taken from. */
  chart?: Chart;
}

function figure(value: number): string {
  return String(Number(value.toPrecision(4))).replace('-', '−');
}

export function within(what: string, measured: number, expected: number, percent: number): Finding {
  const error = 100 * (measured / expected - 1);
  const digits = Math.abs(error).toFixed(percent < 1 ? 2 : 1);
  return {
    what,
    measured: `${figure(measured)} (${Number(digits) === 0 ? '' : error < 0 ? '−' : '+'}${digits}%)`,
    expected: `${figure(expected)} ± ${percent}%`,
    score: error,
    bounds: [-percent, percent],
  };
}

export function exactly(what: string, score: number, expected: number): Finding {
  return { what, measured: String(score), expected: String(expected), score, bounds: [expected, expected] };
}

export function between(what: string, score: number, low: number, high: number): Finding {
  return {
    what,
    measured: figure(score),
    expected: `${figure(low)} to ${figure(high)}`,
    score,
    bounds: [low, high],
  };
}

/** A score equal to the limit does not hold, so a current of 0 is not under 0. */
export function under(what: string, score: number, limit: number): Finding {
  return { ...between(what, score, -Infinity, limit - margin(limit)), expected: `under ${figure(limit)}` };
}

export function over(what: string, score: number, limit: number): Finding {
  return { ...between(what, score, limit + margin(limit), Infinity), expected: `over ${figure(limit)}` };
}

export function atLeast(what: string, score: number, limit: number): Finding {
  return { ...between(what, score, limit, Infinity), expected: `${figure(limit)} or more` };
}

function margin(limit: number): number {
  return Number.EPSILON * Math.max(1, Math.abs(limit));
}
