import { CHALLENGE_CATALOG, CHALLENGE_NAMES } from '@spillway/shared/challenges/levels/catalog';
import { CATALOG, TERRAIN_NAMES } from '@spillway/shared/terrain/generators/catalog';
import type { WorldSpec } from '@spillway/shared/world/spec';
import type { Pose } from './controls';

/** The view that a world's terrain or challenge asks to be opened with, if it has one. */
export function firstPoseOf({ origin, size }: WorldSpec): Pose | undefined {
  const terrain = TERRAIN_NAMES.find((name) => name === origin.generator);
  const challenge = CHALLENGE_NAMES.find((name) => name === origin.generator);
  const entry = terrain ? CATALOG[terrain] : challenge && CHALLENGE_CATALOG[challenge];
  return entry?.view?.map((share, i) => share * size[i % 3]);
}
