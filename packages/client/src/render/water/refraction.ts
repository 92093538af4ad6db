/** What lies behind the water's surface, displaced by its ripples. */
import {
  cameraPosition,
  float,
  Fn,
  If,
  mix,
  positionWorld,
  screenSize,
  screenUV,
  smoothstep,
  vec2,
  vec4,
} from 'three/tsl';
import type { Node } from 'three/webgpu';
import type { SceneNodes } from '../scene-nodes';
import { toClip, toScreen } from './scene-copy';

/** How far the bed moves for each voxel of water and each unit of slope. This is about three times the true figure. */
const BENDING = 0.8;
/** Water that is thicker than this many voxels displaces the bed no further. */
const MAX_THICKNESS = 5;
/** Filtering and antialiasing spread a thing's colour this many pixels beyond its depth. */
const BLEED_PIXELS = 1.5;

/** Returns the length of the line of sight between the surface and what is behind it. Without refraction it is long. */
export function thicknessBehind({ effects, sceneCopy }: SceneNodes): Node<'float'> {
  return Fn(() => {
    const [point, uv] = [positionWorld.toVar(), screenUV.toVar()];
    const thickness = float(1e3).toVar();
    If(effects.isOnNode('refraction'), () => {
      const ratio = toClip(point, 1).w.mul(sceneCopy.inverseDepthAt(uv)).reciprocal();
      // On an antialiased edge the depth may be that of the thing in front, which is no shore.
      thickness.assign(ratio.sub(1).abs().mul(point.distance(cameraPosition)));
    });
    return thickness;
  })().toVar();
}

/**
 * Returns the colour behind the surface, encoded for the screen, and its alpha. The alpha is 0 where the displaced ray
 * would show something that stands in front of the water, which leaves the undisplaced picture there.
 */
export function refracted(
  { effects, sceneCopy }: SceneNodes,
  tilt: Node<'vec3'>,
  thickness: Node<'float'>,
): Node<'vec4'> {
  return Fn(() => {
    const [point, lean, path] = [positionWorld.toVar(), tilt.toVar(), thickness.min(MAX_THICKNESS).toVar()];
    const result = vec4(0).toVar();
    If(effects.isOnNode('refraction'), () => {
      const behind = point.add(point.sub(cameraPosition).normalize().mul(path));
      const displaced = toScreen(toClip(behind.sub(lean.mul(path).mul(BENDING)), 1)).xy.toVar();
      const inset = displaced.min(displaced.oneMinus());
      const straight = toScreen(toClip(point, 1)).toVar();
      const uv = mix(straight.xy, displaced, smoothstep(-0.03, 0.02, inset.x.min(inset.y))).toVar();
      const nearest = [vec2(1, 1), vec2(1, -1), vec2(-1, 1), vec2(-1, -1)]
        .map((corner) => sceneCopy.inverseDepthAt(uv.add(corner.mul(BLEED_PIXELS).div(screenSize))))
        .reduce((a, b) => a.max(b));
      const clearance = nearest.reciprocal().sub(straight.z.reciprocal());
      result.assign(vec4(sceneCopy.colorAt(uv), smoothstep(0, 0.1, clearance)));
    });
    return result;
  })().toVar();
}
