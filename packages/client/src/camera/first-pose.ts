import { CHALLENGE_CATALOG, CHALLENGE_NAMES } from '@spillway/shared/challenges/levels/catalog';
import { CATALOG, TERRAIN_NAMES } from '@spillway/shared/terrain/generators/catalog';
import { add, scale, type Vec3 } from '@spillway/shared/vector';
import type { World } from '@spillway/shared/world/world';
import type { Pose } from './controls';

/** The view that a world asks to be opened with, if it has one. `aspect` is the page's width over its height. */
export function firstPoseOf(
  { spec: { origin, size, planet }, challenge }: Pick<World, 'spec' | 'challenge'>,
  aspect: number,
): Pose | undefined {
  const terrain = TERRAIN_NAMES.find((name) => name === origin.generator);
  const builtIn = CHALLENGE_NAMES.find((name) => name === origin.generator);
  const entry = terrain ? CATALOG[terrain] : builtIn && CHALLENGE_CATALOG[builtIn];
  const own = entry?.view?.map((share, i) => share * size[i % 3]);
  // A challenge's own view is made for a wide screen.
  if (!challenge || planet || (own && aspect > 1)) return own;
  // Planning needs the whole world in sight, so this view is further back and steeper than the usual one.
  const target: Vec3 = [0.5 * size[0], 0.2 * size[1], 0.55 * size[2]];
  const distance = Math.max(size[0], 1.1 * size[2]) * Math.max(1.6, 1.6 / aspect);
  return [...add(target, scale([0.15, 0.72, 0.68], distance)), ...target];
}
