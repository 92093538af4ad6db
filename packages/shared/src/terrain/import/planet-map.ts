/** A planet from an equirectangular heightmap: north at the top, and 180° west at the left. */
import { coordinatesOf, cosine } from '../../angles';
import type { Heightmap } from '../../formats/heightmap/heightmap';
import { numberIn } from '../../parse';
import { clamp } from '../../vector';
import type { Globe } from '../../world/globe';
import type { Simulation } from '../../world/world';
import { lerp } from '../generators/features';
import { barePlanet, bedCover, createNoise, crustStrata, landCover, newPlanetSchema } from '../planet-ground';
import { PLANET_RANGES } from '../planet-plan';
import { resample } from './heightmap-resample';
import { type PlanetMapOptions, planPlanetMap, SEA_SHARE } from './planet-map-plan';

const metres = numberIn([-PLANET_RANGES.depth[1], PLANET_RANGES.depth[1]]);

export const planetMapSchema = newPlanetSchema.extend({
  metresPerValue: numberIn(PLANET_RANGES.metresPerValue).optional(),
  lowest: metres.optional(),
  highest: metres.optional(),
});

const MAX_SAMPLES = 512 * 256;

export function planetFromHeightmap(
  map: Heightmap,
  name: string,
  options: PlanetMapOptions,
  givenSea?: number,
): Simulation {
  const plan = planPlanetMap(map, options, givenSea, () => earthlikeSea(map));
  const { seaLevel, shore } = plan;
  const builder = barePlanet(plan, {
    name,
    origin: { generator: 'planet heightmap', version: 1, seed: 0 },
  });
  const valueAt = samplerOf(map, builder.globe);
  const noise = createNoise(0);
  const layersPerValue = plan.metresPerValue / plan.scale.metresPerLayer;
  const plainBed = shore - Math.ceil(plan.depth / plan.scale.metresPerLayer);
  builder.layGround((x, z) => {
    const over = valueAt(x, z) - seaLevel;
    // Rounding down keeps the shallowest sea under water.
    const top = shore + Math.floor(over * layersPerValue);
    if (over <= 0 && seaLevel === map.min) return crustStrata(plainBed, bedCover(0.5));
    if (over <= 0) return crustStrata(Math.min(top, shore - 1), bedCover(over / (map.min - seaLevel)));
    // A map says nothing of rain, so its land gets no deserts. The noise only roughens the borders between the greens.
    const ray = builder.rayAt(x, z);
    const dryness = Math.min(-0.2, -0.3 + 0.2 * noise(ray, 0, 7, 2));
    const north = ray[1] + 0.06 * noise(ray, 1, 5, 3);
    return crustStrata(top, landCover(over / (map.max - seaLevel), north, dryness));
  });
  return builder.finish(() => plan.planet.seaLevel);
}

/** Returns the sea level that would flood as large a fraction of the map's area as the Earth's seas cover. */
export function earthlikeSea({ width, height, values, min }: Heightmap): number {
  const stride = Math.ceil(Math.sqrt((width * height) / MAX_SAMPLES));
  const areas = new Map<number, number>();
  let whole = 0;
  for (let row = Math.min(stride, height) >> 1; row < height; row += stride) {
    const area = cosine(Math.PI * ((row + 0.5) / height - 0.5));
    for (let pixel = 0; pixel < width; pixel += stride) {
      const value = values[row * width + pixel];
      if (Number.isNaN(value)) continue;
      areas.set(value, (areas.get(value) ?? 0) + area);
      whole += area;
    }
  }
  let under = 0;
  const ascending = [...areas].sort(([a], [b]) => a - b);
  return ascending.find(([, area]) => (under += area) >= SEA_SHARE * whole)?.[0] ?? min;
}

/**
 * Returns a sampler that takes the median over a column, so that a column is land if most of it is. A mean would let
 * each deep sea eat into its coast. Small columns take fewer samples, of a map that is averaged down to about a pixel
 * for each.
 */
function samplerOf(map: Heightmap, globe: Globe): (x: number, z: number) => number {
  const across = globe.side <= 64 ? 5 : globe.side <= 192 ? 3 : 1;
  const width = Math.min(map.width, 4 * globe.side * across);
  const height = Math.min(map.height, 2 * globe.side * across);
  const values = resample(map, [0, 0, map.width, map.height], width, height);
  const pixel = (i: number, row: number): number =>
    values[clamp(row, 0, height - 1) * width + ((i + width) % width)];
  const samples = new Float64Array(across * across);
  return (x, z) => {
    for (let i = 0; i < samples.length; i++) {
      const ray = globe.rayAt(x + ((i % across) + 0.5) / across, z + (Math.floor(i / across) + 0.5) / across);
      const [latitude, longitude] = coordinatesOf(ray);
      const [u, v] = [(0.5 + longitude / 360) * width - 0.5, (0.5 - latitude / 180) * height - 0.5];
      const [left, top] = [Math.floor(u), Math.floor(v)];
      const along = (row: number): number => lerp(pixel(left, row), pixel(left + 1, row), u - left);
      samples[i] = lerp(along(top), along(top + 1), v - top);
    }
    return samples.sort()[samples.length >> 1];
  };
}
