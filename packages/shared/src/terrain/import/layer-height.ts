/** Chooses the height of a layer for an import that does not give its relief. */
import { clamp } from '../../vector';
import { MAX_RELIEF } from './heightmap-plan';

/** The most relief, as a share of the longer side, that stretching gives a real place and a map with no scale. */
const [REAL_RELIEF, UNSCALED_RELIEF] = [0.2, 0.29];
/** Stretching stops when a tenth of the slopes are drawn steeper than this, in layers to a column. */
const STEEP_SLOPE = 1.2;
/** The water feels a drop of at most this many layers from one column to the next, and carries as many of depth. */
const MAX_FELT_LAYERS = 15;
/** A lower layer would be too little for a flood of 7.5 m. */
const MIN_LAYER_METRES = 0.5;

/** Returns a layer's height in the map's units. `span` is from its lowest ground to its highest ground or sea. */
export function chooseLayerHeight(
  heights: Float64Array,
  width: number,
  span: number,
  units: { metresPerColumn: number; metresPerUnit: number } | null,
): number {
  const across = Math.max(width, heights.length / width);
  const drops = sortedDrops(heights, width);
  const dropAt = (share: number): number => drops[Math.floor(share * (drops.length - 1))];
  const gentle = dropAt(0.9) / STEEP_SLOPE;
  if (!units) {
    const layers = Math.min(across * UNSCALED_RELIEF, gentle > 0 ? span / gentle : Infinity);
    return (span || 1) / clamp(Math.round(layers), 1, MAX_RELIEF);
  }
  const { metresPerColumn, metresPerUnit } = units;
  // Fine columns show houses and banks, which must not become towers. A plain of coarse ones needs stretching to be
  // seen. So the stretch is at most the square root of a column's metres, and land is never flattened for its looks.
  const stretched = Math.max(
    span / (across * REAL_RELIEF),
    gentle,
    Math.sqrt(metresPerColumn) / metresPerUnit,
  );
  const forLooks = Math.min(stretched, metresPerColumn / metresPerUnit);
  const forWater = Math.max(MIN_LAYER_METRES / metresPerUnit, dropAt(0.99) / MAX_FELT_LAYERS);
  return Math.max(forLooks, forWater, span / MAX_RELIEF);
}

/** The greater of each column's steps to the east and the south, from the least up. */
function sortedDrops(heights: Float64Array, width: number): Float32Array {
  const drops = new Float32Array(heights.length - width);
  for (let at = 0; at < drops.length; at++) {
    const east = (at + 1) % width === 0 ? 0 : heights[at + 1] - heights[at];
    drops[at] = Math.max(Math.abs(east), Math.abs(heights[at + width] - heights[at]));
  }
  return drops.sort();
}
