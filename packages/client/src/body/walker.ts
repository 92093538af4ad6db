import {
  type BodyPose,
  bodyScaleOf,
  directionOf,
  type Look,
  lookAlong,
} from '@spillway/shared/sync/poses/pose';
import { clamp, type Vec3 } from '@spillway/shared/vector';
import type { Space } from '@spillway/shared/world/space';
import { Vector3 } from 'three/webgpu';
import type { Ground } from '../camera/ground';
import type { BodyEvent, Carrier, MoveIntent } from './body-state';
import {
  type Body,
  type Controls,
  createBody,
  FLOAT_DEPTH,
  floatUp,
  nudge,
  STEP_SECONDS,
  stepBody,
  type WaterSample,
} from './physics';

const MAX_PITCH = 1.5;
/** A longer frame, as after a hidden tab, counts as only this long. */
const MAX_FRAME_SECONDS = 0.25;

type Seat = NonNullable<ReturnType<Carrier['seat']>>;

/**
 * Runs a body's fixed steps from frames of any length, and keeps the way that it looks. That is a direction in drawn
 * space, so a planet's seams do not turn it.
 */
export class Walker {
  body: Body;
  /** The point between the feet in drawn space, interpolated between two steps. */
  readonly feet: Vector3;
  readonly up = new Vector3();
  /** The level direction that the body faces. */
  readonly ahead: Vector3;
  pitch = 0;
  readonly scale: number;
  private readonly space: Space;
  private readonly before: Vector3;
  private readonly after: Vector3;
  /** How far the steps are ahead of the frames. They lead, so that a key has its effect in the very next frame. */
  private leadSeconds = 0;
  private seat: Seat | null = null;

  /** `at` is in cells, and `facing` is any direction in drawn space. */
  constructor(ground: Ground, at: Vec3, facing: Vector3) {
    this.space = ground.space;
    this.scale = bodyScaleOf(ground.space);
    this.body = createBody(ground.measuredIn(this.scale), at);
    this.feet = this.shownPosition();
    [this.before, this.after, this.ahead] = [this.feet.clone(), this.feet.clone(), facing.clone()];
    this.level();
  }

  /** The point between the feet after the latest step, in cells. */
  get cell(): Vec3 {
    const { x, height, z } = this.body;
    return [x, (height * this.scale) / this.space.thickness, z];
  }

  /** The direction of the eyes, in drawn space. */
  get look(): Vector3 {
    return this.ahead
      .clone()
      .multiplyScalar(Math.cos(this.pitch))
      .addScaledVector(this.up, Math.sin(this.pitch));
  }

  get pose(): BodyPose {
    const { body, seat, space } = this;
    const position = space.fromDrawn(this.feet.toArray());
    const look = lookAlong(space, position, this.look.toArray());
    if (seat) return { stance: 'seated', position, ...look, ...(seat.aboard && { aboard: seat.aboard }) };
    if (body.isSwept && body.depth > FLOAT_DEPTH / 2) return { stance: 'swimming', position, ...look };
    const stance = ({ ground: 'standing', air: 'airborne', water: 'swimming' } as const)[body.support];
    return { stance, position, ...look };
  }

  /** Turns the eyes to the right and up, in radians. */
  turn(right: number, up: number): void {
    this.ahead.applyAxisAngle(this.up, -right);
    this.pitch = clamp(this.pitch + up, -MAX_PITCH, MAX_PITCH);
  }

  advance(
    seconds: number,
    ground: Ground,
    water: WaterSample | null,
    intent: MoveIntent,
    emit: (event: BodyEvent) => void,
  ): void {
    const scaled = ground.measuredIn(this.scale);
    this.seat = null;
    this.leadSeconds -= Math.min(seconds, MAX_FRAME_SECONDS);
    for (; this.leadSeconds < 0; this.leadSeconds += STEP_SECONDS) {
      stepBody(this.body, scaled, water, this.controlsFor(intent), emit);
      this.before.copy(this.after);
      this.after.copy(this.shownPosition());
    }
    this.feet.lerpVectors(this.after, this.before, this.leadSeconds / STEP_SECONDS);
    this.level();
  }

  /** Puts the body at rest at a point in cells. */
  moveTo(ground: Ground, at: Vec3, drawnAt = this.space.toDrawn(at)): void {
    for (const point of [this.feet, this.before, this.after]) point.fromArray(drawnAt);
    this.body = createBody(ground.measuredIn(this.scale), at);
    this.level();
  }

  /** Pushes the body along x and z, by at most a column, unless something solid is there. */
  nudge(ground: Ground, way: readonly [number, number]): void {
    nudge(this.body, ground.measuredIn(this.scale), way);
    const shift = this.shownPosition().sub(this.after);
    for (const point of [this.feet, this.before, this.after]) point.add(shift);
  }

  face({ heading, pitch }: Look): void {
    this.ahead.fromArray(directionOf(this.space, this.cell, { heading, pitch: 0 }));
    this.pitch = clamp(pitch, -MAX_PITCH, MAX_PITCH);
  }

  /** Puts the body on a seat for this frame, in place of `advance`. */
  sit(ground: Ground, seat: Seat): void {
    this.moveTo(ground, this.space.fromDrawn(seat.position), seat.position);
    const now = new Vector3(...seat.forward).projectOnPlane(this.up);
    const last = this.seat ? new Vector3(...this.seat.forward).projectOnPlane(this.up) : this.ahead.clone();
    this.turn(Math.atan2(now.clone().cross(last).dot(this.up), now.dot(last)), 0);
    this.seat = seat;
  }

  /** Puts a body that is deep in water where it would float up to. */
  floatUp(ground: Ground, water: WaterSample): void {
    floatUp(this.body, ground.measuredIn(this.scale), water);
  }

  private shownPosition(): Vector3 {
    const { space, scale, body } = this;
    const [x, y, z] = this.cell;
    return new Vector3(...space.toDrawn([x, y + (body.shownOffset * scale) / space.thickness, z]));
  }

  /** Keeps `ahead` level, which on a planet carries it along a great circle. */
  private level(): void {
    const { space, up, ahead } = this;
    const [alongX, vertical] = space.frameAt(space.fromDrawn(this.feet.toArray()));
    up.fromArray(vertical);
    if (ahead.projectOnPlane(up).lengthSq() < 1e-9) ahead.fromArray(alongX);
    ahead.normalize();
  }

  private controlsFor({ right, forward, up, runs }: MoveIntent): Controls {
    const way = this.ahead.clone().cross(this.up).multiplyScalar(right).addScaledVector(this.ahead, forward);
    return { toward: this.inCells(way.clampLength(0, 1)), up, slope: forward * Math.sin(this.pitch), runs };
  }

  /** Splits a level direction into its parts along x and z, which on a planet are not at right angles. */
  private inCells(way: Vector3): [number, number] {
    const { space } = this;
    if (!space.radiusAt) return [way.x, way.z];
    const { x, z, face } = this.body;
    const rayAt = (dx: number, dz: number): Vector3 =>
      new Vector3(...space.toDrawn([x + dx, 0, z + dz], face));
    const [alongX, alongZ] = [rayAt(0.1, 0).sub(rayAt(-0.1, 0)), rayAt(0, 0.1).sub(rayAt(0, -0.1))];
    const normal = alongX.clone().cross(alongZ).normalize();
    // By Cramer's rule. Scaling a column to an area of 1 makes the speed the same at any height.
    const side = Math.sqrt(alongX.clone().cross(alongZ).length());
    return [way.clone().cross(alongZ).dot(normal) / side, alongX.cross(way).dot(normal) / side];
  }
}
