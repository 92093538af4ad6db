import { positionGeometry, texture, varying, vec2, vec3 } from 'three/tsl';
import type { Node, Texture } from 'three/webgpu';
import type { SceneNodes } from '../scene-nodes';
import type { WaterFrame } from './water-frame';
import type { Shape } from './water-shape';

/** The width of the ripples' texture at this finer scale, in voxels. */
const SPAN = 3.7;
const DRIFT_SECONDS = 0.9;

/** Returns the slope of the fine ripples that show from close by, in drawn space. Mipmaps flatten them further off. */
export function waveletSlope(
  { surface: { seconds }, globe }: SceneNodes,
  shape: Shape,
  { cell, up }: WaterFrame,
  ripples: Texture,
): Node<'vec3'> {
  const velocity = varying(shape.velocity);
  const slope = [0, 0.5]
    .map((offset): Node<'vec2'> => {
      const phase = seconds.div(DRIFT_SECONDS).add(offset).fract().sub(0.5);
      const at = cell.xz
        .sub(velocity.mul(phase).mul(DRIFT_SECONDS))
        .add(seconds.mul(vec2(0.22, offset - 0.25)));
      const weight = phase.abs().mul(-2).add(1).sqrt();
      return texture(ripples, at.div(SPAN).add(offset)).xy.sub(0.5).mul(weight);
    })
    .reduce((a, b) => a.add(b))
    .mul(velocity.length().mul(0.05).add(0.27).min(0.45));
  if (!globe) return vec3(slope.x, 0, slope.y);
  const alongX = varying(globe.place(positionGeometry, globe.faceAt(shape.middle)).alongX);
  return alongX.mul(slope.x).add(alongX.cross(up).mul(slope.y));
}
