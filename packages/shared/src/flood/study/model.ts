/** Builds the world that a flood study runs in. */
import { LIMITS } from '../../limits';
import { WorldBuilder } from '../../terrain/world-builder';
import { clamp } from '../../vector';
import { roundToBed } from '../../voxels/fine-bed';
import { MAX_H_TO } from '../../water/step/constants';
import { ONE, TICKS_PER_SECOND } from '../../water/units';
import type { Simulation } from '../../world/world';
import type { Land } from './land';

/** The layers under the lowest land, which outlets may reach into; those of the land; and those over it. */
const [BELOW, RELIEF] = [16, 192];
const ABOVE = LIMITS.maxSize[1] - BELOW - RELIEF;
/** The step takes a drop, and a depth, of up to this many layers in full. */
export const TRUE_LAYERS = MAX_H_TO / ONE;
const [LAND, OUTLET] = ['#5a9a48', '#808080'];

function landHeights({ heights, isInside }: Land): Float64Array {
  return heights.filter((_, i) => isInside[i]).sort();
}

/**
 * The least height of a layer that holds the land's relief, its steep slopes and the depth of an inflow, in m³/s. Lower
 * layers run faster, and count water more finely.
 */
export function leastLayer(land: Land, inflow: number): number {
  const { heights, isInside, width, metresPerColumn } = land;
  const sorted = landHeights(land);
  const dropTo = (at: number, other: number): number =>
    isInside[other] ? Math.abs(heights[at] - heights[other]) : 0;
  const drops = heights
    .map((_, at) => (isInside[at] ? Math.max(dropTo(at, at + 1), dropTo(at, at + width)) : 0))
    .sort();
  // A slope over 2 is a wall, which water falls from and does not run down.
  const steep = Math.min(drops[Math.floor(0.999 * drops.length)], 2 * metresPerColumn);
  const relief = sorted[sorted.length - 1] - sorted[0];
  // The inflow would be about this deep in a channel of one column.
  const deep = clamp(Math.sqrt(inflow / metresPerColumn), 7.5, 30);
  return Math.max(deep / TRUE_LAYERS, steep / (TRUE_LAYERS - 1), relief / RELIEF);
}

export function secondsPerTick(metresPerColumn: number, metresPerLayer: number): number {
  return metresPerColumn / Math.sqrt(metresPerLayer) / TICKS_PER_SECOND;
}

export function buildModel(land: Land, metresPerLayer: number): Simulation {
  const { width, depth, heights, isInside, metresPerColumn } = land;
  const sorted = landHeights(land);
  const baseMetres = sorted[0] - BELOW * metresPerLayer;
  const layersOf = (metres: number): number => (metres - baseMetres) / metresPerLayer;
  const top = Math.min(Math.ceil(layersOf(sorted[sorted.length - 1])) + ABOVE, LIMITS.maxSize[1]);
  // Ground as high as the world is a wall, and takes no rain.
  const bedAt = (x: number, z: number): number =>
    Number.isNaN(heights[z * width + x]) ? top : clamp(layersOf(heights[z * width + x]), 1, top - 1);
  const builder = new WorldBuilder({
    name: 'Flood',
    size: [width, top, depth],
    origin: { generator: 'flood', version: 1, seed: 0 },
    scale: { metresPerColumn, metresPerLayer, baseMetres },
  });
  // Paving soaks up nothing, so all that reaches an outlet counts as outflow.
  builder.useKind('paving', OUTLET);
  builder.layGround((x, z) => [[roundToBed(bedAt(x, z)), isInside[z * width + x] ? LAND : OUTLET]]);
  builder.layFineBed(bedAt);
  return builder.finish();
}
