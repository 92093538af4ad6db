import { ceilingOf, floorOf, withKind } from './slots';

/** How much of the water that stands in a basin lies between two heights. */
export function waterBetween(span: number, water: number, low: number, high: number): number {
  const surface = Math.min(floorOf(span) + water, ceilingOf(span));
  return Math.max(0, Math.min(surface, high) - Math.max(floorOf(span), low));
}

/**
 * Shares a column's water out among its new basins, with none made or lost. Both lists run from the sky down.
 *
 * Water whose place is still air stays in the basin there. What voxels displaced rises into what is left of its
 * old basin, and what finds no room there is pushed up to the sky basin.
 */
export function displace(
  spans: readonly number[],
  waters: readonly number[],
  newSpans: readonly number[],
): number[] {
  const result = newSpans.map(() => 0);
  const displaced = spans.map((span, i) => {
    let left = waters[i];
    newSpans.forEach((newSpan, j) => {
      // A basin that the edit missed keeps its pressure too.
      const kept =
        withKind(newSpan, 0) === withKind(span, 0)
          ? waters[i]
          : waterBetween(span, waters[i], floorOf(newSpan), ceilingOf(newSpan));
      result[j] += kept;
      left -= kept;
    });
    return left;
  });
  spans.forEach((span, i) => {
    let left = displaced[i];
    for (let j = newSpans.length - 1; j > 0 && left > 0; j--) {
      const [floor, ceiling] = [floorOf(newSpans[j]), ceilingOf(newSpans[j])];
      if (floor >= ceilingOf(span) || ceiling <= floorOf(span)) continue;
      const taken = Math.min(left, Math.max(0, ceiling - floor - result[j]));
      result[j] += taken;
      left -= taken;
    }
    result[0] += left;
  });
  return result;
}
