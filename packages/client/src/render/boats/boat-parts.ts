import { type Drive, FULL_AHEAD, type Helm, HELM_STEPS, stepDrive } from '@spillway/shared/fixtures/helm';
import { TICKS_PER_SECOND } from '@spillway/shared/water/units';
import { Euler, type Material, Mesh, Quaternion } from 'three/webgpu';
import { OUTBOARD, SAIL } from '../../fixtures/boat';
import { geometryOf } from '../overlays/fixture-geometry';
import { Wake } from './wake';

const STERN = -1.25;
/** How far the outboard motor swings at full rudder, in radians, and the time constant of that. */
const RUDDER = { angle: 0.6, ms: 60 };
/** The bow is drawn as far round as the boat turns in this many ticks, which hides about that much of the delay. */
const LEAD_TICKS = 6;
/** How far the bow lifts at full speed, and how far the boat leans into a turn of a radian a second. */
const TRIM = { pitch: 0.06, roll: 0.09 };
/** A longer frame, as after a hidden tab, counts as only this long. */
const MAX_FRAME_MS = 250;

export interface Handling {
  helm: Helm | null;
  isCrewed: boolean;
  isAfloat: boolean;
}

/**
 * What a boat shows of its helm: the motor's angle, the hull's trim and the wake. They follow a copy of the boat's drive
 * that runs in the page, so they answer a key at once, while the boat's position waits for the server.
 */
export class BoatParts {
  /** The rotation to add to the boat's reported heading. */
  readonly trim = new Quaternion();
  private readonly sail: Mesh;
  private readonly outboard: Mesh;
  private readonly wake: Wake;
  private readonly drive: Drive = { helm: null, speed: 0, yawRate: 0 };
  private ticksDue = 0;

  constructor(hull: Mesh, solid: Material, foam: Material) {
    [this.sail, this.outboard] = [SAIL, OUTBOARD].map((blocks) => new Mesh(geometryOf(blocks), solid));
    this.outboard.position.z = STERN;
    this.wake = new Wake(foam);
    hull.add(this.sail, this.outboard, this.wake.mesh);
  }

  /** `speed` is the world's, in steps a tick. Returns whether the picture has changed. */
  update(elapsedMs: number, speed: number, { helm, isCrewed, isAfloat }: Handling): boolean {
    const { drive, sail, outboard } = this;
    const [throttle, rudder] = (helm ?? [0, 0]).map((steps) => steps / HELM_STEPS);
    // The sail would stand between the crew and their view.
    const isRerigged = sail.visible === isCrewed;
    sail.visible = !isCrewed;
    const swing = RUDDER.angle * rudder - outboard.rotation.y;
    outboard.rotation.y += swing * (1 - Math.exp(-elapsedMs / RUDDER.ms));

    const ticks = (Math.min(elapsedMs, MAX_FRAME_MS) / 1000) * TICKS_PER_SECOND * speed;
    const yawRateBefore = drive.yawRate;
    drive.helm = helm;
    for (this.ticksDue += ticks; this.ticksDue > 0; this.ticksDue--) stepDrive(drive, Number(isAfloat));
    const way = drive.speed / FULL_AHEAD;
    const roll = TRIM.roll * way * drive.yawRate * TICKS_PER_SECOND;
    const goal = new Quaternion().setFromEuler(
      new Euler(-TRIM.pitch * way, -LEAD_TICKS * drive.yawRate, roll, 'YXZ'),
    );
    this.trim.slerp(goal, 1 - Math.exp(-elapsedMs / RUDDER.ms));
    this.wake.mesh.quaternion.copy(this.trim).invert();

    // The propeller throws water astern before the boat has gathered speed.
    const wash = isAfloat && Math.abs(throttle) > 2 * Math.abs(way) ? throttle / 2 : way;
    const strength = isAfloat ? Math.max(Math.abs(throttle), Math.abs(way) - 0.2) : 0;
    const hasWake = this.wake.update(
      ticks / TICKS_PER_SECOND,
      ticks * wash * FULL_AHEAD,
      ticks * drive.yawRate,
      strength,
    );
    return hasWake || isRerigged || Math.abs(swing) > 0.01 || yawRateBefore !== drive.yawRate;
  }
}
