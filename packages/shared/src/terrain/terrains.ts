import * as z from 'zod';
import { LIMITS } from '../limits';
import { parse } from '../parse';
import type { Vec3 } from '../vector';
import type { Simulation } from '../world/world';
import { Landscape } from './landscape';
import { valley } from './valley';

export interface Terrain {
  /** The name of a new world of this kind. */
  title: string;
  /** Rises whenever a seed comes to give a different world. */
  version: number;
  size: Vec3;
  generate(landscape: Landscape, seed: number): Simulation;
}

const TERRAINS = {
  valley,
  empty: {
    title: 'Empty world',
    version: 1,
    size: [256, 128, 256],
    generate: (landscape) => landscape.finish(),
  },
} satisfies Record<string, Terrain>;

export type TerrainName = keyof typeof TERRAINS;

function side(axis: number): z.ZodInt {
  const [low, high] = [LIMITS.minSize[axis], LIMITS.maxSize[axis]];
  const error = `a world is ${low} to ${high} voxels ${['wide', 'high', 'deep'][axis]}`;
  return z.int(error).min(low, error).max(high, error);
}

export const sizeSchema = z.tuple([side(0), side(1), side(2)]);

const optionsSchema = z.strictObject({
  terrain: z.enum(Object.keys(TERRAINS) as TerrainName[]).default('valley'),
  size: sizeSchema.optional(),
  seed: z.int().default(1),
  name: z.string().trim().min(1).max(LIMITS.nameLength).optional(),
});

/** A new world from options that come from outside. The same options always give the same world. */
export function generateWorld(options: unknown = {}): Simulation {
  const { terrain: generator, size, seed, name } = parse(optionsSchema, options, 'world options');
  const terrain: Terrain = TERRAINS[generator];
  const origin = { generator, version: terrain.version, seed };
  return terrain.generate(
    new Landscape({ name: name ?? terrain.title, size: size ?? terrain.size, origin, scale: null }),
    seed,
  );
}
