/** Visits the columns that share a side with one, in a grid that is row by row. */
export function eachNeighbour(
  heights: Float64Array,
  width: number,
  at: number,
  visit: (at: number) => void,
): void {
  if (at % width > 0) visit(at - 1);
  if (at % width < width - 1) visit(at + 1);
  if (at >= width) visit(at - width);
  if (at < heights.length - width) visit(at + width);
}
