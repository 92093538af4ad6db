import type { Vec3 } from '../vector';
import type { Face } from './faces';
import type { Planet } from './planet';

/** What a world is made as. None of it changes. */
export interface WorldSpec {
  name: string;
  size: Vec3;
  faces: readonly Face[];
  /** For the record: a stored world holds its voxels, and never runs its generator again. */
  origin: { generator: string; version: number; seed: number };
  /** True metres, for display, where the terrain is a real place. */
  scale: { metresPerColumn: number; metresPerLayer: number; baseMetres: number } | null;
  /** A flat world has none. A planet has six faces, and a scale. */
  planet?: Planet;
}
