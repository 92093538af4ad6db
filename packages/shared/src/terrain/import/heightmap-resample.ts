import type { Crop, Heightmap } from '../../formats/heightmap/heightmap';

const SMOOTHING_SWEEPS = 16;

/** Returns a height for each column, row by row, with the map's gaps filled. The crop must hold some data. */
export function resample(map: Heightmap, crop: Crop, width: number, depth: number): Float64Array {
  const [left, top, across, down] = crop;
  const [spansX, spansZ] = [footprints(left, across, width), footprints(top, down, depth)];
  const heights = new Float64Array(width * depth).map((_, i) =>
    meanOver(map, spansX[i % width], spansZ[Math.floor(i / width)]),
  );
  bridgeGaps(heights, width, depth);
  return heights;
}

type Span = readonly [from: number, to: number];

/**
 * Returns the range of pixels under each column. A range narrower than a pixel is widened to one, which interpolates
 * linearly.
 */
function footprints(first: number, pixels: number, columns: number): Span[] {
  const step = pixels / columns;
  const half = Math.max(step, 1) / 2;
  return Array.from({ length: columns }, (_, column) => {
    const centre = (column + 0.5) * step;
    return [first + Math.max(centre - half, 0), first + Math.min(centre + half, pixels)];
  });
}

/** Returns the mean over a rectangle of pixels, or NaN if none of them has data. */
function meanOver({ width, values }: Heightmap, [left, right]: Span, [top, bottom]: Span): number {
  let [base, sum, area] = [NaN, 0, 0];
  for (let row = Math.floor(top); row < bottom; row++) {
    const rowShare = Math.min(row + 1, bottom) - Math.max(row, top);
    for (let pixel = Math.floor(left); pixel < right; pixel++) {
      const value = values[row * width + pixel];
      if (Number.isNaN(value)) continue;
      // Summing differences keeps flat ground exact, so a plain at sea level is all on one side of it.
      if (Number.isNaN(base)) base = value;
      const share = rowShare * (Math.min(pixel + 1, right) - Math.max(pixel, left));
      sum += (value - base) * share;
      area += share;
    }
  }
  return base + sum / area;
}

/** Fills gaps from their rims inward with the mean of the neighbours, which can be neither a pit nor a spike. */
function bridgeGaps(heights: Float64Array, width: number, depth: number): void {
  const eachNeighbour = (at: number, visit: (neighbour: number) => void): void => {
    if (at % width > 0) visit(at - 1);
    if (at % width < width - 1) visit(at + 1);
    if (at >= width) visit(at - width);
    if (at < width * (depth - 1)) visit(at + width);
  };
  const fillWithMean = (at: number): void => {
    let [sum, count] = [0, 0];
    eachNeighbour(at, (neighbour) => {
      if (Number.isNaN(heights[neighbour])) return;
      sum += heights[neighbour];
      count++;
    });
    heights[at] = sum / count;
  };

  const gaps: number[] = [];
  const found = new Uint8Array(heights.length);
  const find = (at: number): void => {
    if (found[at] || !Number.isNaN(heights[at])) return;
    found[at] = 1;
    gaps.push(at);
  };
  heights.forEach((height, at) => Number.isNaN(height) || eachNeighbour(at, find));
  for (const at of gaps) {
    fillWithMean(at);
    eachNeighbour(at, find);
  }
  for (let sweep = 0; sweep < SMOOTHING_SWEEPS; sweep++) gaps.forEach(fillWithMean);
}
