import type { Crop, Heightmap } from '../../formats/heightmap/heightmap';
import type { HeightmapOptions } from './heightmap-plan';

/**
 * Returns the options for a crop that was read on its own, from those for the whole map. `crop` is in the file's
 * pixels, of which `whole` may hold only some.
 */
export function optionsForPart<Options extends Pick<HeightmapOptions, 'crop' | 'metres'>>(
  options: Options,
  whole: Heightmap,
  part: Heightmap,
  crop: Crop,
): Options {
  if (!options.metres) return { ...options, crop: undefined };
  const { across, low, high } = options.metres;
  const [width, height] = whole.thinnedFrom ?? [whole.width, whole.height];
  const share = Math.max(crop[2] * whole.pixelAspect, crop[3]) / Math.max(width * whole.pixelAspect, height);
  const metresOf = (value: number): number | undefined =>
    low === undefined || high === undefined
      ? undefined
      : low + ((high - low) * (value - whole.min)) / (whole.max - whole.min || 1);
  const metres = { across: across * share, low: metresOf(part.min), high: metresOf(part.max) };
  return { ...options, crop: undefined, metres };
}
