import { CATALOG, TERRAIN_NAMES } from '@spillway/shared/terrain/generators/catalog';
import type { WorldSpec } from '@spillway/shared/world/spec';
import type { Pose } from './controls';

/** The view that a world's terrain asks to be opened with, if it has one. */
export function firstPoseOf({ origin, size }: WorldSpec): Pose | undefined {
  const terrain = TERRAIN_NAMES.find((name) => name === origin.generator);
  return terrain && CATALOG[terrain].view?.map((share, i) => share * size[i % 3]);
}
