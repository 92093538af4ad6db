import {
  attribute,
  float,
  mix,
  normalGeometry,
  positionGeometry,
  varying,
  vec2,
  vec3,
  vec4,
} from 'three/tsl';
import { CustomBlending, MeshBasicNodeMaterial, type Node, OneFactor } from 'three/webgpu';
import type { SceneNodes } from '../scene-nodes';
import { seenThroughWater } from '../terrain/underwater';
import { Part } from './figure-geometry';

/**
 * The numbers of each attribute of an instance:
 *
 * - `origin`: the point between the feet in drawn space, and the scale;
 * - `turn`: the trunk's rotation, as a quaternion;
 * - `limbs`: the swing of each limb;
 * - `neck`: the head's yaw and pitch, the spread of the arms, and how dark the shadow under the feet is;
 * - `tint`: the player's colour, and 1 on the map;
 * - `cell`: the position of the origin in cells, and how many layers a unit of drawn height is;
 * - `swim`: how far the figure is a swimmer, from 0 to 1, and the height in cells of the surface that it would float at.
 */
export const INSTANCE_ATTRIBUTES = ['origin', 'turn', 'limbs', 'neck', 'tint', 'cell', 'swim'] as const;

/** Turns the two given components of a vector. */
function turned(pair: Node<'vec2'>, angle: Node<'float'>): Node<'vec2'> {
  const [cos, sin] = [angle.cos(), angle.sin()];
  return vec2(pair.x.mul(cos).sub(pair.y.mul(sin)), pair.x.mul(sin).add(pair.y.mul(cos)));
}

function byQuaternion(vector: Node<'vec3'>, { xyz, w }: Node<'vec4'>): Node<'vec3'> {
  return vector.add(xyz.cross(xyz.cross(vector).add(vector.mul(w))).mul(2));
}

/** Poses every figure's rigid parts in the vertex shader, and lights them as the ground is lit. */
export function createFigureMaterial(sceneNodes: SceneNodes): MeshBasicNodeMaterial {
  const { lighting, surface } = sceneNodes;
  const [origin, turn, limbs, neck, tint, cell, swim, paint, joint] = [
    ...INSTANCE_ATTRIBUTES,
    'paint',
    'joint',
  ].map((name) => attribute<'vec4'>(name, 'vec4'));
  const is = (part: number): Node<'float'> => float(joint.w.equal(part));
  const isLimb = vec4(is(Part.LeftArm), is(Part.RightArm), is(Part.LeftLeg), is(Part.RightLeg));
  const roll = isLimb.x.sub(isLimb.y).mul(neck.z);
  const pitch = limbs.dot(isLimb).add(neck.y.mul(is(Part.Head)));
  const yaw = neck.x.mul(is(Part.Head));
  const bend = (vector: Node<'vec3'>): Node<'vec3'> => {
    const xy = turned(vector.xy, roll);
    const yz = turned(vec2(xy.y, vector.z), pitch);
    const zx = turned(vec2(yz.y, xy.x), yaw);
    return vec3(zx.y, yz.x, zx.x);
  };
  // A shadow that is not shown shrinks to a point, so that it writes no depth.
  const size = origin.w.mul(mix(1, neck.w.sign(), is(Part.Shadow)));
  const offset = byQuaternion(bend(positionGeometry.sub(joint.xyz)).add(joint.xyz), turn).mul(size);
  const normal = varying(byQuaternion(bend(normalGeometry), turn));

  // The water is looked up once a vertex, in the figure's own column.
  const basin = surface.basinAt(cell.xyz.add(vec3(0, 1, 0)));
  // A pose is half a second older than the water. A swimmer whose wave has passed meanwhile is lowered to the surface.
  const sunk = swim.y.sub(basin.level).min(cell.y.sub(basin.floor)).max(0).mul(swim.x);
  const up = lighting.sky.upAt(origin.xyz);
  const height = cell.y.sub(sunk).add(offset.dot(up).mul(cell.w));
  const depth = varying(basin.level.sub(height).min(basin.depth)).max(0);
  const roofed = varying(basin.buried.smoothstep(0, 14));

  const albedo = varying(paint.xyz.add(tint.xyz.mul(paint.w)));
  const open = varying(positionGeometry.y.mul(0.15).add(0.8).min(1)).mul(roofed.mul(-0.45).add(1));
  const lit = albedo.pow2().mul(lighting.lightOn(normal, open));
  const inWorld = lighting.display(seenThroughWater(sceneNodes, lit, { depth, roofed, damp: float(0) }));
  const shade = positionGeometry.xz.length().smoothstep(0, 0.6).oneMinus().mul(neck.w);
  const opacity = varying(mix(1, shade, is(Part.Shadow)));
  return new MeshBasicNodeMaterial({
    positionNode: origin.xyz.add(offset).sub(up.mul(sunk.div(cell.w))),
    fragmentNode: vec4(mix(inWorld, albedo, varying(tint.w)), opacity),
    // Figures blend for the sake of their shadows, but stay in the opaque pass, so that the water is drawn over them.
    blending: CustomBlending,
    blendSrcAlpha: OneFactor,
  });
}
