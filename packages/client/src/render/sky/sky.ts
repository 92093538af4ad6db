import { cameraPosition, exp, mix, positionWorld, vec2, vec3 } from 'three/tsl';
import { type Node, type Quaternion, Vector3 } from 'three/webgpu';
import type { Daylight } from './daylight';
import type { SkyDome } from './sky-dome';

/** What surrounds a flat world ends this far from its rim, where the haze has hidden it. The far plane is beyond. */
export const HORIZON_DISTANCE = 5000;

/** What surrounds a world: the source of its light, and the air. */
export interface Sky {
  /** The unit vector toward the sun, or at night toward the moon. */
  readonly toSun: Node<'vec3'>;
  /** Turns east, up and south at the eye into drawn space. A flat world needs none. */
  readonly frame?: Quaternion;
  /** The sphere in which things cast shadows. */
  readonly centre: Vector3;
  readonly radius: number;
  upAt(position: Node<'vec3'>): Node<'vec3'>;
  /** Returns the colour that the eye sees beyond the world. */
  backdrop(direction: Node<'vec3'>): Node<'vec3'>;
  /** Returns a fragment's colour as seen through the air between it and the eye. */
  hazed(color: Node<'vec3'>): Node<'vec3'>;
  /** Follows the eye, which is null while the map is shown. Returns whether the frame has turned. */
  follow(eye: Vector3 | null): boolean;
}

/** Returns how far a point is outside the rim of a flat world of this size, on the level. */
export function beyondRim(point: Node<'vec3'>, [width, , depth]: readonly number[]): Node<'float'> {
  const half = vec2(width / 2, depth / 2);
  return point.xz.sub(half).abs().sub(half).max(0).length();
}

export function flatSky(size: readonly number[], daylight: Daylight, dome: SkyDome, plain: boolean): Sky {
  const radius = Math.hypot(...size) / 2;
  return {
    toSun: daylight.toLight,
    centre: new Vector3(...size).multiplyScalar(0.5),
    radius,
    upAt: () => vec3(0, 1, 0),
    backdrop: (direction) => dome.colorToward(direction),
    hazed(color) {
      const fromEye = positionWorld.sub(cameraPosition);
      const distance = fromEye.length();
      const haze = distance
        .div(Math.max(1800, 9 * radius))
        .min(1)
        .pow2()
        .mul(0.9);
      if (plain) return mix(color, daylight.horizon, haze);
      // Beyond the rim the haze thickens, and in rain it closes in, until it is the sky itself.
      const beyond = beyondRim(positionWorld, size);
      const thickness = daylight.overcast
        .mul(1.2)
        .add(1)
        .div(600 + 2 * radius);
      const clear = exp(beyond.mul(thickness).negate()).mul(beyond.div(HORIZON_DISTANCE).oneMinus().max(0));
      const ray = fromEye.div(distance);
      return mix(daylight.skyColor(ray, ray.y.min(0.01)), color, haze.oneMinus().mul(clear));
    },
    follow: () => false,
  };
}
