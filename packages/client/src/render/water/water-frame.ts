/** The position, normal and ripples of the water's surface: level in a flat world, and wrapped round a planet. */
import { positionGeometry, positionWorld, texture, varying, vec2, vec3 } from 'three/tsl';
import type { Node, Texture } from 'three/webgpu';
import { alongCells, type GlobeNodes } from '../planet/globe-nodes';
import type { Shape } from './water-shape';

/** The width of the ripples' texture, in voxels. */
const RIPPLE_SPAN = 22;
/** Ripples drift with the flow for this long, while a second set fades in to take over, as in a flow map. */
const DRIFT_SECONDS = 1.1;

export interface WaterFrame {
  /** The position of the vertex. All the other members describe the fragment. */
  positionNode: Node<'vec3'>;
  cell: Node<'vec3'>;
  up: Node<'vec3'>;
  normal: Node<'vec3'>;
  /** The height of the ripples, whose mean is 0. */
  ripple: Node<'float'>;
  /** A pattern of cells, whose mean is 0. It is highest on the walls between them, where foam lasts longest. */
  lace: Node<'float'>;
}

/**
 * Returns the two phases of the flow map: how many seconds each has drifted, an offset that tells it from the other,
 * and its weight.
 */
function flowPhases(
  seconds: Node<'float'>,
): { drifted: Node<'float'>; shift: Node<'float'>; weight: Node<'float'> }[] {
  return [0, 0.5].map((offset) => {
    const phase = seconds.div(DRIFT_SECONDS).add(offset).fract().sub(0.5);
    return {
      drifted: phase.mul(DRIFT_SECONDS),
      shift: seconds.mul((offset - 0.25) / RIPPLE_SPAN).add(offset * 0.73),
      weight: phase.abs().mul(-2).add(1).sqrt(),
    };
  });
}

function roughness(speed: Node<'float'>): Node<'float'> {
  return speed.mul(0.12).add(0.3).min(0.9);
}

export function flatWaterFrame(shape: Shape, ripples: Texture, seconds: Node<'float'>): WaterFrame {
  const [slope, velocity] = [varying(shape.slope), varying(shape.velocity)];
  const speed = velocity.length();
  const ripple = flowPhases(seconds)
    .map(({ drifted, shift, weight }): Node<'vec4'> => {
      const at = positionWorld.xz.sub(velocity.mul(drifted)).div(RIPPLE_SPAN).add(shift);
      return texture(ripples, at).sub(0.5).mul(weight);
    })
    .reduce((a, b) => a.add(b));
  const tilt = slope.add(ripple.xy.mul(roughness(speed)));
  return {
    positionNode: vec3(positionGeometry.x, shape.height, positionGeometry.z),
    cell: positionWorld,
    up: vec3(0, 1, 0),
    normal: vec3(tilt.x.negate(), 1, tilt.y.negate()).normalize(),
    ripple: ripple.z,
    lace: ripple.w,
  };
}

/** Slopes, currents and ripples are all in drawn space, which has no seams. */
export function roundWaterFrame(
  globe: GlobeNodes,
  shape: Shape,
  ripples: Texture,
  seconds: Node<'float'>,
): WaterFrame {
  const cell = vec3(positionGeometry.x, shape.height, positionGeometry.z);
  const placed = globe.place(cell, globe.faceAt(shape.middle));
  const [slope, velocity] = [shape.slope, shape.velocity].map(({ x, y }) =>
    varying(alongCells(placed, vec3(x, 0, y))),
  );
  const up = positionWorld.normalize();
  const speed = velocity.length();
  // The ripples are mapped triplanar. The squares of the weights add up to 1, so the ripples are equally strong all
  // over.
  const shares = up.pow2().pow2().normalize();
  // A small planet is seen whole, where ripples of the usual size would be storms.
  const span = RIPPLE_SPAN * Math.min(1, globe.side / 128);
  let [tilt, ripple]: [Node<'vec3'>, Node<'vec2'>] = [vec3(0), vec2(0)];
  for (const { drifted, shift, weight } of flowPhases(seconds)) {
    const at = positionWorld.sub(velocity.mul(drifted)).div(span).add(shift);
    const [x, y, z] = (
      [
        [at.yz, shares.x],
        [at.zx, shares.y],
        [at.xy, shares.z],
      ] as const
    ).map(([flat, share]) => texture(ripples, flat).sub(0.5).mul(share.mul(weight)));
    tilt = tilt.add(vec3(y.y.add(z.x), z.y.add(x.x), x.y.add(y.x)));
    ripple = ripple.add(x.zw).add(y.zw).add(z.zw);
  }
  const rippled = tilt.sub(up.mul(tilt.dot(up))).mul(roughness(speed));
  return {
    positionNode: placed.position,
    cell: varying(cell),
    up,
    normal: up.sub(slope).sub(rippled).normalize(),
    ripple: ripple.x,
    lace: ripple.y,
  };
}
