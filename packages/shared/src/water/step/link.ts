/**
 * The arithmetic of one link: its next velocity, in 1/2²⁴ voxel a tick from a to b. Every result fits 32 bits.
 * `docs/contributors/water.md` gives the reason for each term.
 * Twins: `shaders/water/link.wgsl`, `wasm/link.ts`.
 */
import { clamp } from '../../vector';
import { WALL_FLOOR } from '../units';
import { advection } from './advection';
import type { End } from './basin';
import type { Coefficients } from './coefficients';
import {
  COURANT_LIMIT,
  COURANT_PER_CONDUCTANCE,
  DAMPED_INERTIA,
  ENTRY_LOSS,
  FALL,
  FILM,
  MAX_H_TO,
  MAX_LEAD,
  PRESSURE,
  STABLE_CONDUCTANCE,
  PIPE_DRAG,
  TIGHT_THRESHOLD,
  TOP_VELOCITY,
} from './constants';
import { exp2, fractionOf, hypot, log2, mulDiv, WHOLE } from './fixed-point';
import { roundHeight } from './height-byte';
import type { Stencil } from './stencil';

/** Whether a link has water to move. One that has none stops. */
export function isWet(a: End, b: End): boolean {
  const sill = Math.max(a.floor, b.floor);
  return Math.max(a.head, b.head) - sill >= FILM && sill < WALL_FLOOR;
}

/** Computes one tick of a wet link. `turn` is the Coriolis turn of its column. */
export function nextVelocity(
  velocity: number,
  a: End,
  b: End,
  stencil: Stencil,
  turn: number,
  coefficients: Coefficients,
): number {
  const { fluidity, inertia, deep } = coefficients;
  const sill = Math.max(a.floor, b.floor);
  const gap = Math.min(a.ceiling, b.ceiling) - sill;
  const isTight = a.isTight || b.isTight;
  // Either of these would end in a spike of pressure.
  const isRamming = Math.sign(velocity) * (b.head - a.head) > MAX_H_TO;
  const before = isTight && (isRamming || !(a.wasTight || b.wasTight)) ? (velocity / 4) | 0 : velocity;

  const hTo = roundHeight(
    (pushingHeight(a, sill, inertia) - pushingHeight(b, sill, inertia) + b.rest - a.rest) | 0,
  );
  const across = ((stencil.left.inward - stencil.right.inward) / 4) | 0;
  const meanDepth = (Math.min(a.water, deep) + Math.min(b.water, deep)) >> 1;
  const isOpening = Math.max(Math.min(a.head, a.ceiling), Math.min(b.head, b.ceiling)) - sill > gap;
  const carried = before + advection(before, stencil, meanDepth, isOpening) + coriolis(before, across, turn);
  const driven = applyInertia(carried, inertia) + (((fluidity * hTo) / 256) | 0);

  // What holds the water back depends on the end that it comes from.
  const isForward = driven > 0;
  const from = isForward ? a : b;
  const height = from.head - sill;
  if (height < FILM) return 0;
  const logDepth = log2(Math.min(height, gap));
  const threshold = Math.max(coefficients.threshold, isTight ? TIGHT_THRESHOLD : 0);
  const sticking = Math.max(((fluidity * threshold) >> 8) + 1, exp2(coefficients.cling - logDepth));
  let speed = clamp(Math.abs(driven) - sticking, 0, topSpeed(Math.min(height, gap, deep), across, fluidity));
  if (inertia > 0) {
    const drag =
      bedDrag(hypot(before, across), logDepth, coefficients.friction[from.kind]) +
      entryDrag(Math.abs(before), Math.min(height, from.ceiling - sill), gap) +
      (height > gap ? PIPE_DRAG : 0);
    speed = Math.min(speed, fractionOf(Math.abs(driven), mulDiv(WHOLE, WHOLE, WHOLE + drag)));
  }
  if (inertia > 0 && sill > from.floor) {
    const approach = Math.max(0, isForward ? stencil.back.velocity : -stencil.ahead.velocity);
    const isStep = 10 * (sill - from.floor) > height;
    speed = Math.min(
      speed,
      oblique(criticalSpeed(height, approach, logDepth, coefficients), isStep ? across : 0),
    );
  }
  const free = isForward ? speed : 0 - speed;

  const conductance = (Math.min(Math.max(a.head, b.head) - sill, gap, deep) * fluidity) >> 16;
  const limit = (STABLE_CONDUCTANCE / (Math.max(a.degree, b.degree) * (isTight ? PRESSURE : 1))) | 0;
  return conductance > limit ? relax(applyInertia(before, inertia), free, conductance, limit) : free;
}

/** An end's height over the sill, as it will be in half a tick. Looking ahead damps ripples a few columns long. */
function pushingHeight({ head, rise }: End, sill: number, inertia: number): number {
  const lead = inertia >= DAMPED_INERTIA ? clamp((rise / 2) | 0, -MAX_LEAD, MAX_LEAD) : 0;
  return Math.max(-FALL, head + lead - sill);
}

/** The change in a link's velocity as a planet's spin turns the current. */
function coriolis(velocity: number, across: number, turn: number): number {
  const [sine, shortening] = [turn >> 16, turn & 0xffff];
  return (-(((velocity / 256) | 0) * shortening + ((across / 256) | 0) * sine) / 256) | 0;
}

function applyInertia(velocity: number, inertia: number): number {
  return ((velocity * inertia) / 256) | 0;
}

/** The fastest that a link may flow, so that the current and its waves together cross under a column in a tick. */
function topSpeed(depth: number, across: number, fluidity: number): number {
  const together = COURANT_LIMIT - COURANT_PER_CONDUCTANCE * ((depth * fluidity) >> 16);
  return Math.min(TOP_VELOCITY, together - Math.min(Math.abs(across), together >> 1));
}

/** Manning's friction in a tick, as a fraction: g·n²·speed / depth^(4/3). */
function bedDrag(speed: number, logDepth: number, friction: number): number {
  return exp2(friction + log2(speed | 1) - logDepth - ((logDepth * 1365) >> 12));
}

/** The loss where water is forced into an opening lower than itself. It grows with the share that is shut off. */
function entryDrag(speed: number, approachDepth: number, gap: number): number {
  if (approachDepth <= gap) return 0;
  return ((speed >> 5) * mulDiv(ENTRY_LOSS, approachDepth - gap, approachDepth)) >> 9;
}

/** The speed at which a link passes critical flow for the energy of the approaching water: √(8g/27)·E^(3/2) / depth. */
function criticalSpeed(
  height: number,
  approach: number,
  logDepth: number,
  coefficients: Coefficients,
): number {
  const velocityHead = ((((approach >> 9) * (approach >> 9)) >> 12) * coefficients.perFluidity) >> 6;
  const logEnergy = log2(height + velocityHead);
  return exp2(coefficients.critical + logEnergy + (logEnergy >> 1) - logDepth);
}

/** A step at 45° has √2 times as many links as its length, so water that crosses at a slant gets less through each. */
function oblique(speed: number, across: number): number {
  return speed - clamp(Math.abs(across) - (speed >> 3), 0, speed >> 2);
}

/** Goes only limit / conductance of the way to a new velocity. That keeps a stiff link stable, and steady flow true. */
function relax(from: number, to: number, conductance: number, limit: number): number {
  const lag = fractionOf(Math.abs(from - to), mulDiv(WHOLE, conductance - limit, conductance));
  return from > to ? to + lag : to - lag;
}
