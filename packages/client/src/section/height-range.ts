import { firmFloorOf, type Sample } from './profile';

export type Range = readonly [low: number, high: number];

/** The least height that a chart spans, in voxels, so that a ripple does not look like a wave. */
const MIN_SPAN = 3;

/**
 * The heights that a chart shows: the followed basins, with their sand, their roofs and their energy line. It keeps the range that
 * it had while that still fits well, so that the axis stands still as the water moves.
 */
export function heightRange(samples: readonly Sample[], before: Range | null): Range {
  const low = Math.min(...samples.map(({ followed }) => firmFloorOf(followed)));
  const high = Math.max(
    low + MIN_SPAN,
    ...samples.map(({ followed, layers, stream }) =>
      Math.max(followed === layers[0] ? followed.floor : followed.ceiling + 1, stream?.energy ?? 0),
    ),
  );
  const span = high - low;
  const fits = before && before[0] < low && high <= before[1] && before[1] - before[0] < 2.5 * span;
  return fits ? before : [low - 0.1 * span, high + 0.15 * span];
}
