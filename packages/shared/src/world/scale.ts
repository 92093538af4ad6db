/**
 * True scale. The shallow-water equations keep their form when width and height are scaled apart, so a world whose
 * columns are L metres wide and whose layers are H metres high is a true model of its place.
 */
import { ONE, TICKS_PER_SECOND } from '../water/units';
import type { WorldSpec } from './spec';

/** What one of each of a world's own units is in real ones. In a world with no scale, a voxel is a metre. */
export interface TrueScale {
  metresPerColumn: number;
  metresPerLayer: number;
  /** The height of the world's floor. */
  baseMetres: number;
  /** A second of the world's clock, in real seconds: L / √H. */
  secondsPerSecond: number;
  /** A speed of a column a second: √H. */
  metresPerSecond: number;
  /** A voxel of water. */
  cubicMetres: number;
  /** A discharge of a voxel a second. */
  cubicMetresPerSecond: number;
  /** A rain of 1/65536 voxel a tick, which is the unit of the settings. */
  millimetresPerHour: number;
}

/** The gravity of the step at the default Fluidity. */
const G = 9.81;

type Scaled = Pick<WorldSpec, 'scale' | 'planet'>;

export function trueScaleOf({ scale, planet }: Scaled): TrueScale {
  const { metresPerColumn = 1, metresPerLayer = 1, baseMetres = 0 } = scale ?? {};
  const metresPerSecond = Math.sqrt(metresPerLayer * (planet ? planet.gravity / G : 1));
  const secondsPerSecond = metresPerColumn / metresPerSecond;
  const cubicMetres = metresPerColumn * metresPerColumn * metresPerLayer;
  return {
    ...{ metresPerColumn, metresPerLayer, baseMetres, secondsPerSecond, metresPerSecond, cubicMetres },
    cubicMetresPerSecond: cubicMetres / secondsPerSecond,
    millimetresPerHour: (3_600_000 * metresPerLayer * TICKS_PER_SECOND) / ONE / secondsPerSecond,
  };
}

/** Whether a world is a model of a real place, whose friction, sand and rain follow its scale. A planet is not. */
export function isRealPlace({ scale, planet }: Scaled): boolean {
  return scale !== null && !planet && scale.metresPerColumn > 0 && scale.metresPerLayer > 0;
}

/** The scale that a world's rules work with: its own if it is a real place, and otherwise null. */
export function ruleScaleOf(spec: Scaled): TrueScale | null {
  return isRealPlace(spec) ? trueScaleOf(spec) : null;
}

export const UNSCALED = trueScaleOf({ scale: null });

/** What Manning's n is multiplied by: √(L / H^(4/3)). */
export function roughnessFactor({ metresPerColumn, metresPerLayer }: TrueScale): number {
  return Math.sqrt(metresPerColumn / (metresPerLayer * cubeRoot(metresPerLayer)));
}

/** `Math.cbrt` differs between engines in its last digit. This takes only square roots, which do not. */
function cubeRoot(value: number): number {
  let root = 1;
  for (let i = 0; i < 32; i++) root = Math.sqrt(Math.sqrt(value * root));
  return root;
}
