import type { Vec3 } from '@spillway/shared/vector';
import type { Object3D, Vector3 } from 'three/webgpu';

/** The eye, and then the target, each to a hundredth of a voxel. On a planet the top of the picture follows. */
export type Pose = number[];

/** One way of moving a camera, by the pointer and the keys. All its points are drawn ones. */
export interface CameraControls {
  readonly target: Vector3;
  enabled: boolean;
  /** Whether the left button and a single finger move the camera, or are left to a tool. */
  lendPrimary(toCamera: boolean): void;
  /** Shows the whole world, unless there is a pose to go back to. */
  frame(pose?: Pose): void;
  /** Brings a spot to the middle of the picture, near enough to see what is done there. */
  visit(spot: Vector3): void;
  /** Right, up and forward, in voxels. */
  travel(way: Vec3): void;
  /** Does this share of what is left of a glide. Returns whether the camera has moved. */
  update(share: number): boolean;
  dispose(): void;
}

/** Of the camera that stands in the world, and not over its map. */
export interface PerspectiveControls extends CameraControls {
  readonly pose: Pose;
  fly(flying: boolean): void;
  /** Call it for each frame: with a boat to keep it in the middle of the picture, and with nothing to stop. */
  ride(boat?: Object3D): void;
}

export function poseOf(...points: Vector3[]): Pose {
  return points.flatMap((point) => point.toArray()).map((value) => Math.round(100 * value) / 100);
}
