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
  MAX_H_TO,
  MAX_LEAD,
  PIPE_DRAG,
  PRESSURE,
  STABLE_CONDUCTANCE,
  TIGHT_THRESHOLD,
  TOP_VELOCITY,
} from './constants';
import { exp2, fractionOf, hypot, log2, mulDiv, OCTAVE, WHOLE } from './fixed-point';
import { roundHeight } from './height-byte';
import type { Stencil } from './stencil';

/** Whether a link has water to move, and an opening that sand has not shut. Otherwise it stops. */
export function isWet(a: End, b: End, { film }: Coefficients): boolean {
  const sill = Math.max(a.floor, b.floor);
  return Math.max(a.head, b.head) - sill >= film && sill < Math.min(a.ceiling, b.ceiling, WALL_FLOOR);
}

/** A link in the middle of a tick. */
interface Link {
  a: End;
  b: End;
  stencil: Stencil;
  sill: number;
  gap: number;
  isTight: boolean;
  /** The velocity that the tick starts from. */
  before: number;
  /** The mean velocity across the link, to its right. */
  across: number;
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
  const sill = Math.max(a.floor, b.floor);
  const gap = Math.min(a.ceiling, b.ceiling) - sill;
  const isTight = a.isTight || b.isTight;
  const before = isTight ? softenImpact(velocity, a, b) : velocity;
  const across = ((stencil.left.inward - stencil.right.inward) / 4) | 0;
  const link: Link = { a, b, stencil, sill, gap, isTight, before, across };

  const driven = drive(link, turn, coefficients);
  const from = driven > 0 ? a : b;
  if (from.head - sill < coefficients.film) return 0;
  const speed = holdBack(link, from, Math.abs(driven), coefficients);
  return relax(link, driven > 0 ? speed : 0 - speed, coefficients);
}

/** Slows water that has just met a ceiling, or that runs against more head than h_to can hold. */
function softenImpact(velocity: number, a: End, b: End): number {
  const isRamming = Math.sign(velocity) * (b.head - a.head) > MAX_H_TO;
  return isRamming || !(a.wasTight || b.wasTight) ? (velocity / 4) | 0 : velocity;
}

/** The velocity that the link would have if nothing held it back. */
function drive(link: Link, turn: number, coefficients: Coefficients): number {
  const { fluidity, inertia, deep } = coefficients;
  const { a, b, stencil, sill, gap, before, across } = link;
  const drop = pushingHeight(a, sill, coefficients) - pushingHeight(b, sill, coefficients);
  const hTo = roundHeight((drop + b.rest - a.rest) | 0);
  const meanDepth = (Math.min(a.water, deep) + Math.min(b.water, deep)) >> 1;
  const isOpening = Math.max(Math.min(a.head, a.ceiling), Math.min(b.head, b.ceiling)) - sill > gap;
  const carried = before + advection(before, stencil, meanDepth, isOpening) + coriolis(before, across, turn);
  return applyInertia(carried, inertia) + (((fluidity * hTo) / 256) | 0);
}

/** The least of the speeds that Threshold, stability, friction and critical flow allow to water from one end. */
function holdBack(link: Link, from: End, driven: number, coefficients: Coefficients): number {
  const { stencil, sill, gap, before, across } = link;
  const { fluidity, inertia, deep } = coefficients;
  const height = from.head - sill;
  const logDepth = log2(Math.min(height, gap));
  const threshold = Math.max(coefficients.threshold, link.isTight ? TIGHT_THRESHOLD : 0);
  const sticking = Math.max(((fluidity * threshold) >> 8) + 1, exp2(coefficients.cling - logDepth));
  const unstuck = clamp(driven - sticking, 0, topSpeed(Math.min(height, gap, deep), across, fluidity));
  if (inertia === 0) return unstuck;

  const friction = frictionAt(logDepth, coefficients.friction[from.kind]);
  const drag =
    exp2(friction + log2(hypot(before, across) | 1)) +
    entryDrag(Math.abs(before), Math.min(height, from.ceiling - sill), gap) +
    (height > gap ? PIPE_DRAG : 0);
  const dragged = fractionOf(driven, mulDiv(WHOLE, WHOLE, WHOLE + drag));
  const speed = Math.min(unstuck, dragged, coefficients.isStiff ? terminalSpeed(driven, friction) : dragged);
  if (sill === from.floor) return speed;

  const approach = Math.max(0, from === link.a ? stencil.back.velocity : -stencil.ahead.velocity);
  const critical = criticalSpeed(height, approach, logDepth, coefficients);
  const isStep = 10 * (sill - from.floor) > height;
  return Math.min(speed, isStep ? oblique(critical, across) : critical);
}

/** An end's height over the sill, as it will be in half a tick. Looking ahead damps ripples a few columns long. */
function pushingHeight({ head, rise }: End, sill: number, { inertia, fall }: Coefficients): number {
  const lead = inertia >= DAMPED_INERTIA ? clamp((rise / 2) | 0, -MAX_LEAD, MAX_LEAD) : 0;
  return Math.max(-fall, head + lead - sill);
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

/** The logarithm of Manning's friction in a tick, as a fraction, for each unit of speed: g·n² / depth^(4/3). */
function frictionAt(logDepth: number, friction: number): number {
  return friction - logDepth - ((logDepth * 1365) >> 12);
}

/**
 * The speed at which friction takes all that drives the water. The drag comes from the speed of the tick before, so
 * without this bound a thin sheet on a steep slope would swing between a sprint and a halt.
 */
function terminalSpeed(driven: number, friction: number): number {
  return exp2((log2(driven | 1) + 19 * OCTAVE - friction) >> 1);
}

/** The loss where water is forced into an opening lower than itself. It grows with the share that is shut off. */
function entryDrag(speed: number, approachDepth: number, gap: number): number {
  if (approachDepth <= gap) return 0;
  return ((speed >> 5) * mulDiv(ENTRY_LOSS, approachDepth - gap, approachDepth)) >> 9;
}

/** The speed of critical flow, for the energy E of the approaching water: √(8g/27)·E^(3/2) / depth. */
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

/** A step at 45° has √2 times as many links as its length, so less passes each of them at a slant. */
function oblique(speed: number, across: number): number {
  return speed - clamp(Math.abs(across) - (speed >> 3), 0, speed >> 2);
}

/**
 * A link whose Fluidity × depth is over its share goes only part of the way to its new velocity. That keeps it stable,
 * and leaves steady flow as it is.
 */
function relax(link: Link, to: number, { fluidity, inertia, deep }: Coefficients): number {
  const { a, b, sill, gap } = link;
  const conductance = (Math.min(Math.max(a.head, b.head) - sill, gap, deep) * fluidity) >> 16;
  const limit = (STABLE_CONDUCTANCE / (Math.max(a.degree, b.degree) * (link.isTight ? PRESSURE : 1))) | 0;
  if (conductance <= limit) return to;
  const from = applyInertia(link.before, inertia);
  const lag = fractionOf(Math.abs(from - to), mulDiv(WHOLE, conductance - limit, conductance));
  return from > to ? to + lag : to - lag;
}
