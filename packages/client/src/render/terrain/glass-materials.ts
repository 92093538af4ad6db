import {
  cameraPosition,
  float,
  fwidth,
  mix,
  positionWorld,
  reflect,
  smoothstep,
  varying,
  vec3,
  vec4,
} from 'three/tsl';
import { BackSide, FrontSide, MeshBasicNodeMaterial, type Node, type Side } from 'three/webgpu';
import type { SceneNodes } from '../scene-nodes';
import { bodyColor, seenThroughWater, waterOver } from './underwater';
import type { GroundFragment } from './voxel-vertex';

/**
 * Glass and the water's surface are both transparent, so they have to be drawn from back to front, and one face of
 * glass may be partly under water. So glass is drawn in three passes, and each pixel shows only in the pass that fits
 * it.
 */
export type GlassMaterials = {
  /** The side of a body of water where it lies against glass, as an aquarium shows it. */
  waterBehind: MeshBasicNodeMaterial;
  /** Glass that has the water's surface between it and the eye. */
  beyondSurface: MeshBasicNodeMaterial;
  /** Glass that is in the air with the eye, or under water with it. */
  beforeSurface: MeshBasicNodeMaterial;
};

/** The render order of each pass. The water's surface is drawn from 0 to 0.2, and particles at 2. */
export const GLASS_ORDER: Record<keyof GlassMaterials, number> = {
  waterBehind: -2,
  beyondSurface: -1,
  beforeSurface: 1,
};

export function createGlassMaterials(
  sceneNodes: SceneNodes,
  positionNode: Node<'vec3'>,
  color: Node<'vec3'>,
  fragment: GroundFragment,
): GlassMaterials {
  const { lighting, surface } = sceneNodes;
  const water = waterOver(sceneNodes, fragment);
  const isWet = smoothstep(0.02, 0.06, water.depth);
  const isEyeWet = varying(surface.submerged);
  const isBeyond = isWet.sub(isEyeWet).abs();
  const pass = (side: Side, color: Node<'vec3'>, alpha: Node<'float'>): MeshBasicNodeMaterial =>
    new MeshBasicNodeMaterial({
      side,
      transparent: true,
      depthWrite: false,
      positionNode,
      receivedShadowPositionNode: positionWorld.add(fragment.normal.mul(lighting.shadowOffset)),
      fragmentNode: vec4(lighting.display(color), alpha),
    });

  const pane = shadePane(sceneNodes, color, fragment, isWet);
  const seen = seenThroughWater(sceneNodes, pane.rgb, water);
  // In plain quality the ground does not tint itself, so the side of the water has to hide more of it.
  const opacity = lighting.plain ? 0.7 : 0.5;
  return {
    waterBehind: pass(
      BackSide,
      bodyColor(water.depth).mul(lighting.tint),
      isWet.mul(isEyeWet.oneMinus()).mul(opacity),
    ),
    beyondSurface: pass(FrontSide, seen, pane.a.mul(isBeyond)),
    beforeSurface: pass(FrontSide, seen, pane.a.mul(isBeyond.oneMinus())),
  };
}

/** Returns the colour and the alpha of a face of glass: its own tint, under its reflections. */
function shadePane(
  { lighting, globe }: SceneNodes,
  color: Node<'vec3'>,
  { normal, inside }: GroundFragment,
  isWet: Node<'float'>,
): Node<'vec4'> {
  const { sky } = lighting;
  const fromEye = positionWorld.sub(cameraPosition).normalize();
  const away = reflect(fromEye, normal);
  const fresnel = normal.dot(fromEye).abs().oneMinus().pow(4).mul(0.6).add(0.06);
  const glint = away.dot(sky.toSun).max(0).pow(80).mul(lighting.sunlit);
  // A flat face reflects an even patch of sky. Slanting streaks, which slide as the eye moves, show that it shines.
  const phase = positionWorld.dot(vec3(0.42, 0.5, 0.36)).add(away.dot(vec3(5, 3, -4)));
  const streaks = smoothstep(0.55, 0.95, phase.sin().mul(phase.mul(2.3).sin())).mul(
    smoothstep(0.8, 0.2, fwidth(phase)),
  );
  // Light passes through glass, so a face that is turned from the sun is less dark than a matte one.
  const tint = color.mul(lighting.lightOn(normal, float(1)).mul(0.85).add(lighting.tint.mul(0.3)));
  // Glass reflects far less in water than in air. Its tint is stronger there, or the water's tint would hide it.
  const shine = isWet.mul(-0.7).add(1);

  const layers: [Node<'vec3'>, Node<'float'>][] = [
    [tint, isWet.mul(lighting.plain ? 0.4 : 0.2).add(0.45)],
    [tint.mul(0.6).add(lighting.tint.mul(0.4)), globe ? float(0) : seams(inside).mul(0.16)],
    [lighting.skyColor(away), fresnel.mul(shine)],
    [lighting.tint, streaks.mul(0.13).mul(shine)],
    [lighting.sunlight.mul(1.3), glint.mul(0.8).mul(shine)],
  ];
  const sum = layers.reduce<Node<'vec4'>>(
    (below, [color, alpha]) => mix(below, vec4(color, 1), alpha),
    vec4(0),
  );
  return vec4(sum.rgb.div(sum.a), sum.a);
}

/** Draws thin lines between voxels, which show where a clear face is. They fade before they could shimmer. */
function seams(cell: Node<'vec3'>): Node<'float'> {
  const pixel = fwidth(cell).max(1e-4);
  const pixels = cell.sub(0.5).fract().sub(0.5).abs().div(pixel);
  return smoothstep(1.2, 0.2, pixels.x.min(pixels.y).min(pixels.z)).mul(
    smoothstep(0.3, 0.08, pixel.length()),
  );
}
