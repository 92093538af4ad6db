import type { Vec3 } from '../../vector';
import type { WorldSpec } from '../../world/spec';
import type { Simulation } from '../../world/world';
import type { PlanetOptions } from '../planet-plan';
import type { WorldBuilder } from '../world-builder';

/** Makes a flat world from a seed. */
export interface FlatGenerator {
  /** Raise the version whenever a change makes a seed give a different world. */
  version: number;
  /** The size of the world, unless the caller asks for another. */
  size: Vec3;
  /** The terrain's true scale, if it is a real place. */
  scale?: WorldSpec['scale'];
  generate(builder: WorldBuilder, seed: number): Simulation;
}

/** Makes a planet. Its seed is in `label.origin`. */
export interface PlanetGenerator extends Pick<FlatGenerator, 'version'> {
  /** `options.depth` is the depth of the deepest sea, in metres. */
  generatePlanet(
    label: Pick<WorldSpec, 'name' | 'origin'>,
    options: PlanetOptions & { depth?: number },
  ): Simulation;
}
