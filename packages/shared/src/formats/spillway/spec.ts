/** The schema of the `WorldSpec` in a .spillway file: a flat world of one face, or a planet of six. */
import * as z from 'zod';
import { LIMITS } from '../../limits';
import { creditSchema, integerIn, numberIn, parse } from '../../parse';
import { sizeSchema } from '../../terrain/generators/terrains';
import { sideSchema } from '../../terrain/planet-ground';
import { PLANET_RANGES } from '../../terrain/planet-plan';
import { SETTING_RANGES } from '../../water/settings';
import { CUBE } from '../../world/cube-map';
import { sizeOfPlanet } from '../../world/planet';
import type { WorldSpec } from '../../world/spec';
import { placeSchema } from './place';

const name = z.string().min(1).max(LIMITS.nameLength);
const origin = z.strictObject({ generator: name, version: z.int(), seed: z.int() });
const metres = numberIn([0, 1e12]);
const scale = z.strictObject({
  metresPerColumn: metres,
  metresPerLayer: metres,
  baseMetres: numberIn([-1e12, 1e12]),
});

const ONE_FACE = 'only planets have joins, and flat worlds have one face';
const wall = z.null(ONE_FACE);
const flat = z.strictObject({
  name,
  size: sizeSchema,
  faces: z.tuple([z.strictObject({ joins: z.tuple([wall, wall, wall, wall]) })], ONE_FACE),
  origin,
  scale: scale.nullable(),
  place: placeSchema.exactOptional(),
  credit: creditSchema.exactOptional(),
});

const round = z
  .strictObject({
    name,
    size: z.tuple([z.int(), integerIn([LIMITS.minSize[1], LIMITS.maxSize[1]]), z.int()]),
    faces: z
      .unknown()
      .refine(
        (faces) => JSON.stringify(faces) === JSON.stringify(CUBE),
        "a planet's faces are those of a cube",
      )
      .transform(() => CUBE),
    origin,
    scale: scale.extend({ metresPerLayer: numberIn(PLANET_RANGES.metresPerLayer) }),
    planet: z.strictObject({
      radius: numberIn(PLANET_RANGES.radius),
      gravity: numberIn(PLANET_RANGES.gravity),
      day: integerIn(SETTING_RANGES.day),
      seaLevel: numberIn([0, LIMITS.maxSize[1]]),
      thickness: numberIn([0.01, 1]),
    }),
  })
  .refine(({ size: [width, layers, depth] }) => {
    const side = sideSchema.safeParse(depth / 2).data;
    return side && width === sizeOfPlanet(side, layers)[0];
  }, `a planet is three sides wide and two deep, and a side is a multiple of 32 up to ${LIMITS.planetSide[1]}`)
  .refine(
    ({ size, planet }) => planet.seaLevel <= size[1] && planet.seaLevel * planet.thickness < size[2] / 3,
    "a planet's sea lies under its top, and its floor over its centre",
  );

export const worldSpecSchema = z
  .looseObject({})
  .transform((given): WorldSpec =>
    parse('planet' in given ? round : flat, given, 'charter in this .spillway file'),
  );
