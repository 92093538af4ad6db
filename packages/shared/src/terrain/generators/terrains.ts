import * as z from 'zod';
import { CHALLENGE_NAMES } from '../../challenges/levels/catalog';
import { generateChallenge } from '../../challenges/levels/levels';
import { LIMITS } from '../../limits';
import { nameSchema, numberIn, parse } from '../../parse';
import { Refusal } from '../../refusal';
import type { Simulation } from '../../world/world';
import { newPlanetSchema } from '../planet-ground';
import { WorldBuilder } from '../world-builder';
import { beach } from './beach';
import { canal } from './canal';
import { CATALOG, TERRAIN_NAMES, type TerrainName } from './catalog';
import { catchment } from './catchment';
import { caves } from './caves';
import { earthDam } from './earth-dam';
import { empty, generateFromGrids } from './empty';
import { assignKinds } from './features';
import { flume } from './flume';
import { fountains } from './fountains';
import type { FlatGenerator, PlanetGenerator } from './generator';
import { island } from './island';
import { ocean } from './ocean';
import { planet } from './planet';
import { sandbox } from './sandbox';
import { streamTable } from './stream-table';
import { valley } from './valley';

const TERRAINS: Record<TerrainName, FlatGenerator | PlanetGenerator> = {
  valley,
  'earth-dam': earthDam,
  beach,
  'stream-table': streamTable,
  catchment,
  island,
  canal,
  caves,
  fountains,
  flume,
  planet,
  ocean,
  sandbox,
  empty,
};

function side(axis: number): z.ZodInt {
  const [low, high] = [LIMITS.minSize[axis], LIMITS.maxSize[axis]];
  const error = `a world is ${low} to ${high} voxels ${['wide', 'high', 'deep'][axis]}`;
  return z.int(error).min(low, error).max(high, error);
}

export const sizeSchema = z.tuple([side(0), side(1), side(2)]);

const gridSchema = z.custom<ArrayLike<unknown>>(
  (grid) => Array.isArray(grid) || (ArrayBuffer.isView(grid) && 'length' in grid),
  'expected an array or a typed array, with a number for each column',
);

const metres = numberIn([0.01, 100_000]);

const optionsSchema = z.strictObject({
  terrain: z.enum(TERRAIN_NAMES).default('valley'),
  size: sizeSchema.optional(),
  planet: newPlanetSchema.optional(),
  seed: z.int().default(1),
  name: nameSchema.optional(),
  scale: z
    .strictObject({
      metresPerColumn: metres,
      metresPerLayer: metres,
      baseMetres: numberIn([-1e5, 1e5]).default(0),
    })
    .optional(),
  ground: gridSchema.optional(),
  sand: gridSchema.optional(),
  water: gridSchema.optional(),
});

/** A challenge has its own land, and is the same for everybody, so a seed changes nothing. */
const challengeSchema = z.strictObject({
  challenge: z.enum(CHALLENGE_NAMES),
  name: nameSchema.optional(),
  seed: z.int().optional(),
});

/** Creates a world from unchecked options. The same options always give the same world. */
export function generateWorld(options: unknown = {}): Simulation {
  if ((options as { challenge?: unknown } | null)?.challenge !== undefined) {
    const { challenge, name } = parse(challengeSchema, options, 'options for a challenge');
    return generateChallenge(challenge, name);
  }
  const {
    terrain: generator,
    size,
    planet,
    seed,
    name,
    scale = null,
    ground,
    sand,
    water,
  } = parse(optionsSchema, options, 'world options');
  const hasGrids = [ground, sand, water].some((grid) => grid !== undefined);
  if (hasGrids && generator !== 'empty')
    throw new Refusal(
      `The terrain "${generator}" has its own ground and water. Grids need terrain: 'empty'.`,
    );
  if (scale && generator !== 'empty')
    throw new Refusal(`The terrain "${generator}" takes no scale. A scale needs terrain: 'empty'.`);
  const terrain = TERRAINS[generator];
  const label = {
    name: name ?? CATALOG[generator].title,
    origin: { generator, version: terrain.version, seed },
  };
  if ('generatePlanet' in terrain) {
    if (size) throw new Refusal('A planet takes no size. Give it a side, and layers if you like.');
    return assignKinds(terrain.generatePlanet(label, planet ?? {}));
  }
  if (planet)
    throw new Refusal(`The terrain "${generator}" is flat, so it takes none of a planet's options.`);
  const builder = new WorldBuilder({ ...label, size: size ?? terrain.size, scale: terrain.scale ?? scale });
  return hasGrids
    ? generateFromGrids(builder, { ground, sand, water })
    : assignKinds(terrain.generate(builder, seed));
}
