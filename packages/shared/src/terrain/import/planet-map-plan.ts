/** What the values of a whole planet's heightmap mean in metres. The page's import dialog reads this too. */
import type { Heightmap } from '../../formats/heightmap/heightmap';
import { formatCount, Refusal } from '../../refusal';
import { PLANET_RANGES, type PlanetOptions, type PlanetPlan, planPlanet } from '../planet-plan';

/** Give the metres of one step in the file's values, or else the true heights of its lowest and highest ground. */
export interface PlanetMapOptions extends PlanetOptions {
  metresPerValue?: number;
  lowest?: number;
  highest?: number;
  /** The sea's depth in metres, for a map that shows no sea bed: one whose sea level is its lowest value. */
  depth?: number;
}

export interface PlanetMapPlan extends PlanetPlan {
  metresPerValue: number;
  /** The file's value at 0 m. */
  seaLevel: number;
  /** The depth of the deepest sea, in metres. */
  depth: number;
}

type Units = Pick<Heightmap, 'min' | 'max' | 'inMetres'>;

/** Values whose span is in this range are taken as metres. Any others are stretched over the Earth's relief. */
const LIKE_METRES = [2000, 32_000];
const EARTH_RELIEF = 20_000;
/** The fraction of the Earth's area that is sea. */
export const SEA_SHARE = 0.71;
/**
 * The default depth for a map with no sea bed, in metres: the mean of the Earth's oceans. A sea with no depth would
 * have no water to move.
 */
export const PLAIN_DEPTH = 3700;

/** Plans the planet. `guessedSea` is called only for a map that has no true heights and is given no sea level. */
export function planPlanetMap(
  map: Units,
  options: PlanetMapOptions,
  givenSea: number | undefined,
  guessedSea: () => number,
): PlanetMapPlan {
  const metresPerValue = metresPerValueOf(map, options);
  const zero = options.lowest === undefined ? undefined : map.min - options.lowest / metresPerValue;
  const seaLevel = givenSea ?? zero ?? (map.inMetres ? 0 : guessedSea());
  if (options.depth !== undefined && seaLevel !== map.min)
    throw new Refusal(
      "A depth is for a map that shows no sea bed, and this one's sea level is not its lowest value.",
    );
  const metresOf = (span: number): number => Math.max(0, span * metresPerValue);
  const depth = seaLevel === map.min ? (options.depth ?? PLAIN_DEPTH) : metresOf(seaLevel - map.min);
  const height = metresOf(map.max - seaLevel);
  if (depth + height > PLANET_RANGES.depth[1]) {
    throw new Refusal(
      `This planet's ground and sea would span ${formatCount(Math.round(depth + height))} m; the limit is ` +
        `${formatCount(PLANET_RANGES.depth[1])}. Check the sea level, and the metres of a value.`,
    );
  }
  return { ...planPlanet(options, { depth, height }), metresPerValue, seaLevel, depth };
}

export function metresPerValueOf(map: Units, { metresPerValue, lowest, highest }: PlanetMapOptions): number {
  const span = map.max - map.min || 1;
  if (lowest === undefined && highest === undefined) {
    const isLikeMetres = map.inMetres || (span >= LIKE_METRES[0] && span <= LIKE_METRES[1]);
    return metresPerValue ?? (isLikeMetres ? 1 : EARTH_RELIEF / span);
  }
  if (metresPerValue !== undefined)
    throw new Refusal('Give the metres of a value, or the lowest and highest ground, but not both.');
  if (lowest === undefined || highest === undefined || highest <= lowest)
    throw new Refusal('True metres for this planet need its lowest ground, and a highest that is above it.');
  return (highest - lowest) / span;
}
