import type { Vec3 } from '@spillway/shared/vector';
import type { Vector3 } from 'three/webgpu';
import type { Ground } from './ground';

/**
 * The coordinates of the eye and then the target, to a hundredth of a voxel. On a planet the up vector follows them.
 */
export type Pose = number[];

/** One way of moving a camera with the pointer and the keys. All points are in drawn space. */
export interface CameraControls {
  readonly target: Vector3;
  enabled: boolean;
  /** Gives the left button and one-finger drags to the camera, or leaves them to a tool. */
  lendPrimary(toCamera: boolean): void;
  /** Shows the whole world, unless there is a pose to go back to. */
  frame(pose?: Pose): void;
  /** Brings a spot to the middle of the picture, near enough to see what is done there. */
  visit(spot: Vector3): void;
  /** Moves the camera right, up and forward, in voxels. */
  travel(offset: Vec3): void;
  /** Applies this fraction of the remaining damped motion. Returns whether the camera has moved. */
  update(share: number): boolean;
  dispose(): void;
}

/** The controls of the camera that stands in the world, as against the one over the map. */
export interface PerspectiveControls extends CameraControls {
  readonly pose: Pose;
  fly(flying: boolean): void;
  /** Moves the eye out of the ground. The target goes with it in flight, or if asked. */
  push(offset: Vector3, withTarget: boolean): void;
}

/** Something that has taken the camera over from its controls, as a body does. */
export interface CameraDriver {
  readonly target: Vector3;
  /** The pose that the controls go on from afterwards. */
  readonly pose: Pose;
  lendPrimary(toCamera: boolean): void;
  /** Places the camera for a frame. Returns false to hand it back. */
  update(elapsedMs: number, ground: Ground): boolean;
  /** Called when the driver loses the camera, for whatever reason. */
  stop(): void;
}

export function poseOf(...points: Vector3[]): Pose {
  return points.flatMap((point) => point.toArray()).map((value) => Math.round(100 * value) / 100);
}
