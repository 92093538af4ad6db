import type { WorldBuilder } from '../../terrain/world-builder';
import type { Vec3 } from '../../vector';
import type { Simulation } from '../../world/world';
import type { ChallengeRules } from '../challenge';

/** Makes a built-in challenge. It takes no seed, so that everybody's results can be compared. */
export interface Level {
  /** Raise the version whenever the world or the rules change. */
  version: number;
  size: Vec3;
  /** Returns the start. It may step the world first, so that a stream is already running. */
  generate(builder: WorldBuilder): Simulation;
  /** The title comes from the catalog. */
  rules: Omit<ChallengeRules, 'title'>;
}
