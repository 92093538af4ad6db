/** The colours and kinds of imported ground. A heightmap has neither, so they are guessed from height and slope. */
import { clamp } from '../../vector';
import type { GroundKind } from '../../voxels/ground-kinds';
import { COLORS, groundStrata, smoothstep } from '../generators/features';
import type { Strata } from '../world-builder';
import type { Land } from './land';

/** Grass from the lowest land to the highest, in steps that are too small to show as bands. */
const GRASSES = ['#89a65c', '#82a258', '#7b9d54', '#749851', '#6e934f', '#6a8e4e', '#688a4e'];
/** Ground that is more and more bare: three of thin grass, and then three of rock. */
const THIN_GRASSES = ['#728e54', '#7f905e', '#8b8f6a'];
const ROCKS = ['#908b77', '#8e8a80', COLORS.rock];
const BARE = [...THIN_GRASSES, ...ROCKS];
const SNOWS = ['#b9babb', '#dadee1', COLORS.snow];
const ROOF = '#a8705f';
const NO_DATA = '#b9bcb8';

const withKind = (kind: GroundKind, ...colors: string[]): [string, GroundKind][] =>
  colors.map((color) => [color, kind]);

/** Snow and ground with no data are plain. */
export const KIND_OF_COLOR = new Map([
  ...withKind('grass', ...GRASSES, ...THIN_GRASSES, COLORS.soil),
  ...withKind('rock', ...ROCKS, COLORS.darkRock, COLORS.ochre),
  ...withKind('paving', ROOF, COLORS.concrete),
  ...withKind('sand', COLORS.sand),
]);

/** Grass gives way to rock between these true slopes, which are 24° and 45°, and between these heights in metres. */
const ROCK_SLOPES = [0.45, 1] as const;
const ROCK_METRES = [2000, 2900] as const;
/** Snow begins between these heights, and does not lie on the steepest ground. */
const SNOW_METRES = [2900, 3400] as const;
const SNOW_SLOPES = [0.8, 1.5] as const;
/** The floor of a high plateau is not bare: those heights are raised to begin at least this far over it. */
const ABOVE_FLOOR_METRES = 600;
/** With no true heights, land is coloured as if its top, or else this layer, were this high. Low relief has no snow. */
const [UNSCALED_TOP_METRES, UNSCALED_TOP_LAYER] = [4400, 30];

/** Returns the colour of a column's surface. */
export function coverOf(land: Land, x: number, z: number): string {
  const { width, heights, relief, sea, scale, altitude } = land;
  const height = heights[z * width + x];
  if (sea !== null && height <= sea) return COLORS.sand;
  if (land.isOutside[z * width + x]) return NO_DATA;
  if (land.isRoof?.[z * width + x]) return ROOF;
  const shore = Math.max(sea ?? 0, 0);
  const floorMetres = altitude ? altitude.baseMetres + shore * altitude.metresPerLayer : 0;
  const metres =
    Math.min(floorMetres, ROCK_METRES[0] - ABOVE_FLOOR_METRES) +
    (height - shore) *
      (altitude?.metresPerLayer ?? UNSCALED_TOP_METRES / Math.max(relief - shore, UNSCALED_TOP_LAYER));
  const slope = slopeAt(land, x, z) * (scale ? scale.metresPerLayer / scale.metresPerColumn : 1);

  const snow = smoothstep(...SNOW_METRES, metres) * (1 - smoothstep(...SNOW_SLOPES, slope));
  const bareness = Math.max(smoothstep(...ROCK_SLOPES, slope), smoothstep(...ROCK_METRES, metres));
  const share = clamp((height - shore) / (relief - shore || 1), 0, 1);
  return shadeOf(SNOWS, snow) ?? shadeOf(BARE, bareness) ?? GRASSES[Math.round(share * (GRASSES.length - 1))];
}

/** Picks from a list by an amount from 0 to 1. An amount near 0 picks nothing. */
function shadeOf(colors: readonly string[], amount: number): string | undefined {
  const step = Math.round(amount * colors.length);
  return step > 0 ? colors[step - 1] : undefined;
}

/** The slope in layers to a column. Each axis takes its gentler side, so that the ground beside a wall is level. */
function slopeAt({ width, depth, heights }: Land, x: number, z: number): number {
  const at = z * width + x;
  const along = (step: number, hasBefore: boolean, hasAfter: boolean): number =>
    Math.min(
      hasBefore ? Math.abs(heights[at] - heights[at - step]) : Infinity,
      hasAfter ? Math.abs(heights[at + step] - heights[at]) : Infinity,
    );
  const [east, south] = [along(1, x > 0, x < width - 1), along(width, z > 0, z < depth - 1)];
  return Math.sqrt(east * east + south * south);
}

/** Returns the voxels of a column of a whole height. Only grass has soil under it. */
export function strataUnder(height: number, cover: string): Strata {
  if (cover === ROOF)
    return [
      [height - 1, COLORS.concrete],
      [height, ROOF],
    ];
  const kind = KIND_OF_COLOR.get(cover);
  if (kind === 'grass' || kind === 'sand') return groundStrata(height, cover);
  return [...groundStrata(height, COLORS.rock).slice(0, -1), [height, cover]];
}
