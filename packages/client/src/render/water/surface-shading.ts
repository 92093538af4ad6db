/** How a water surface gives back light, from above and from below. None of this depends on the water's mesh. */
import { exp, float, mix, reflect, smoothstep, vec4 } from 'three/tsl';
import type { Node } from 'three/webgpu';
import type { Lighting } from '../lighting';
import { REFRACTIVE_INDEX } from '../terrain/underwater';

/** A fragment of a surface. All three are unit vectors in drawn space. */
export interface SurfacePoint {
  normal: Node<'vec3'>;
  up: Node<'vec3'>;
  toEye: Node<'vec3'>;
}

export type Layer = [color: Node<'vec3'>, alpha: Node<'float'>];

/** Blends layers from the bottom up. The result's colour is multiplied by its alpha. */
export function blendLayers(layers: Layer[]): Node<'vec4'> {
  return layers.reduce<Node<'vec4'>>((below, [color, alpha]) => mix(below, vec4(color, 1), alpha), vec4(0));
}

/** Returns the share of the light that is reflected to an eye in the air. It is a little more than Schlick's. */
export function reflectance({ normal, toEye }: SurfacePoint): Node<'float'> {
  return normal.dot(toEye).abs().oneMinus().pow2().pow2().mul(0.8).add(0.035);
}

/** Returns the reflected line of sight. One that would go into the water meets the next wave, and is turned upward. */
export function mirrored({ normal, up, toEye }: SurfacePoint): Node<'vec3'> {
  const away = reflect(toEye.negate(), normal);
  return away.sub(up.mul(away.dot(up).min(0).mul(2)));
}

/**
 * Returns the sun's glitter. `pixel` is the size of a pixel on the surface, in voxels. Ripples that are too fine to draw
 * widen and dim the highlight instead, so it does not sparkle from one pixel to the next.
 */
export function glitter(lighting: Lighting, point: SurfacePoint, pixel: Node<'float'>): Layer {
  const { normal, toEye } = point;
  const variance = smoothstep(0.02, 0.7, pixel)
    .mul(0.0022)
    .add(normal.fwidth().lengthSq().mul(0.4))
    .add(0.00025);
  const cosine = normal.dot(toEye.add(lighting.sky.toSun).normalize());
  const lobe = exp(cosine.sub(1).div(variance)).mul(0.0012).div(variance);
  return [lighting.sunlight.mul(1.5), lobe.mul(reflectance(point).mul(3).add(0.9)).min(1)];
}

/** What becomes of a line of sight that meets the surface from below. */
export interface FromBelow {
  /** This is 1 inside Snell's window, and 0 outside it, where all light is reflected. */
  window: Node<'float'>;
  /** Where the line goes on: out into the air inside the window, and back down outside it. */
  onward: Node<'vec3'>;
}

export function fromBelow({ normal, up, toEye }: SurfacePoint): FromBelow {
  const cosine = normal.dot(toEye).abs();
  // This is the square of the cosine in the air, by Snell's law. It is negative beyond the critical angle.
  const inAir = cosine
    .pow2()
    .oneMinus()
    .mul(-(REFRACTIVE_INDEX ** 2))
    .add(1);
  const out = toEye
    .mul(-REFRACTIVE_INDEX)
    .add(normal.mul(inAir.max(0).sqrt().sub(cosine.mul(REFRACTIVE_INDEX))));
  const back = mirrored({ normal, up: up.negate(), toEye });
  return { window: smoothstep(0, 0.12, inAir), onward: mix(back, out, float(inAir.greaterThan(0))) };
}
