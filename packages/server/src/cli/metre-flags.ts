/** The flags that give a heightmap its true size. */
import { Refusal } from '@spillway/shared/refusal';
import type { HeightmapOptions } from '@spillway/shared/terrain/import/heightmap-plan';

export interface MetreFlags {
  across?: number;
  lowest?: number;
  highest?: number;
}

export function trueMetres({ across, lowest, highest }: MetreFlags): HeightmapOptions['metres'] {
  if (lowest === undefined && highest === undefined) return across === undefined ? undefined : { across };
  if (across !== undefined && lowest !== undefined && highest !== undefined) {
    if (highest <= lowest) throw new Refusal(`--highest (${highest}) must be above --lowest (${lowest}).`);
    return { across, low: lowest, high: highest };
  }
  const missing = Object.entries({ across, lowest, highest }).flatMap(([flag, value]) =>
    value === undefined ? [`--${flag}`] : [],
  );
  throw new Refusal(
    `True metres need --across, --lowest and --highest together. Add ${missing.join(' and ')}.`,
  );
}
