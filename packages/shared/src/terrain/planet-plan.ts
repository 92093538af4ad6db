/** Works out the dimensions of a new planet. The page's import dialog imports this file, so it stays light. */
import { LIMITS } from '../limits';
import { formatCount, Refusal } from '../refusal';
import { clamp } from '../vector';
import { EARTH, EARTH_BULGE, type Planet, sizeOfPlanet } from '../world/planet';
import type { WorldSpec } from '../world/spec';

/** Lengths are in metres. What is left out is as on the Earth, or is chosen to leave the sea room to move. */
export interface PlanetOptions {
  /** The number of columns along the side of each of the six faces. */
  side?: number;
  layers?: number;
  metresPerLayer?: number;
  radius?: number;
  gravity?: number;
  /** The length of the day under which the sea starts at rest, in seconds, or 0 for no spin. */
  day?: number;
  /** The initial value of the `bulge` setting. */
  bulge?: number;
}

export const DEFAULT_SIDE = 128;

export const PLANET_RANGES = {
  layers: [32, LIMITS.maxSize[1]],
  metresPerLayer: [0.01, 100_000],
  radius: [1000, 100_000_000],
  gravity: [0.01, 1000],
  depth: [1, 1_000_000],
  metresPerValue: [0.000_001, 1_000_000],
} as const;

export interface PlanetPlan extends Pick<WorldSpec, 'size'> {
  scale: NonNullable<WorldSpec['scale']>;
  planet: Planet;
  bulge: number;
  /** The top of the lowest dry ground, in layers. */
  shore: number;
}

/** The depth of the sea and the height of the land, in metres. A planet with no `height` has no land. */
export interface Relief {
  depth: number;
  height?: number;
}

/** Layers to dig into under the deepest sea, and to build in over the highest land. */
const CRUST = 4;
const SKY = 2;
/** How far the sea stands under the lowest dry ground, in layers. */
const FREEBOARD = 0.25;
/**
 * All the layers together are drawn as this fraction of the radius, so that mountains show and the planet is still a
 * ball.
 */
const DRAWN_HEIGHT = 0.36;

export function planPlanet(options: PlanetOptions, { depth, height }: Relief): PlanetPlan {
  const { side = DEFAULT_SIDE, radius = EARTH.radius, gravity = EARTH.gravity, day = EARTH.day } = options;
  const { bulge = EARTH_BULGE } = options;
  const span = depth + Math.max(height ?? 0, roomForTides(radius, gravity, day, bulge));
  const usualLayers = side > DEFAULT_SIDE ? 128 : 64;
  const metresPerLayer =
    options.metresPerLayer ?? roundUp(span / ((options.layers ?? usualLayers) - CRUST - SKY));
  const fitting = 32 * Math.ceil((span / metresPerLayer + CRUST + SKY) / 32);
  const layers =
    options.layers ?? (options.metresPerLayer ? clamp(fitting, ...PLANET_RANGES.layers) : usualLayers);

  const shore = CRUST + Math.ceil(depth / metresPerLayer);
  const needed = shore + Math.floor((height ?? 0) / metresPerLayer) + 1;
  if (needed > layers) {
    throw new Refusal(
      `At ${formatCount(metresPerLayer)} m a layer this planet needs ${formatCount(needed)} layers, and it has ` +
        `${layers}. Give it more metres to a layer${needed > PLANET_RANGES.layers[1] ? '' : ', or more layers'}.`,
    );
  }
  const seaLevel = height === undefined ? CRUST + depth / metresPerLayer : shore - FREEBOARD;
  const columnsPerRadius = side * Math.sqrt(6 / (4 * Math.PI));
  const thickness = Math.min(1, (DRAWN_HEIGHT * columnsPerRadius) / layers);
  return {
    size: sizeOfPlanet(side, layers),
    scale: {
      metresPerColumn: radius / columnsPerRadius,
      metresPerLayer,
      baseMetres: -seaLevel * metresPerLayer,
    },
    planet: { radius, gravity, day, seaLevel, thickness },
    bulge,
    shore,
  };
}

/** Returns the most metres that a sea rises when the spin stops, the day shrinks to 16 hours, or the pole moves 55°. */
function roomForTides(radius: number, gravity: number, day: number, bulge: number): number {
  const rate = (2 * Math.PI) / Math.min(day || EARTH.day, EARTH.day);
  return (0.82 * Math.max(bulge, EARTH_BULGE) * rate * rate * radius * radius) / (2 * gravity);
}

/** Rounds a layer's height up to a figure that reads well in a legend, within the allowed range. */
function roundUp(metres: number): number {
  for (let decade = 1; ; decade *= 10) {
    const step = [1, 2, 2.5, 4, 5, 6, 7.5].find((each) => (each * decade) / 100 >= metres);
    if (step) return Math.min((step * decade) / 100, PLANET_RANGES.metresPerLayer[1]);
  }
}
