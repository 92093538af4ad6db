/** The gaps in a grid of heights, which is row by row and has NaN where there is no data. */
import { eachNeighbour } from './neighbours';

const SMOOTHING_SWEEPS = 16;

/**
 * Fills gaps from their rims inward with the mean of the neighbours, which can be neither a pit nor a spike. Returns
 * how many steps each column is from the data.
 */
export function fillGaps(heights: Float64Array, width: number): Uint16Array {
  const fillWithMean = (at: number): void => {
    let [sum, count] = [0, 0];
    eachNeighbour(heights, width, at, (neighbour) => {
      if (Number.isNaN(heights[neighbour])) return;
      sum += heights[neighbour];
      count++;
    });
    heights[at] = sum / count;
  };

  const gaps: number[] = [];
  const distances = new Uint16Array(heights.length);
  const findGapsBeside = (from: number): void =>
    eachNeighbour(heights, width, from, (at) => {
      if (distances[at] || !Number.isNaN(heights[at])) return;
      distances[at] = distances[from] + 1;
      gaps.push(at);
    });
  heights.forEach((height, at) => Number.isNaN(height) || findGapsBeside(at));
  for (const at of gaps) {
    fillWithMean(at);
    findGapsBeside(at);
  }
  for (let sweep = 0; sweep < SMOOTHING_SWEEPS; sweep++) gaps.forEach(fillWithMean);
  return distances;
}

/** Marks the gaps that reach the grid's rim. They are beyond the survey, or sea, and not holes in it. */
export function findOutside(heights: Float64Array, width: number): Uint8Array {
  const isOutside = new Uint8Array(heights.length);
  const found: number[] = [];
  const find = (at: number): void => {
    if (isOutside[at] || !Number.isNaN(heights[at])) return;
    isOutside[at] = 1;
    found.push(at);
  };
  for (let x = 0; x < width; x++) [x, heights.length - 1 - x].forEach(find);
  for (let row = 0; row < heights.length; row += width) [row, row + width - 1].forEach(find);
  for (const at of found) eachNeighbour(heights, width, at, find);
  return isOutside;
}
