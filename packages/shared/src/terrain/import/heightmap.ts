import * as z from 'zod';
import type { Heightmap } from '../../formats/heightmap/heightmap';
import { LIMITS } from '../../limits';
import { creditSchema, integerIn, numberIn, parse } from '../../parse';
import { Refusal } from '../../refusal';
import type { Vec3 } from '../../vector';
import { roundToBed } from '../../voxels/fine-bed';
import { cellIndex, type Model } from '../../voxels/model';
import { entryOf, Palette, rgbFromHex } from '../../voxels/palette';
import { ONE } from '../../water/units';
import { OPEN_SEA_ALL_ROUND } from '../../water/world-sides';
import type { Simulation } from '../../world/world';
import { WorldBuilder } from '../world-builder';
import { BEDROCK, type HeightmapOptions, MAX_RELIEF, METRES_ACROSS, METRES_HIGH } from './heightmap-plan';
import { type Land, shapeLand } from './land';
import { coverOf, KIND_OF_COLOR, strataUnder } from './land-cover';
import { planetFromHeightmap, planetMapSchema } from './planet-map';
import type { LandSurvey } from './survey';

export type { HeightmapOptions };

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
  breach: z.boolean().optional(),
  openEdges: z.boolean().optional(),
  soak: z.boolean().optional(),
  credit: creditSchema.optional(),
  planet: planetMapSchema.optional(),
});

const FLAT_ONLY = {
  size: 'A planet takes no size. Give it a side.',
  relief: 'A planet takes no height. Give it layers, or metres to a layer.',
  crop: 'A planet takes the whole map, and no crop.',
  metres: 'A planet takes no length across. Give it a radius.',
  breach: 'Pits are breached only in a flat world.',
  openEdges: 'A planet has no edges to open.',
  soak: 'Soaking is an option of a flat import only.',
  credit: 'Only a flat world keeps a credit.',
} as const;

type FlatOptions = Omit<HeightmapOptions, 'name'>;

/** The least number of layers over the highest ground. */
const HEADROOM = 24;

export function worldFromHeightmap(map: Heightmap, input: HeightmapOptions): Simulation {
  const { planet, ...options } = parse(heightmapOptionsSchema, input, 'heightmap options');
  if (planet) {
    const flatOption = Object.entries(FLAT_ONLY).find(
      ([option]) => options[option as keyof typeof FLAT_ONLY] !== undefined,
    );
    if (flatOption) throw new Refusal(flatOption[1]);
    return planetFromHeightmap(map, input.name, planet, options.seaLevel);
  }
  const land = shapeLand(map, options);
  const { width, heights, scale, place } = land;
  const { credit } = options;
  const builder = new WorldBuilder({
    name: input.name,
    size: worldSizeOf(land),
    origin: { generator: 'heightmap', version: 3, seed: 0 },
    scale: scale && { ...scale, baseMetres: scale.baseMetres - BEDROCK * scale.metresPerLayer },
    ...(place && { place }),
    ...(credit && { credit }),
  });
  for (const [color, kind] of KIND_OF_COLOR) builder.useKind(kind, color);
  const heightAt = (x: number, z: number): number => roundToBed(BEDROCK + heights[z * width + x]);
  builder.layGround((x, z) => strataUnder(Math.floor(heightAt(x, z)), coverOf(land, x, z)));
  builder.layFineBed(heightAt, { everywhere: true });

  const sea = land.sea === null ? 0 : Math.max(roundToBed(BEDROCK + land.sea), 0);
  if (land.sea !== null) builder.configure({ ...OPEN_SEA_ALL_ROUND, seaLevel: sea * ONE });
  else if (options.openEdges) builder.configure({ edges: 'drain' });
  if (options.soak) builder.configure({ soak: null });
  return builder.finish(() => sea);
}

function worldSizeOf({ width, depth, relief }: Land): Vec3 {
  return [width, Math.min(Math.ceil((relief + BEDROCK + HEADROOM) / 32) * 32, LIMITS.maxSize[1]), depth];
}

export function surveyHeightmap(map: Heightmap, input: FlatOptions): LandSurvey {
  const land = shapeLand(map, { ...parse(heightmapOptionsSchema, input, 'heightmap options'), breach: true });
  const { relief, scale, pits, gapShare, widening } = land;
  return { size: worldSizeOf(land), relief, scale, pits, gapShare, widening };
}

/** Returns the same ground in whole voxels, to place as a stamp. It has a thin base, and a sea's bed but not its water. */
export function modelFromHeightmap(map: Heightmap, options: FlatOptions): Model {
  const land = shapeLand(map, parse(heightmapOptionsSchema, options, 'heightmap options'));
  const size: Vec3 = [land.width, 1 + Math.round(land.relief), land.depth];
  const cells = new Uint8Array(size[0] * size[1] * size[2]);
  const palette = new Palette();
  for (let z = 0; z < size[2]; z++) {
    for (let x = 0; x < size[0]; x++) {
      const height = 1 + Math.round(land.heights[z * land.width + x]);
      let y = 0;
      for (const [top, color] of strataUnder(height, coverOf(land, x, z))) {
        if (top <= y) continue;
        const voxel = palette.voxelFor(entryOf(rgbFromHex(color), 'matte', KIND_OF_COLOR.get(color)));
        for (; y < top; y++) cells[cellIndex(size, x, y, z)] = voxel;
      }
    }
  }
  return { size, cells, palette: palette.entries };
}
