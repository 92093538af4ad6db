import { columnsOfMap } from '@spillway/shared/formats/heightmap/equirectangular';
import type { Heightmap } from '@spillway/shared/formats/heightmap/heightmap';
import { SAND_COLORS } from '@spillway/shared/sand/colors';
import { bindingOf, BINDINGS } from '@spillway/shared/sand/layer';
import type { Model } from '@spillway/shared/voxels/model';
import { rgbFromHex } from '@spillway/shared/voxels/palette';
import { voxelIn } from '@spillway/shared/voxels/voxels';
import { floorOf } from '@spillway/shared/water/slots';
import { ONE } from '@spillway/shared/water/units';
import type { Globe } from '@spillway/shared/world/globe';
import type { Simulation } from '@spillway/shared/world/world';
import { DEPTH_COLORS } from '../render/map/map-colors';

const MAX_SIDE_PIXELS = 360;

/** A file seen from above: a height for each pixel, NaN where there is nothing, and for a model its colour. */
export interface Thumbnail {
  width: number;
  height: number;
  heights: Float32Array;
  colors: Int32Array | null;
}

/** Scales an image down to at most `MAX_SIDE_PIXELS` a side. `sources` holds the source index of each new pixel. */
function sample(across: number, down: number): { width: number; height: number; sources: number[] } {
  const step = Math.max(1, Math.max(across, down) / MAX_SIDE_PIXELS);
  const [width, height] = [across, down].map((length) => Math.max(1, Math.floor(length / step)));
  const sources = Array.from(
    { length: width * height },
    (_, i) => Math.floor(Math.floor(i / width) * step) * across + Math.floor((i % width) * step),
  );
  return { width, height, sources };
}

export function thumbnailOfMap(map: Heightmap): Thumbnail {
  const { width, height, sources } = sample(map.width, map.height);
  return { width, height, heights: Float32Array.from(sources, (i) => map.values[i]), colors: null };
}

export function thumbnailOfModel({ size, cells, palette }: Model): Thumbnail {
  const { width, height, sources } = sample(size[0], size[2]);
  const tops = sources.map((column) =>
    cells.subarray(column * size[1], (column + 1) * size[1]).findLastIndex((cell) => cell !== 0),
  );
  const colors = Int32Array.from(tops, (top, i) =>
    top < 0 ? 0 : palette[cells[sources[i] * size[1] + top] - 1],
  );
  return { width, height, heights: Float32Array.from(tops, (top) => (top < 0 ? NaN : top)), colors };
}

/** Draws a planet and its water in the equirectangular projection. */
export function thumbnailOfPlanet({ voxels, palette, water }: Simulation, globe: Globe): Thumbnail {
  const columns = columnsOfMap(globe, MAX_SIDE_PIXELS / 2);
  const heights = Float32Array.from(columns, (column) => floorOf(water.slots.shape[column]) / ONE);
  const sea = rgbFromHex(DEPTH_COLORS[0]);
  const colors = columns.map((column, i) => {
    if (water.state[column] > ONE / 16) return sea;
    if (water.sand[column] !== 0) return rgbFromHex(SAND_COLORS[BINDINGS[bindingOf(water.sand[column])]]);
    return heights[i] > 0 ? palette.rgbOf(voxelIn(voxels, column, heights[i] - 1)) : 0;
  });
  return { width: MAX_SIDE_PIXELS, height: MAX_SIDE_PIXELS / 2, heights, colors };
}
