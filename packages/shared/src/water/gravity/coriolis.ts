/** The Coriolis force: how far a planet's spin turns the current of each column in a tick. */
import { cosine, sine } from '../../angles';
import { clamp } from '../../vector';
import { type Globe, RAY_UNIT } from '../../world/globe';
import { DEFAULT_SETTINGS, type GravitySettings } from '../settings';
import { ONE, TICKS_PER_SECOND } from '../units';
import { axisOf, type Body } from './planet-gravity';

/** The greatest turn in a tick, in radians. Only a planet of few columns and a day of a few hours reaches it. */
const MAX_TURN = 0.25;
/** The gravity of the step at the default Fluidity, in layers a second, each second. */
const STEP_GRAVITY = (DEFAULT_SETTINGS.fluidity * TICKS_PER_SECOND * TICKS_PER_SECOND) / ONE;

/**
 * Packs a turn to the right, in 1/65536: its sine in the high half of a word, and 1 − its cosine in the low half.
 * They are rounded so that the turn never lengthens a velocity.
 */
export function packTurn(radians: number): number {
  return ((ONE * sine(radians)) << 16) | Math.ceil(ONE * (1 - cosine(radians)));
}

/** How many of a planet's own seconds pass in a tick. At that scale, its waves have their true speed. */
function secondsPerTick({ metresPerColumn, metresPerLayer, gravity }: Body): number {
  return (metresPerColumn * Math.sqrt(STEP_GRAVITY / (gravity * metresPerLayer))) / TICKS_PER_SECOND;
}

/** The turn of each column: 2Ω·sin(latitude) for a tick, to the right in the hemisphere that the axis comes out of. */
export function coriolisTurns(
  { rays }: Globe,
  body: Body,
  settings: GravitySettings,
): Int32Array<ArrayBuffer> {
  const turns = new Int32Array(rays.length / 3);
  if (settings.day === 0) return turns;
  const atPole = (4 * Math.PI * secondsPerTick(body)) / settings.day;
  const [x, y, z] = axisOf(settings).map((part) => (atPole * part) / RAY_UNIT);
  return turns.map((_, column) =>
    packTurn(
      clamp(x * rays[3 * column] + y * rays[3 * column + 1] + z * rays[3 * column + 2], -MAX_TURN, MAX_TURN),
    ),
  );
}
