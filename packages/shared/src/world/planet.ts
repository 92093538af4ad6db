import type { Vec3 } from '../vector';

/** What a round world is made as. Its charter's scale gives the metres of a layer. */
export interface Planet {
  /** In metres. */
  radius: number;
  /** In metres a second, each second. */
  gravity: number;
  /** The seconds of a turn about the north pole under which it starts at rest; 0 for no spin. */
  day: number;
  /** At the start, in layers. */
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
