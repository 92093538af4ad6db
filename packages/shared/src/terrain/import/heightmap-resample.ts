import type { Crop, Heightmap } from '../../formats/heightmap/heightmap';
import { fillGaps } from './gaps';

/** Returns a height for each column, row by row, with the map's gaps filled. The crop must hold some data. */
export function resample(map: Heightmap, crop: Crop, width: number, depth: number): Float64Array {
  const heights = averagePixels(map, crop, width, depth);
  fillGaps(heights, width);
  return heights;
}

/** Returns a height for each column, row by row, with NaN where none of its pixels has data. */
export function averagePixels(map: Heightmap, crop: Crop, width: number, depth: number): Float64Array {
  const [left, top, across, down] = crop;
  const [spansX, spansZ] = [footprints(left, across, width), footprints(top, down, depth)];
  return new Float64Array(width * depth).map((_, i) =>
    meanOver(map, spansX[i % width], spansZ[Math.floor(i / width)]),
  );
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
