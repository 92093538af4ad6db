import type { Vec3 } from '../vector';

/** The fixed properties of a round world. The `scale` of its spec gives the metres of a layer. */
export interface Planet {
  /** The radius, in metres. */
  radius: number;
  /** The gravity at the surface, in m/s². */
  gravity: number;
  /** The spin under which the sea starts at rest, in seconds for one turn about the north pole; 0 for no spin. */
  day: number;
  /** The sea level at the start, in layers. */
  seaLevel: number;
  /** How thick a layer is drawn, where a column is 1 wide. */
  thickness: number;
}

export const EARTH = { radius: 6_371_000, gravity: 9.82, day: 86_164 } as const;

/** The Earth's own attraction makes its bulge this many times that of a thin sea on a rigid ball. */
export const EARTH_BULGE = 1.94;

/** The size of a planet's world: its six faces lie side by side, three along x and two along z. */
export function sizeOfPlanet(side: number, layers: number): Vec3 {
  return [3 * side, layers, 2 * side];
}
