import type { Vec3 } from '../vector';
import type { Face } from './faces';
import type { Place } from './place';
import type { Planet } from './planet';

/** The properties that a world is created with. None of them changes. */
export interface WorldSpec {
  name: string;
  size: Vec3;
  faces: readonly Face[];
  /**
   * How the world was generated. This is only a record: a stored world holds its voxels, and is never generated
   * again.
   */
  origin: { generator: string; version: number; seed: number };
  /** The size of a voxel in metres, for display, where the terrain is a real place. */
  scale: { metresPerColumn: number; metresPerLayer: number; baseMetres: number } | null;
  /** Where the columns lie, in a flat world whose heightmap had coordinates. A column's x and z are its column and row. */
  place?: Place;
  /** Whose data the heights of a flat world are. The page shows it. */
  credit?: string;
  /** Only a round world has this. It also has six faces, and a scale. */
  planet?: Planet;
}
