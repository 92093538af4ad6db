/**
 * How a body moves. A step reads the ground, the water and the controls, and changes only the body. Lengths are in
 * the ground's unit, which counts as a metre, and times in seconds. Only x and z are in columns.
 */
import { BODY_HEIGHT, EYE_HEIGHT } from '@spillway/shared/sync/poses/pose';
import { clamp, type Vec3 } from '@spillway/shared/vector';
import { turned } from '@spillway/shared/world/grid';
import type { Ground } from '../camera/ground';
import type { BodyEvent, Wetness } from './body-state';
import { fits, gapOf, heightAfterMove, nearestRoom, type Place } from './collision';

export const STEP_SECONDS = 1 / 120;

/** About twice the Earth's, since a true jump feels like floating. */
const GRAVITY = 22;
export const SPEEDS = { walk: 4.3, run: 7.5, swim: 3, fastSwim: 4.4 };
/** No step covers more than half a column, so a body passes through no wall. */
const TOP_SPEED = 50;
/** How fast a body's velocity nears the one that it wants, as the inverse of a time constant. */
const RESPONSE = { ground: 14, air: 2.5, water: 3.5, buoyancy: 7 };

const JUMP_HEIGHT = 1.35;
/** The highest ledge that a body gets onto: on foot, from the air, and over the surface of water that it is in. */
const LEDGES = { step: 1.05, air: 0.75, bank: 1.1 };
/** A change of height over this, in one step, is a stair and not a slope. It is shown spread over time. */
const STAIR = 0.3;
const STAIR_SECONDS = 0.09;

/** How far under the surface a swimmer's feet float. In less water it stands. */
export const FLOAT_DEPTH = 1.25;
/** Water shallower than this is only a wet floor. */
const PUDDLE = 0.05;
/** The share of its speed that a body loses in water that it can just stand in. */
const WADING_LOSS = 0.55;
/** The speed at which a body rises by itself, and how fast it closes the last of the way to the surface. */
const FLOAT_SPEED = 2.2;
const FLOAT_STIFFNESS = 5;
/** A flood lifts a body faster and higher, so that it rides the wave with its head out. */
const SWEPT_FLOAT_SPEED = 6;
const SWEPT_FLOAT_DEPTH = 1;
/** A swimmer at the surface dives by looking down more steeply than this, as a sine. */
const DIVING_SLOPE = -0.6;
/** Depth times speed, in m²/s, at which a body starts to slip, and at which it has no grip left. */
const SLIP = [1, 2] as const;
/** How far a blocked body looks for a way round or under what blocks it, by itself and in a strong current. */
const DETOURS = { own: { aside: 0.4, under: 0.8 }, swept: { aside: 3, under: 4 } };
const DETOUR_SPEED = 2.5;
/** The distances between two footfalls, and between two strokes. */
const STRIDES = { step: 1.7, stroke: 2.6 };
/** A fall at this speed is as loud as any. */
const LOUDEST_FALL = 16;

export interface Body extends Place {
  /** Along x, up, and along z. */
  velocity: [number, number, number];
  support: 'ground' | 'air' | 'water';
  /** How far the feet are under the water's surface. */
  depth: number;
  isSwept: boolean;
  /** Whether a swimmer is going down to pass under something. */
  isDucking: boolean;
  /** How far over `height` the body is shown. It takes up each stair, and then decays. */
  shownOffset: number;
  /** The distance covered since the last footfall or stroke. */
  stride: number;
}

/** The water in a body's column: the height of its surface in layers, and its velocity along x and z. */
export interface WaterSample {
  level: number;
  current: readonly [number, number];
}

export interface Controls {
  /** The way to go along x and z. A length of 1 is full speed. */
  toward: readonly [number, number];
  /** Positive jumps or swims up, and negative dives. */
  up: number;
  /** The upward part of the way that a swimmer looks and goes, from −1 to 1. */
  slope: number;
  runs: boolean;
}

/** Makes a body at rest, in the nearest room to a point in cells. */
export function createBody(ground: Ground, [x, y, z]: Vec3): Body {
  const wanted = { x, height: y * ground.layer, z, face: ground.faceAt(x, z) };
  const body: Body = {
    ...(fits(ground, wanted) ? wanted : nearestRoom(ground, wanted)),
    ...{ velocity: [0, 0, 0], support: 'ground', depth: 0, isSwept: false, isDucking: false },
    ...{ shownOffset: 0, stride: 0 },
  };
  crossSeam(body, ground);
  return body;
}

export function wetnessOf({ depth, support }: Body): Wetness {
  if (depth > EYE_HEIGHT) return 'submerged';
  return support === 'water' ? 'swimming' : depth > PUDDLE ? 'wading' : 'dry';
}

/** Puts a body that is deep in water where it would float up to. */
export function floatUp(body: Body, ground: Ground, { level }: WaterSample): void {
  const afloat = level * ground.layer - FLOAT_DEPTH;
  body.height = Math.max(body.height, Math.min(afloat, gapOf(ground, body).ceiling - BODY_HEIGHT));
}

/** Moves a body along x and z, as far as there is room for it. */
export function nudge(body: Body, ground: Ground, [dx, dz]: readonly [number, number]): void {
  if (fits(ground, { ...placeOf(body), x: body.x + dx })) body.x += dx;
  if (fits(ground, { ...placeOf(body), z: body.z + dz })) body.z += dz;
  crossSeam(body, ground);
}

/** Moves a body by one step. `water` is null in a dry column. */
export function stepBody(
  body: Body,
  ground: Ground,
  water: WaterSample | null,
  controls: Controls,
  emit: (event: BodyEvent) => void,
): void {
  body.shownOffset *= Math.exp(-STEP_SECONDS / STAIR_SECONDS);
  if (Math.abs(body.shownOffset) < 1e-4) body.shownOffset = 0;
  if (!fits(ground, body)) {
    const { height, ...rest } = nearestRoom(ground, body);
    Object.assign(body, rest);
    shiftTo(body, height);
  }
  feelWater(body, water ? water.level * ground.layer - body.height : 0, emit);
  const [currentX, currentZ] = water?.current ?? [0, 0];
  accelerateAlong(body, [currentX / ground.unit, currentZ / ground.unit], controls, emit);
  accelerateUp(body, controls, emit);
  body.isDucking = false;
  for (const axis of [0, 2] as const) moveAlong(body, ground, axis, controls);
  moveUp(body, ground, emit);
  crossSeam(body, ground);
}

function feelWater(body: Body, depth: number, emit: (event: BodyEvent) => void): void {
  const fall = -body.velocity[1];
  if (body.depth <= PUDDLE && depth > PUDDLE && fall > FLOAT_SPEED)
    emit({ kind: 'splash', strength: Math.min(1, fall / LOUDEST_FALL) });
  body.depth = Math.max(0, depth);
  // A swimmer stays one in the trough of a wave.
  if (depth > FLOAT_DEPTH) body.support = 'water';
  else if (body.support === 'water' && depth < 0.65 * FLOAT_DEPTH) body.support = 'air';
}

function accelerateAlong(
  body: Body,
  current: WaterSample['current'],
  { toward, runs }: Controls,
  emit: (event: BodyEvent) => void,
): void {
  const { velocity, depth, support } = body;
  const force = Math.min(depth, BODY_HEIGHT) * Math.hypot(...current);
  const slip = clamp((force - SLIP[0]) / (SLIP[1] - SLIP[0]), 0, 1);
  body.isSwept = slip > 0.5;
  const carried = support === 'water' ? 1 : slip;
  const onFoot = (runs ? SPEEDS.run : SPEEDS.walk) * (1 - WADING_LOSS * Math.min(1, depth / FLOAT_DEPTH));
  const afloat = runs ? SPEEDS.fastSwim : SPEEDS.swim;
  const speed = support === 'water' ? afloat : onFoot + slip * Math.min(0, afloat - onFoot);
  const share = 1 - Math.exp(-STEP_SECONDS * RESPONSE[body.isSwept ? 'water' : support]);
  for (const i of [0, 1]) {
    const wanted = clamp(speed * toward[i] + carried * current[i], -TOP_SPEED, TOP_SPEED);
    const next = velocity[2 * i] + share * (wanted - velocity[2 * i]);
    velocity[2 * i] = wanted === 0 && Math.abs(next) < 0.01 ? 0 : next;
  }

  if (support === 'air') return;
  const kind = support === 'water' || body.isSwept ? 'stroke' : 'step';
  const pace = kind === 'step' ? Math.hypot(velocity[0], velocity[2]) : speed * Math.hypot(...toward);
  body.stride += STEP_SECONDS * pace;
  if (body.stride < STRIDES[kind]) return;
  body.stride = 0;
  emit({ kind, strength: Math.min(1, pace / SPEEDS.run) });
}

function accelerateUp(body: Body, controls: Controls, emit: (event: BodyEvent) => void): void {
  const { velocity } = body;
  if (body.support === 'water') {
    const sunk = body.depth - (body.isSwept ? SWEPT_FLOAT_DEPTH : FLOAT_DEPTH);
    const wanted = Math.min(swimmersClimb(body, controls), FLOAT_STIFFNESS * sunk);
    velocity[1] += (wanted - velocity[1]) * (1 - Math.exp(-STEP_SECONDS * RESPONSE.buoyancy));
  } else if (body.support === 'ground' && controls.up > 0) {
    velocity[1] = Math.sqrt(2 * GRAVITY * JUMP_HEIGHT);
    body.support = 'air';
    emit({ kind: 'jump', strength: 0.5 });
  } else velocity[1] = Math.max(velocity[1] - GRAVITY * STEP_SECONDS, -TOP_SPEED);
}

/** Returns the upward speed that a swimmer wants. Under water it goes where it looks, and floats up if it rests. */
function swimmersClimb({ depth, isDucking, isSwept }: Body, { toward, up, slope, runs }: Controls): number {
  const speed = runs ? SPEEDS.fastSwim : SPEEDS.swim;
  if (up !== 0) return up * speed;
  if (isDucking) return -DETOUR_SPEED;
  const steers = slope < DIVING_SLOPE || (depth > EYE_HEIGHT && toward.some((part) => part !== 0));
  return steers ? slope * speed + 0.2 * FLOAT_SPEED : isSwept ? SWEPT_FLOAT_SPEED : FLOAT_SPEED;
}

function moveAlong(body: Body, ground: Ground, axis: 0 | 2, { toward }: Controls): void {
  const { velocity, depth, support } = body;
  if (velocity[axis] === 0) return;
  const key = axis === 0 ? 'x' : 'z';
  const to = { ...placeOf(body), [key]: body[key] + STEP_SECONDS * velocity[axis] * ground.unit };
  const push = toward[axis / 2] * Math.sign(velocity[axis]);
  const climbsOut = push > 0.3 && depth > 0.5 && depth < BODY_HEIGHT;
  const rise = climbsOut ? depth + LEDGES.bank : support === 'air' ? LEDGES.air : LEDGES.step;
  const height = heightAfterMove(ground, body, to, rise);
  if (height === null) {
    if (body.isSwept || push > 0.7) findDetour(body, ground, to, axis === 0 ? 'z' : 'x');
    velocity[axis] = 0;
    return;
  }
  const gain = height - body.height;
  body[key] = to[key];
  shiftTo(body, height);
  if (gain > STAIR) velocity[1] = 0;
  // Hauling oneself out stops the body, so that its eyes are over the bank before they pass its edge.
  if (gain > LEDGES.step) velocity[axis] = 0;
}

/** Turns a blocked body toward an opening close by, so that no doorpost catches it and no current pins it to a pier. */
function findDetour(body: Body, ground: Ground, blocked: Place, across: 'x' | 'z'): void {
  const { aside, under } = body.isSwept ? DETOURS.swept : DETOURS.own;
  for (let offset = 0.2; offset <= Math.max(aside, under); offset += 0.2) {
    const lower = { ...blocked, height: blocked.height - offset };
    if (body.support === 'water' && offset <= under && fits(ground, lower))
      return void (body.isDucking = true);
    for (const sign of offset <= aside ? [1, -1] : []) {
      if (!fits(ground, { ...blocked, [across]: blocked[across] + sign * offset })) continue;
      const axis = across === 'x' ? 0 : 2;
      // A body that is already going the other way will find its own way round.
      if (sign * body.velocity[axis] < -1) continue;
      body.velocity[axis] = sign * Math.max(DETOUR_SPEED, sign * body.velocity[axis]);
      return;
    }
  }
}

function moveUp(body: Body, ground: Ground, emit: (event: BodyEvent) => void): void {
  const { velocity, support } = body;
  const { floor, ceiling } = gapOf(ground, body);
  // A walker keeps its feet on stairs that lead down, unless the water there would float it.
  const drop = body.height - floor;
  const staysDown = support === 'ground' && drop <= LEDGES.step && body.depth + drop <= FLOAT_DEPTH;
  const wanted = body.height + STEP_SECONDS * velocity[1];
  if (staysDown || wanted <= floor) {
    if (support === 'air' && velocity[1] < -FLOAT_SPEED)
      emit({ kind: 'land', strength: Math.min(1, -velocity[1] / LOUDEST_FALL) });
    if (staysDown) shiftTo(body, floor);
    else body.height = floor;
    velocity[1] = 0;
    if (body.depth <= FLOAT_DEPTH) body.support = 'ground';
    return;
  }
  body.height = Math.min(wanted, ceiling - BODY_HEIGHT);
  if (body.height < wanted) velocity[1] = 0;
  if (support === 'ground') body.support = 'air';
}

/** Changes a body's height at once. If that is by a stair, the body is shown to follow a little later. */
function shiftTo(body: Body, height: number): void {
  const rise = height - body.height;
  if (Math.abs(rise) > STAIR) body.shownOffset -= rise;
  body.height = height;
}

function crossSeam(body: Body, ground: Ground): void {
  const { x, z, turns } = ground.grid.fold(body.face, body.x, body.z) ?? { ...body, turns: 0 };
  [body.velocity[0], body.velocity[2]] = turned(body.velocity[0], body.velocity[2], turns);
  Object.assign(body, { x, z, face: ground.faceAt(x, z) });
}

function placeOf({ x, height, z, face }: Place): Place {
  return { x, height, z, face };
}
