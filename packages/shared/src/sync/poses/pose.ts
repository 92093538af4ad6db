/** Where a player is and looks. Poses are relayed and drawn, but never logged or hashed, and the water never feels them. */
import { angleOf, cosine, sine } from '../../angles';
import { add, dot, scale, type Vec3 } from '../../vector';
import type { Space } from '../../world/space';

/** A figure's height and the height of its eyes when it stands, in voxels. */
export const BODY_HEIGHT = 1.8;
export const EYE_HEIGHT = 1.55;

/** What a body's lengths are multiplied by. Where a planet's layers are thin it shrinks, as a boat does. */
export function bodyScaleOf({ thickness }: Space): number {
  return Math.sqrt(thickness);
}

export const STANCES = ['standing', 'airborne', 'swimming', 'seated'] as const;
export type Stance = (typeof STANCES)[number];

/** A direction in radians, in the axes that `Space.frameAt` gives at a position. */
export interface Look {
  /** 0 looks along +z, and π/2 along +x. */
  heading: number;
  /** Positive looks up. */
  pitch: number;
}

/** A player who is in a body. Others work out from the positions whether it walks or stands. */
export interface BodyPose extends Look {
  stance: Stance;
  /** The point between the feet of the upright body, in cells. A swimmer's eyes are `EYE_HEIGHT` over it too. */
  position: Vec3;
  /** The boat that carries a seated body, and its place there. Others draw it on the boat, wherever they see that. */
  aboard?: { boat: string; place: number };
}

/** A player who has no body. */
export interface CameraPose extends Look {
  stance: 'camera';
  /** The point that the camera looks at, in cells. */
  position: Vec3;
  /** How far the camera is from that point, in voxels. */
  distance: number;
}

export type Pose = BodyPose | CameraPose;

/** Returns the unit vector, in drawn space, along which a pose looks. */
export function directionOf(space: Space, position: Vec3, { heading, pitch }: Look): Vec3 {
  const [alongX, up, alongZ] = space.frameAt(position);
  const ahead = add(scale(alongX, sine(heading)), scale(alongZ, cosine(heading)));
  return add(scale(ahead, cosine(pitch)), scale(up, sine(pitch)));
}

/** The inverse of `directionOf`. The direction may have any length. */
export function lookAlong(space: Space, position: Vec3, direction: Vec3): Look {
  const [x, y, z] = space.frameAt(position).map((axis) => dot(axis, direction));
  return { heading: angleOf(x, z), pitch: angleOf(y, Math.sqrt(x * x + z * z)) };
}
