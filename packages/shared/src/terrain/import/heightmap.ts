import * as z from 'zod';
import { type Crop, type Heightmap, rangeOf } from '../../formats/heightmap/heightmap';
import { LIMITS } from '../../limits';
import { integerIn, numberIn, parse } from '../../parse';
import { Refusal } from '../../refusal';
import type { Vec3 } from '../../vector';
import { cellIndex, type Model } from '../../voxels/model';
import { Palette, rgbFromHex } from '../../voxels/palette';
import { OPEN_SEA_ALL_ROUND } from '../../water/world-sides';
import { ONE } from '../../water/units';
import type { WorldSpec } from '../../world/spec';
import type { Simulation } from '../../world/world';
import { COLORS, groundStrata } from '../generators/features';
import { type Strata, WorldBuilder } from '../world-builder';
import { BEDROCK, type HeightmapOptions, MAX_RELIEF, planHeightmap } from './heightmap-plan';
import { resample } from './heightmap-resample';
import { planetFromHeightmap, planetMapSchema } from './planet-map';

export type { HeightmapOptions };

export const METRES_ACROSS = [0.01, 100_000_000] as const;
export const METRES_HIGH = [-100_000, 100_000] as const;

export const heightmapOptionsSchema = z.object({
  size: integerIn([LIMITS.minSize[0], LIMITS.maxSize[0]]).optional(),
  relief: integerIn([1, MAX_RELIEF]).optional(),
  crop: z
    .tuple([z.int().min(0), z.int().min(0), z.int().min(1), z.int().min(1)])
    .readonly()
    .optional(),
  seaLevel: z.number().optional(),
  metres: z
    .strictObject({
      across: numberIn(METRES_ACROSS),
      low: numberIn(METRES_HIGH).optional(),
      high: numberIn(METRES_HIGH).optional(),
    })
    .optional(),
  planet: planetMapSchema.optional(),
});

const FLAT_ONLY = {
  size: 'A planet takes no size. Give it a side.',
  relief: 'A planet takes no height. Give it layers, or metres to a layer.',
  crop: 'A planet takes the whole map, and no crop.',
  metres: 'A planet takes no length across. Give it a radius.',
} as const;

/** The ground's colours, each with the fraction of the land's height that it reaches. */
const BELTS = [
  [0.1, COLORS.meadow],
  [0.24, COLORS.grass],
  [0.38, COLORS.upland],
  [0.46, COLORS.ochre],
  [0.58, COLORS.rock],
  [Infinity, COLORS.snow],
] as const;

/** How far the sea stands under the lowest dry ground, in voxels. */
const FREEBOARD = 0.25;

interface Ground {
  size: Vec3;
  relief: number;
  scale: WorldSpec['scale'];
  /** The height of the lowest dry ground, where there is a sea. */
  shore: number | null;
  strataAt: (x: number, z: number) => Strata;
}

export function worldFromHeightmap(map: Heightmap, options: HeightmapOptions): Simulation {
  const { planet, seaLevel } = parse(heightmapOptionsSchema, options, 'heightmap options');
  if (planet) {
    const flatOption = Object.entries(FLAT_ONLY).find(
      ([option]) => options[option as keyof typeof FLAT_ONLY] !== undefined,
    );
    if (flatOption) throw new Refusal(flatOption[1]);
    return planetFromHeightmap(map, options.name, planet, seaLevel);
  }
  const { size, scale, shore, strataAt } = shapeGround(map, options, BEDROCK);
  const origin = { generator: 'heightmap', version: 2, seed: 0 };
  const builder = new WorldBuilder({ name: options.name, size, origin, scale });
  builder.layGround(strataAt);
  const sea = shore === null ? 0 : Math.max(shore - FREEBOARD, 0);
  if (shore !== null) builder.configure({ ...OPEN_SEA_ALL_ROUND, seaLevel: sea * ONE });
  return builder.finish(() => sea);
}

/** Returns the same ground as a model, to place as a stamp. It has a thin base, and a sea's bed but not its water. */
export function modelFromHeightmap(map: Heightmap, options: Omit<HeightmapOptions, 'name'>): Model {
  const base = options.seaLevel === undefined ? 1 : 2;
  const ground = shapeGround(map, options, base);
  const size: Vec3 = [ground.size[0], base + ground.relief, ground.size[2]];
  const cells = new Uint8Array(size[0] * size[1] * size[2]);
  const palette = new Palette();
  for (let z = 0; z < size[2]; z++) {
    for (let x = 0; x < size[0]; x++) {
      let y = 0;
      for (const [top, color] of ground.strataAt(x, z)) {
        if (top > y)
          for (const voxel = palette.voxelFor(rgbFromHex(color)); y < top; y++)
            cells[cellIndex(size, x, y, z)] = voxel;
      }
    }
  }
  return { size, cells, palette: palette.entries };
}

/** Works out the ground's strata and scale. `base` is the thickness of the ground at its lowest point. */
function shapeGround(map: Heightmap, input: Omit<HeightmapOptions, 'name'>, base: number): Ground {
  const options = parse(heightmapOptionsSchema, input, 'heightmap options');
  const crop = cropWithin(map, options.crop);
  const { size, across, relief } = planHeightmap(map, options);
  const { seaLevel = -Infinity } = options;
  const { min, max } = rangeOf(map, crop);
  const unitsPerLayer = (Math.max(max, seaLevel) - min || 1) / relief;
  const topOf = (value: number): number => base + Math.round((value - min) / unitsPerLayer);
  const shore = options.seaLevel === undefined ? null : topOf(seaLevel);
  const lowestLand = Math.max(min, seaLevel);

  const realScale = realScaleOf(map, options.metres);
  const pixelsPerColumn = Math.max(crop[2] * map.pixelAspect, crop[3]) / across;
  const scale = realScale && {
    metresPerColumn: realScale.metresPerPixel * pixelsPerColumn,
    metresPerLayer: realScale.metresPerUnit * unitsPerLayer,
    baseMetres: realScale.lowMetres + realScale.metresPerUnit * (min - map.min - base * unitsPerLayer),
  };

  const heights = resample(map, crop, size[0], size[2]);
  const strataAt = (x: number, z: number): Strata => {
    const value = heights[z * size[0] + x];
    // Shallows that would round up to the shore stay under water, so the coast is where the map has it.
    if (value <= seaLevel) return groundStrata(Math.min(topOf(value), topOf(seaLevel) - 1), COLORS.sand);
    const share = (value - lowestLand) / (max - lowestLand);
    return groundStrata(topOf(value), (BELTS.find(([top]) => share < top) ?? BELTS[0])[1]);
  };
  return { size, relief, scale, shore, strataAt };
}

function cropWithin({ width, height }: Heightmap, crop: Crop = [0, 0, width, height]): Crop {
  if (crop[0] + crop[2] <= width && crop[1] + crop[3] <= height) return crop;
  throw new Refusal(
    `The crop ${crop.join(',')} reaches outside the heightmap, which is ${width} × ${height} pixels.`,
  );
}

/** Returns the metres in a pixel and in a unit of height, from the user's options or else from the file. */
function realScaleOf(
  map: Heightmap,
  metres: HeightmapOptions['metres'],
): { metresPerPixel: number; metresPerUnit: number; lowMetres: number } | null {
  const metresPerPixel = metres
    ? metres.across / Math.max(map.width * map.pixelAspect, map.height)
    : map.metresPerPixel;
  if (metresPerPixel === null) return null;
  const { low, high } = metres ?? {};
  if (low === undefined && high === undefined && map.inMetres) {
    return { metresPerPixel, metresPerUnit: 1, lowMetres: map.min };
  }
  if (low === undefined || high === undefined || high <= low) {
    throw new Refusal(
      'True metres for this heightmap need its lowest ground too, and a highest that is above it.',
    );
  }
  return { metresPerPixel, metresPerUnit: (high - low) / (map.max - map.min || 1), lowMetres: low };
}
