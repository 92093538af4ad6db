/** The colours of water, and how it tints what is in it. */
import { cameraPosition, exp, float, mix, positionWorld, smoothstep, varying, vec3 } from 'three/tsl';
import type { Node } from 'three/webgpu';
import type { SceneNodes } from '../scene-nodes';
import type { GroundFragment } from './voxel-vertex';

/** The fraction of red, green and blue light that one voxel of water absorbs. */
export const ABSORPTION = vec3(0.36, 0.12, 0.075);
/** Scales the absorption while the eye is under water, or there would be nothing to see. */
export const UNDERWATER_MURK = 0.4;
/** The light that deep water scatters back to the eye. */
export const DEEP_WATER = vec3(0.012, 0.115, 0.23);
export const SHALLOW_WATER = vec3(0.045, 0.33, 0.56);

/** The water at a fragment of a voxel's face. */
export interface WaterOver {
  /** How far the fragment is under the surface, in voxels; 0 in the air. */
  depth: Node<'float'>;
  /** How deep under a roof the fragment is, and how damp it is, each from 0 to 1. */
  roofed: Node<'float'>;
  damp: Node<'float'>;
}

export function bodyColor(depth: Node<'float'>): Node<'vec3'> {
  return mix(DEEP_WATER.mul(1.5), SHALLOW_WATER, exp(depth.mul(-0.22)));
}

export function waterOver({ surface, size }: SceneNodes, { height, air: point }: GroundFragment): WaterOver {
  const basin = surface.basinAt(point);
  const within = point.x
    .min(point.z)
    .min(point.y)
    .min(float(size[0]).sub(point.x))
    .min(float(size[2]).sub(point.z));
  // The world's rim, and the face of a cut-away, are in no basin.
  const inside = float(within.min(point.y.sub(basin.floor)).greaterThan(0));
  return {
    depth: basin.level.sub(height).max(0).mul(inside),
    roofed: smoothstep(0, 14, basin.buried).mul(inside),
    damp: basin.damp.mul(smoothstep(0.35, 0.1, height.sub(basin.level))).mul(inside),
  };
}

/** Tints a fragment's colour by the water on the light's way down to it, and on the way from it to the eye. */
export function seenThroughWater(
  { lighting, surface }: SceneNodes,
  color: Node<'vec3'>,
  { depth, roofed }: WaterOver,
): Node<'vec3'> {
  const toEye = cameraPosition.sub(positionWorld);
  // Refraction bends a slanting ray toward the vertical. An eye under water sees through it all the way.
  const fromAbove = depth.div(
    toEye.normalize().dot(lighting.sky.upAt(positionWorld)).max(0).mul(0.4).add(0.6),
  );
  const slant = mix(fromAbove, toEye.length().mul(UNDERWATER_MURK), varying(surface.submerged));
  const through = exp(ABSORPTION.mul(depth.mul(0.5).add(slant)).negate());
  return mix(DEEP_WATER.mul(roofed.mul(-0.45).add(1)), color, through);
}
