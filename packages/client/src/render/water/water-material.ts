import {
  cameraPosition,
  exp,
  float,
  frontFacing,
  mix,
  positionWorld,
  reflect,
  smoothstep,
  varying,
  vec3,
  vec4,
} from 'three/tsl';
import { DoubleSide, MeshBasicNodeMaterial, type Node, type Texture } from 'three/webgpu';
import type { SceneNodes } from '../scene-nodes';
import { bodyColor, DEEP_WATER, SHALLOW_WATER, UNDERWATER_MURK } from '../terrain/underwater';
import { FOAM, foamOf } from './foam';
import { flatWaterFrame, roundWaterFrame } from './water-frame';
import { shapeOfVertex } from './water-shape';

/** The colours of water that carries a little sand and a lot. */
const SILT = vec3(0.45, 0.41, 0.24);
const MUD = vec3(0.33, 0.21, 0.085);

/**
 * Creates the material of the water's surface, which adds sky, sun and foam. The ground's material does most of the
 * tinting by depth.
 */
export function createWaterMaterial(sceneNodes: SceneNodes, ripples: Texture): MeshBasicNodeMaterial {
  const { lighting, surface, overlays, globe, rise } = sceneNodes;
  const shape = shapeOfVertex(sceneNodes);
  const [depth, cut, sunk] = [shape.depth, shape.cut, shape.sunk].map((value) => varying(value));
  const { seconds } = surface;
  const frame = globe
    ? roundWaterFrame(globe, shape, ripples, seconds)
    : flatWaterFrame(shape, ripples, seconds);
  const { cell, up, normal, ripple } = frame;
  const foam = foamOf(sceneNodes, shape, frame, ripples);
  const { falling } = foam;

  const toEye = cameraPosition.sub(positionWorld).normalize();
  const reflected = reflect(toEye.negate(), normal);
  const fresnel = normal.dot(toEye).abs().oneMinus().pow(4).mul(0.75).add(0.035).mul(cut.oneMinus());
  const glint = reflected.dot(lighting.sky.toSun).max(0).pow(220).mul(lighting.sunlit).mul(cut.oneMinus());

  const light = lighting.tint.mul(lighting.sunlit.mul(0.42).add(0.58));
  const body = bodyColor(depth).mul(light);

  // Mud comes in clouds that drift with the ripples, and hides the bed sooner where the water is deep.
  const carried = varying(shape.mud);
  const mud = carried.mul(ripple.mul(carried.oneMinus()).mul(1.5).add(1)).clamp(0, 1);
  const murk = exp(mud.pow(1.2).mul(depth.min(1.5).mul(2.8).add(1.7)).negate()).oneMinus();
  // Opaque water shows its waves only by how they are lit.
  const waves = normal.dot(lighting.sky.toSun).max(0).mul(0.75).add(ripple.mul(0.45)).add(0.48);
  const muddyBody = mix(SILT, MUD, smoothstep(0.2, 0.85, mud))
    .mul(light)
    .mul(waves);

  // In plain quality the ground does not tint itself, so the surface has to hide it.
  const opacity = lighting.plain
    ? exp(depth.mul(-0.4)).mul(-0.48).add(0.96)
    : smoothstep(0, 0.4, depth).mul(0.14).add(0.42);

  // Seen from below, the sky shows through Snell's window overhead. Outside that, the surface reflects the deep water.
  const submerged = varying(surface.submerged);
  const snellWindow = smoothstep(0.5, 0.75, normal.dot(toEye).abs());
  const glitter = mix(SHALLOW_WATER.mul(ripple.mul(1.6).add(0.9)), FOAM, snellWindow.max(foam.cover));
  const underside = mix(
    DEEP_WATER,
    glitter,
    exp(positionWorld.distance(cameraPosition).mul(-0.1 * UNDERWATER_MURK)),
  );

  // The layers are blended from the bottom up. Each has a colour and an alpha.
  const layers: [Node<'vec3'>, Node<'float'>][] = [
    [body, mix(opacity.max(surface.isReal.mul(0.75)), 1, cut.mul(0.35).add(falling.mul(0.4)))],
    [muddyBody, murk],
    // Seen from inside, the cut has no ground behind it to take on the colour of depth.
    [DEEP_WATER.mul(lighting.tint), smoothstep(-2.5, 2.5, sunk).mul(cut).mul(float(frontFacing.not()))],
    [
      lighting.skyColor(reflected.sub(up.mul(reflected.dot(up).min(0).mul(2))), up),
      fresnel.mul(murk.mul(-0.45).add(1)),
    ],
    [foam.color(murk).mul(light), foam.cover],
    [lighting.sunlight.mul(1.3), glint],
    [underside.mul(lighting.tint), submerged.mul(cut.oneMinus()).mul(snellWindow.mul(-0.45).add(1))],
  ];
  const sum = layers.reduce<Node<'vec4'>>(
    (below, [color, alpha]) => mix(below, vec4(color, 1), alpha),
    vec4(0),
  );

  const material = new MeshBasicNodeMaterial({
    transparent: true,
    side: DoubleSide,
    forceSinglePass: true,
    depthWrite: false,
  });
  material.positionNode = frame.positionNode;
  material.receivedShadowPositionNode = positionWorld.add(up.mul(lighting.shadowOffset));
  let seen: Node<'vec4'> = vec4(lighting.display(sum.rgb.div(sum.a)), sum.a);
  if (rise && shape.rise) {
    const { x: risen, y: isOpen } = varying(shape.rise);
    // The sea is shaded only enough to look round, so that its colours match the legend.
    const colored = rise.colorOf(risen).mul(up.dot(toEye).abs().sqrt().mul(0.25).add(0.75));
    seen = mix(seen, vec4(colored, 1), rise.shown.mul(isOpen).mul(submerged.oneMinus()));
  }
  const shown = overlays.withMarks(seen.rgb, cell.xz);
  const alpha = seen.a.mul(foam.presence);
  const marked = overlays.withArrows(vec4(shown, alpha), cell);
  material.fragmentNode = mix(marked, vec4(shown, alpha), cut.max(falling));
  return material;
}
