/** What a step needs of the settings, worked out once for every back end. */
import { clamp } from '../../vector';
import { GROUND_KINDS, MANNING } from '../../voxels/ground-kinds';
import { roughnessFactor } from '../../world/scale';
import type { FlowSettings } from '../settings';
import { ONE, TICKS_PER_SECOND } from '../units';
import { CLING, DEEP, FALL, FILM, MAX_H_TO, STABLE_CONDUCTANCE } from './constants';
import { log2, OCTAVE } from './fixed-point';

export interface Coefficients {
  fluidity: number;
  threshold: number;
  inertia: number;
  /** The most depth that a link carries. Four such links use up a basin's stable conductance. */
  deep: number;
  /** 2¹⁹ / Fluidity, which turns the square of a speed into a height. */
  perFluidity: number;
  /** The logarithm of √(8g / 27), the factor of critical flow, in the step's units. */
  critical: number;
  /** The logarithm of the speed that clinging takes from water one unit deep. */
  cling: number;
  /** Water thinner than this does not move. */
  film: number;
  /** A surface counts as no lower than this under a link's sill. */
  fall: number;
  /** Whether friction may stop water within a tick, as it does in the long ticks of a real place. */
  isStiff: boolean;
  /** The logarithm of g·n², the factor of Manning's friction, for each kind of ground and in the step's units. */
  friction: number[];
}

/** The logarithm for ground with no friction. No speed or depth lifts it above 0. */
const FRICTIONLESS = -64 * OCTAVE;

export function coefficientsOf({
  fluidity,
  threshold,
  inertia,
  roughness,
  scale,
}: FlowSettings): Coefficients {
  const layersPerColumn = scale ? scale.metresPerColumn / scale.metresPerLayer : 1;
  // A film is as thin in real terms, however high the layers are.
  const film = clamp(Math.round(FILM / (scale?.metresPerLayer ?? 1)), 1, FILM);
  const roughening = scale ? roughnessFactor(scale) : 1;
  return {
    fluidity,
    threshold,
    inertia,
    deep: Math.min(DEEP, Math.floor(((STABLE_CONDUCTANCE >> 2) * ONE) / fluidity)),
    perFluidity: Math.round((1 << 19) / fluidity),
    // A speed has 8 bits more than the root of Fluidity × a height.
    critical: 8 * OCTAVE + ((log2(Math.round((8 * 4096 * fluidity) / 27)) - 12 * OCTAVE) >> 1),
    cling: log2((fluidity * CLING) >> 8) + 2 * (log2(film) - log2(FILM)),
    film,
    fall: Math.round(clamp(FALL * layersPerColumn, FALL, MAX_H_TO)),
    isStiff: Boolean(scale),
    friction: GROUND_KINDS.map((kind) => frictionOf(fluidity, roughening * (roughness ?? MANNING[kind]))),
  };
}

/** Lists all but `friction` as words, in the order that `wasm/coefficients.ts` and `shaders/lib/world.wgsl` take them. */
export function wordsOf(coefficients: Coefficients): number[] {
  const { fluidity, threshold, inertia, deep, perFluidity, critical, cling, film, fall, isStiff } =
    coefficients;
  return [fluidity, threshold, inertia, deep, perFluidity, critical, cling, film, fall, Number(isStiff)];
}

function frictionOf(fluidity: number, manning: number): number {
  const n = Math.round(manning * (1 << 20));
  if (n === 0) return FRICTIONLESS;
  // Gravity has 16 bits, n has 20, a speed 24 and a depth 16. The drag that they give has 19.
  const units = Math.round((19 - 16 - 2 * 20 - 24 + (4 / 3) * 16) * OCTAVE);
  return log2(fluidity * TICKS_PER_SECOND * TICKS_PER_SECOND) + 2 * log2(n) + units;
}
