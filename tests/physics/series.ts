/** Sums up lists of readings. */

export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

export function mean(values: readonly number[]): number {
  return sum(values) / values.length;
}

export function range(values: readonly number[]): number {
  return Math.max(...values) - Math.min(...values);
}

/** The index, with its fraction, at which some values fall through a level for the last time. */
export function lastFall(values: readonly number[], level: number): number {
  const i = values.findLastIndex((value) => value > level);
  return i + (values[i] - level) / (values[i] - values[i + 1]);
}

/** The indices, with their fractions, at which some values change sign. */
export function zeroCrossings(values: readonly number[]): number[] {
  return values.flatMap((value, i) =>
    i > 0 && value < 0 !== values[i - 1] < 0 ? [i - value / (value - values[i - 1])] : [],
  );
}

/** The area between two profiles. */
export function distanceL1(a: readonly number[], b: readonly number[]): number {
  return sum(a.map((value, i) => Math.abs(value - b[i])));
}
