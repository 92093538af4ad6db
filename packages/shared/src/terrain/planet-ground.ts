/** What all new planets share: their options, their initial settings, noise, and the colours of their ground. */
import { createNoise3D } from 'simplex-noise';
import * as z from 'zod';
import { LIMITS } from '../limits';
import { seededRandom } from '../mix';
import { integerIn, numberIn } from '../parse';
import type { Vec3 } from '../vector';
import { CALM_WATER, SETTING_RANGES } from '../water/settings';
import type { WorldSpec } from '../world/spec';
import { COLORS } from './generators/features';
import { PLANET_RANGES, type PlanetPlan } from './planet-plan';
import { type Strata, WorldBuilder } from './world-builder';

const SIDES = `a planet's side is a multiple of 32 from ${LIMITS.planetSide.join(' to ')}`;

export const sideSchema = z
  .int(SIDES)
  .min(LIMITS.planetSide[0], SIDES)
  .max(LIMITS.planetSide[1], SIDES)
  .multipleOf(32, SIDES);

const planetOptionsSchema = z.strictObject({
  side: sideSchema.optional(),
  layers: integerIn(PLANET_RANGES.layers).optional(),
  metresPerLayer: numberIn(PLANET_RANGES.metresPerLayer).optional(),
  radius: numberIn(PLANET_RANGES.radius).optional(),
  gravity: numberIn(PLANET_RANGES.gravity).optional(),
  day: integerIn(SETTING_RANGES.day).optional(),
  bulge: numberIn(SETTING_RANGES.bulge).optional(),
});

export const newPlanetSchema = planetOptionsSchema.extend({
  depth: numberIn(PLANET_RANGES.depth).optional(),
});

/** Starts a planet with no ground. It has the spin that its relief is made under, so that its sea starts at rest. */
export function barePlanet(
  { size, scale, planet, bulge }: PlanetPlan,
  label: Pick<WorldSpec, 'name' | 'origin'>,
): WorldBuilder {
  const builder = new WorldBuilder({ ...label, size, scale, planet });
  builder.configure({ day: planet.day, bulge, ...CALM_WATER });
  return builder;
}

/**
 * Noise on a sphere, in about [−1, 1], with features about 1 / `frequency` radii apart. Each `field` is another
 * pattern.
 */
export type Noise = (ray: Vec3, field: number, frequency: number, octaves: number) => number;

export function createNoise(seed: number): Noise {
  const noise = createNoise3D(seededRandom(seed));
  return ([x, y, z], field, frequency, octaves) => {
    let sum = 0;
    for (let i = 0, f = frequency, weight = 0.7; i < octaves; i++, f *= 2.1, weight *= 0.5)
      sum += weight * noise(f * x + 17 * field, f * y + 5 * i, f * z);
    return sum;
  };
}

/** The colours of a sea's bed, from the shelf down to the abyss. The bed is exposed when the spin changes. */
const BEDS = [COLORS.sand, '#c4b088', '#ad9c80', '#968873', '#7f7467'];

/** Returns the colour of a sea's bed. `depth` is a fraction of the greatest depth. */
export function bedCover(depth: number): string {
  return BEDS[Math.min(Math.floor(depth * BEDS.length), BEDS.length - 1)];
}

/**
 * Returns the colour of land. `height` is a fraction of the highest land, and `north` is the sine of the latitude.
 * `dryness`, from about −1 to 1, moves the deserts and the edge of the ice.
 */
export function landCover(height: number, north: number, dryness: number): string {
  const polar = Math.abs(north);
  const cold = polar * polar * polar * polar + 0.8 * height - 0.08 * dryness;
  if (cold > 0.76) return COLORS.snow;
  if (height > 0.52) return COLORS.rock;
  if (height > 0.34 || cold > 0.62) return COLORS.ochre;
  if (cold > 0.4) return COLORS.needles;
  // Deserts lie under the sinking air of the tropics' edge, and forests at the equator.
  const drought = dryness + 0.45 - 3 * Math.abs(polar - 0.41);
  if (drought > 0.25) return COLORS.sand;
  if (drought > -0.1) return COLORS.meadow;
  return drought > -0.6 ? COLORS.grass : COLORS.leaves;
}

/** Returns rock under a thin cover, since a planet's layer is hundreds of metres thick. */
export function crustStrata(top: number, cover: string): Strata {
  return [
    [Math.min(top - 2, 3), COLORS.darkRock],
    [top - 2, COLORS.rock],
    [top, cover],
  ];
}
