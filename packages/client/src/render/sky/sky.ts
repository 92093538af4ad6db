import { cameraPosition, mix, positionWorld, vec3 } from 'three/tsl';
import { type Node, Vector3 } from 'three/webgpu';
import type { Daylight } from './daylight';

/** What surrounds a world: the source of its light, and the air. */
export interface Sky {
  /** The unit vector toward the sun. `toSun` is the same vector, for materials. */
  readonly sun: Vector3;
  readonly toSun: Node<'vec3'>;
  /** The sphere in which things cast shadows. */
  readonly centre: Vector3;
  readonly radius: number;
  upAt(position: Node<'vec3'>): Node<'vec3'>;
  /** Returns the colour that the eye sees beyond the world. */
  backdrop(direction: Node<'vec3'>): Node<'vec3'>;
  /** Returns a fragment's colour as seen through the air between it and the eye. */
  hazed(color: Node<'vec3'>): Node<'vec3'>;
  /** Follows the eye, which is null while the map is shown. Returns whether the sun has moved. */
  follow(eye: Vector3 | null): boolean;
}

export function flatSky([width, height, depth]: readonly number[], daylight: Daylight): Sky {
  const sun = new Vector3(-0.52, 0.72, 0.46).normalize();
  const radius = Math.hypot(width, height, depth) / 2;
  return {
    sun,
    toSun: vec3(sun),
    centre: new Vector3(width, height, depth).multiplyScalar(0.5),
    radius,
    upAt: () => vec3(0, 1, 0),
    backdrop: (direction) => daylight.gradient(direction.y),
    hazed(color) {
      const haze = positionWorld
        .distance(cameraPosition)
        .div(Math.max(1800, 9 * radius))
        .min(1);
      return mix(color, daylight.horizon, haze.mul(haze).mul(0.9));
    },
    follow: () => false,
  };
}
