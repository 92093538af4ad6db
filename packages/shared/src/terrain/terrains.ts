import * as z from 'zod';
import { LIMITS } from '../limits';
import { parse } from '../parse';
import type { Vec3 } from '../vector';
import type { Simulation } from '../world/world';
import { canal } from './canal';
import { CATALOG, TERRAIN_NAMES, type TerrainName } from './catalog';
import { caves } from './caves';
import { fountains } from './fountains';
import { island } from './island';
import { Landscape } from './landscape';
import { sandbox } from './sandbox';
import { valley } from './valley';

export interface Terrain {
  /** Rises whenever a seed comes to give a different world. */
  version: number;
  size: Vec3;
  generate(landscape: Landscape, seed: number): Simulation;
}

const TERRAINS: Record<TerrainName, Terrain> = {
  valley,
  island,
  canal,
  caves,
  fountains,
  sandbox,
  empty: { version: 1, size: [256, 128, 256], generate: (landscape) => landscape.finish() },
};

function side(axis: number): z.ZodInt {
  const [low, high] = [LIMITS.minSize[axis], LIMITS.maxSize[axis]];
  const error = `a world is ${low} to ${high} voxels ${['wide', 'high', 'deep'][axis]}`;
  return z.int(error).min(low, error).max(high, error);
}

export const sizeSchema = z.tuple([side(0), side(1), side(2)]);

const optionsSchema = z.strictObject({
  terrain: z.enum(TERRAIN_NAMES).default('valley'),
  size: sizeSchema.optional(),
  seed: z.int().default(1),
  name: z.string().trim().min(1).max(LIMITS.nameLength).optional(),
});

/** A new world from options that come from outside. The same options always give the same world. */
export function generateWorld(options: unknown = {}): Simulation {
  const { terrain: generator, size, seed, name } = parse(optionsSchema, options, 'world options');
  const terrain = TERRAINS[generator];
  const origin = { generator, version: terrain.version, seed };
  return terrain.generate(
    new Landscape({
      name: name ?? CATALOG[generator].title,
      size: size ?? terrain.size,
      origin,
      scale: null,
    }),
    seed,
  );
}
