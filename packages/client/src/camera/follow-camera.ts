import { directionOf, EYE_HEIGHT, type Pose as PlayerPose } from '@spillway/shared/sync/poses/pose';
import { clamp } from '@spillway/shared/vector';
import type { Space } from '@spillway/shared/world/space';
import { MathUtils, Matrix4, type PerspectiveCamera, Quaternion, Vector3 } from 'three/webgpu';
import { isClear } from './clearance';
import { type CameraDriver, type Pose, poseOf } from './controls';
import type { Ground } from './ground';

/** The camera eases toward its goal in about this time: slowly on its way there, and then closely. */
const EASE_MS = { arriving: 380, following: 110 };
const ARRIVAL_MS = 1500;
/** A body is seen from this far behind. The camera looks down a little, and takes part of the body's own pitch. */
const BEHIND = { distance: 9, nearest: 1.2, pitch: -0.3, pitchShare: 0.5 };
/** The line from a body to the camera is tested at points this far apart, each with this much room round it. */
const PROBE = { step: 0.3, radius: 0.4 };

/** On a planet the near plane is this share of the way to the target. */
const NEAR_SHARE = 0.02;

/** The player who is followed, as this page draws them now. */
export interface Followed {
  pose: PlayerPose;
  /** Where a body's feet are, or what a camera looks at, in the world's drawn space. */
  point: Vector3;
  /** The size of a body in this world. */
  scale: number;
}

export interface FollowCameraDeps {
  /** Returns null while nothing is known of the player. The camera then waits where it is. */
  followed(): Followed | null;
  isMotionReduced(): boolean;
  /** Called when a press begins that is meant for the camera. */
  onPress(): void;
  onStop(): void;
}

/** Shows what another player's camera shows, or their body from behind. */
export class FollowCamera implements CameraDriver {
  readonly target: Vector3;
  private readonly rotation: Quaternion;
  private distance: number;
  private ageMs = 0;

  /** `pose` is where the camera starts from. */
  constructor(
    private readonly eye: PerspectiveCamera,
    pose: Pose,
    private readonly deps: FollowCameraDeps,
  ) {
    this.target = new Vector3().fromArray(pose, 3);
    this.rotation = eye.quaternion.clone();
    this.distance = Math.max(BEHIND.nearest, eye.position.distanceTo(this.target));
  }

  get pose(): Pose {
    return poseOf(this.eye.position, this.target, new Vector3(0, 1, 0).applyQuaternion(this.rotation));
  }

  lendPrimary(toCamera: boolean): void {
    if (toCamera) this.deps.onPress();
  }

  update(elapsedMs: number, ground: Ground): boolean {
    const { eye, target, rotation, deps } = this;
    const followed = deps.followed();
    if (!followed) return true;
    const isArriving = this.ageMs < ARRIVAL_MS;
    const easeMs = MathUtils.lerp(EASE_MS.arriving, EASE_MS.following, Math.min(1, this.ageMs / ARRIVAL_MS));
    const share = isArriving && deps.isMotionReduced() ? 1 : 1 - Math.exp(-elapsedMs / easeMs);
    this.ageMs += elapsedMs;

    const goal = shotOf(followed, ground.space);
    const radius = MathUtils.lerp(target.length(), goal.target.length(), share);
    target.lerp(goal.target, share);
    // On a planet the way to the other side goes round, and not through.
    if (ground.space.radiusAt) target.setLength(radius);
    rotation.slerp(goal.rotation, share);
    const back = new Vector3(0, 0, 1).applyQuaternion(rotation);
    const free =
      followed.pose.stance === 'camera' ? goal.distance : freeDistance(ground, goal, back, followed.scale);
    this.distance *= (free / this.distance) ** share;
    // A wall behind a body brings the camera in at once, and it eases out again.
    if (free < goal.distance && !isArriving) this.distance = Math.min(this.distance, free);
    eye.position.copy(target).addScaledVector(back, this.distance);
    eye.quaternion.copy(rotation);
    if (ground.grid.globe) this.fitDepthRange(ground.grid.globe.radius);
    return true;
  }

  stop(): void {
    this.deps.onStop();
  }

  /** A planet's controls move the near plane with the eye, and would leave it out in space. */
  private fitDepthRange(planetRadius: number): void {
    const { eye } = this;
    eye.near = Math.max(0.1, NEAR_SHARE * this.distance);
    eye.far = eye.position.length() + 40 * planetRadius;
    eye.updateProjectionMatrix();
  }
}

interface Shot {
  target: Vector3;
  rotation: Quaternion;
  distance: number;
}

function shotOf({ pose, point, scale }: Followed, space: Space): Shot {
  const { position, heading } = pose;
  const isCamera = pose.stance === 'camera';
  const pitch = isCamera ? pose.pitch : clamp(BEHIND.pitch + BEHIND.pitchShare * pose.pitch, -1.2, 0);
  const [ahead, top] = [pitch, pitch + Math.PI / 2].map(
    (angle) => new Vector3(...directionOf(space, position, { heading, pitch: angle })),
  );
  const up = new Vector3(...space.frameAt(position)[1]);
  return {
    target: point.clone().addScaledVector(up, isCamera ? 0 : EYE_HEIGHT * scale),
    rotation: new Quaternion().setFromRotationMatrix(new Matrix4().lookAt(new Vector3(), ahead, top)),
    distance: isCamera ? pose.distance : BEHIND.distance * scale,
  };
}

/** Returns how far the camera can back away from a shot's target before it meets the ground. */
function freeDistance(ground: Ground, { target, distance }: Shot, back: Vector3, scale: number): number {
  const [step, radius] = [PROBE.step * scale, PROBE.radius * scale];
  for (let free = BEHIND.nearest * scale; free < distance; free += step)
    if (!isClear(ground, target.clone().addScaledVector(back, free + step), radius)) return free;
  return distance;
}
