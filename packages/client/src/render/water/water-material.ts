import {
  cameraPosition,
  exp,
  float,
  Fn,
  frontFacing,
  fwidth,
  If,
  mix,
  positionWorld,
  smoothstep,
  varying,
  vec3,
  vec4,
} from 'three/tsl';
import { DoubleSide, MeshBasicNodeMaterial, type Node, type Texture } from 'three/webgpu';
import type { GlobeNodes } from '../planet/globe-nodes';
import type { SceneNodes } from '../scene-nodes';
import {
  bodyColor,
  DEEP_WATER,
  lensDepth,
  mudLayer,
  murkOver,
  SHALLOW_WATER,
  UNDERWATER_MURK,
  WATERLINE_SLACK,
} from '../terrain/underwater';
import { FOAM, type Foam, foamOf } from './foam';
import { type Traced, traceRay } from './reflection';
import { refracted, thicknessBehind } from './refraction';
import {
  blendLayers,
  fromBelow,
  glitter,
  type Layer,
  mirrored,
  reflectance,
  type SurfacePoint,
} from './surface-shading';
import { flatWaterFrame, roundWaterFrame, type WaterFrame } from './water-frame';
import { type Shape, shapeOfVertex } from './water-shape';
import { waveletSlope } from './wavelets';

type Float = Node<'float'>;

/** Deep water mirrors its banks at least this strongly. The true figure would hide them from an eye that looks down. */
const BANK_REFLECTANCE = 0.16;
/** Their image is darker and cooler than they are, which tells it from them. */
const BANK_TINT = vec3(0.68, 0.82, 0.86);

/** A fragment of the water's surface. */
interface WaterFragment extends SurfacePoint {
  frame: WaterFrame;
  foam: Foam;
  depth: Float;
  /** The distance from the eye. */
  distance: Float;
  /** See `Shape`. */
  cut: Float;
  sunk: Float;
  /** The light on the surface, as a multiple of the afternoon sun's. */
  light: Node<'vec3'>;
  /** The colour of the mud, and how much of the bed it hides. */
  mud: Layer;
}

/** The surface as it is drawn. */
interface Shaded {
  /** The colour in linear light, multiplied by its alpha. */
  sum: Node<'vec4'>;
  /** This is 1 where the surface is seen from below. */
  isBelow: Float;
}

/**
 * Creates the material of the water's surface, which adds reflections, sun and foam, and bends what is behind it. The
 * ground's material does most of the tinting by depth.
 */
export function createWaterMaterial(sceneNodes: SceneNodes, ripples: Texture): MeshBasicNodeMaterial {
  const { lighting, surface, overlays, globe, rise } = sceneNodes;
  const shape = shapeOfVertex(sceneNodes);
  const frame = globe
    ? roundWaterFrame(globe, shape, ripples, surface.seconds)
    : flatWaterFrame(shape, ripples, surface.seconds);
  const fragment = fragmentOf(sceneNodes, shape, frame, ripples);
  const { foam, cut, up, toEye } = fragment;
  const { sum, isBelow } = (lighting.plain ? shadePlain : shadeFine)(sceneNodes, fragment);

  let seen: Node<'vec4'> = vec4(lighting.display(sum.rgb.div(sum.a.max(1e-4))), sum.a);
  if (rise && shape.rise) {
    const { x: risen, y: isOpen } = varying(shape.rise);
    // The sea is shaded only enough to look round, so that its colours match the legend.
    const colored = rise.colorOf(risen).mul(up.dot(toEye).abs().sqrt().mul(0.25).add(0.75));
    seen = mix(seen, vec4(colored, 1), rise.shown.mul(isOpen).mul(isBelow.oneMinus()));
  }
  seen = vec4(overlays.withMarks(seen.rgb, frame.cell.xz), seen.a);
  if (!lighting.plain) seen = overBed(sceneNodes, fragment, seen, isBelow);
  seen = vec4(seen.rgb, seen.a.mul(foam.presence));
  if (globe) {
    // The sea beyond a planet's horizon turns its back to the eye, and would show through the sea in front of it.
    const isBeyondHorizon = float(frontFacing.not().and(up.dot(toEye).lessThan(0)));
    seen = vec4(seen.rgb, seen.a.mul(isBeyondHorizon.oneMinus().max(isBelow).max(cut).max(foam.falling)));
  }

  return new MeshBasicNodeMaterial({
    transparent: true,
    side: DoubleSide,
    forceSinglePass: true,
    depthWrite: false,
    positionNode: frame.positionNode,
    receivedShadowPositionNode: positionWorld.add(up.mul(lighting.shadowOffset)),
    fragmentNode: mix(overlays.withArrows(seen, frame.cell), seen, cut.max(foam.falling)),
  });
}

function fragmentOf(
  sceneNodes: SceneNodes,
  shape: Shape,
  frame: WaterFrame,
  ripples: Texture,
): WaterFragment {
  const { lighting } = sceneNodes;
  const {
    x: depth,
    y: cut,
    z: sunk,
    w: carried,
  } = varying(vec4(shape.depth, shape.cut, shape.sunk, shape.mud));
  const { up, ripple } = frame;
  const normal = lighting.plain
    ? frame.normal
    : frame.normal.sub(waveletSlope(sceneNodes, shape, frame, ripples)).normalize();
  const light = lighting.tint.mul(lighting.sunlit.mul(0.42).add(0.58)).add(sceneNodes.glow.at(frame.cell));

  // Mud comes in clouds that drift with the ripples.
  const mud = carried.mul(ripple.mul(carried.oneMinus()).mul(1.5).add(1)).clamp(0, 1);
  const [mudColor, murk] = mudLayer(mud, depth);
  // Opaque water shows its waves only by how they are lit.
  const waves = normal.dot(lighting.sky.toSun).max(0).mul(0.75).add(ripple.mul(0.45)).add(0.48);
  const offset = cameraPosition.sub(positionWorld);
  return {
    frame,
    foam: foamOf(sceneNodes, shape, frame, ripples),
    normal,
    up,
    toEye: offset.normalize(),
    distance: offset.length(),
    depth,
    cut,
    sunk,
    light,
    mud: [mudColor.mul(light).mul(waves), murk],
  };
}

/**
 * Near a planet's limb, a line of sight passes over the bed and out into the sky. Returns 1 for such a line, which falls
 * to 0 for those that are well clear of that.
 */
function missesBed(globe: GlobeNodes, { up, toEye, depth }: WaterFragment): Float {
  const sine = up.dot(toEye).pow2().oneMinus().max(0).sqrt();
  const deepestPoint = positionWorld.length().mul(sine.oneMinus());
  return smoothstep(2.2, 1.15, deepestPoint.div(depth.mul(globe.thickness).max(1e-3)));
}

/** Returns the surface as seen from the air. `opacity` is how much of the bed clean, level water hides. */
function shadeTop(
  { lighting, surface, globe }: SceneNodes,
  fragment: WaterFragment,
  opacity: Float,
  [reflection, reflected]: Layer,
  [sun, glint]: Layer,
): Node<'vec4'> {
  const { foam, depth, cut, sunk, light, mud } = fragment;
  const [, murk] = mud;
  const backing: Layer[] = globe ? [[DEEP_WATER.mul(lighting.tint), missesBed(globe, fragment)]] : [];
  return blendLayers([
    ...backing,
    [
      bodyColor(depth).mul(light),
      mix(opacity.max(surface.isReal.mul(0.75)), 1, cut.mul(0.35).add(foam.falling.mul(0.4))),
    ],
    mud,
    // Seen from inside, the cut has no ground behind it to take on the colour of depth.
    [DEEP_WATER.mul(lighting.tint), smoothstep(-2.5, 2.5, sunk).mul(cut).mul(float(frontFacing.not()))],
    [reflection, reflected.mul(cut.oneMinus()).mul(murk.mul(-0.45).add(1))],
    [sun, glint.mul(lighting.sunlit).mul(cut.oneMinus())],
    [foam.color(murk).mul(light), foam.cover],
  ]);
}

function shadePlain(sceneNodes: SceneNodes, fragment: WaterFragment): Shaded {
  const { lighting, surface } = sceneNodes;
  const { frame, foam, normal, up, toEye, depth, distance, cut } = fragment;
  const away = mirrored(fragment);
  const top = shadeTop(
    sceneNodes,
    fragment,
    // In plain quality the ground does not tint itself, so the surface has to hide it.
    exp(depth.mul(-0.4)).mul(-0.48).add(0.96),
    [lighting.skyColor(away, up), reflectance(fragment)],
    [lighting.sunlight.mul(1.3), away.dot(lighting.sky.toSun).max(0).pow(220)],
  );
  const isBelow = varying(surface.submerged);
  const window = smoothstep(0.5, 0.75, normal.dot(toEye).abs());
  const near = mix(SHALLOW_WATER.mul(frame.ripple.mul(1.6).add(0.9)), FOAM, window.max(foam.cover));
  const underside = mix(DEEP_WATER, near, exp(distance.mul(-0.1 * UNDERWATER_MURK))).mul(lighting.tint);
  const alpha = isBelow.mul(cut.oneMinus()).mul(window.mul(-0.45).add(1));
  return { sum: mix(top, vec4(underside, 1), alpha), isBelow };
}

function shadeFine(sceneNodes: SceneNodes, fragment: WaterFragment): Shaded {
  const { lighting, globe } = sceneNodes;
  const { foam, normal, up, toEye, depth, distance, cut } = fragment;
  // The drawn surface may be over an eye that is above its basin's level. The back of a face close by shows that it is.
  const isBack = float(frontFacing.not());
  const slack = isBack.mul(smoothstep(8, 3, distance)).mul(WATERLINE_SLACK);
  const isBelow = float(
    lensDepth(sceneNodes, toEye.negate()).add(slack).greaterThan(0).and(cut.lessThan(0.5)),
  );

  // One ray serves both sides. From the air it leaves a calmer surface, or the banks would be broken past recognition.
  const away = mirrored({ normal: mix(up, normal, 0.55).normalize(), up, toEye });
  // From orbit a planet's sea keeps its blue sky, although space is behind it.
  const inReach = globe
    ? smoothstep(0.9 * lighting.sky.radius, 0.5 * lighting.sky.radius, distance)
    : float(1);
  // The copy has no waves in it, so a ray from a steep one would find the bed behind the next.
  const isLevel = smoothstep(0.9, 0.985, normal.dot(up)).max(isBelow);
  const isBare = smoothstep(0.8, 0.5, foam.cover).mul(cut.max(foam.falling).oneMinus());
  const { window, onward } = fromBelow(fragment);
  const traced = traceRay(
    sceneNodes,
    mix(away, onward, isBelow),
    inReach.mul(isLevel).mul(isBare),
    isBelow.mul(float(window.greaterThan(0))),
  );

  // Water is clear from close by. From far off it is bluer than life, so that a thin stream can be seen.
  const opacity = mix(
    exp(depth.mul(-0.3)).mul(-0.26).add(0.46),
    smoothstep(0, 0.4, depth).mul(0.14).add(0.42),
    smoothstep(15, 80, distance),
  );
  const top = shadeTop(
    sceneNodes,
    fragment,
    opacity,
    [
      mix(
        lighting.skyColor(mirrored(fragment), up),
        traced.color.mul(mix(vec3(1), BANK_TINT, traced.solid)),
        traced.found,
      ),
      mix(reflectance(fragment), 1, traced.solid.mul(smoothstep(0, 2, depth)).mul(BANK_REFLECTANCE)),
    ],
    glitter(lighting, fragment, fwidth(positionWorld).length()),
  );

  const sum = Fn(() => {
    const seen = top.toVar();
    If(isBelow.greaterThan(0), () => {
      // From under water the top of a wave is always behind another face, and no depth is written to hide it.
      seen.assign(shadeUnderside(sceneNodes, fragment, traced).mul(isBack.max(foam.falling)));
    });
    return seen;
  })();
  return { sum, isBelow };
}

/** Returns the surface as seen from under water. `traced` is what the line of sight goes on to meet. */
function shadeUnderside(sceneNodes: SceneNodes, fragment: WaterFragment, traced: Traced): Node<'vec4'> {
  const { lighting, effects } = sceneNodes;
  const { foam, up, toEye, distance, light, mud } = fragment;
  const { window, onward } = fromBelow(fragment);
  // Rays that are reflected steeply down see darker water, which shows the ripples.
  const deep = mix(SHALLOW_WATER.mul(1.5), DEEP_WATER, smoothstep(0, -0.8, onward.dot(up))).mul(light);
  const sun = onward.dot(lighting.sky.toSun).max(0).pow(90).mul(lighting.sunlit).mul(window);
  const unseen = mix(deep, lighting.skyColor(onward, up), window);
  const onSurface = blendLayers([
    [lighting.sunlight.mul(2), sun],
    [foam.color(mud[1]).mul(light).mul(0.7), foam.cover],
  ]);
  const fogged = (color: Node<'vec3'>): Node<'vec3'> => murkOver(sceneNodes, color, toEye.negate(), distance);
  // Without the ray, the banks show straight through the window.
  const clarity = window.mul(float(effects.isOnNode('reflections')).oneMinus()).mul(0.6);
  return blendLayers([
    [fogged(unseen), clarity.oneMinus()],
    // What the ray finds already has the murk between it and the eye.
    [traced.color, traced.found.mul(mix(0.7, 1, window))],
    [fogged(onSurface.rgb.div(onSurface.a.max(1e-4))), onSurface.a],
  ]);
}

/** Puts the displaced bed under the surface's encoded colour, and fades the surface where the ground comes up to it. */
function overBed(
  sceneNodes: SceneNodes,
  fragment: WaterFragment,
  seen: Node<'vec4'>,
  isBelow: Float,
): Node<'vec4'> {
  const { foam, normal, up, toEye, depth, distance, cut } = fragment;
  const thickness = thicknessBehind(sceneNodes);
  const bed = refracted(sceneNodes, normal.sub(up.mul(normal.dot(up))), thickness);
  // The copy has no water in it, so a fall, a cut and the far side of a wave, which overlap other water, are only blended.
  const upright = cut.max(foam.falling);
  const isNearSide = float(frontFacing).sub(isBelow).abs();
  const sum = blendLayers([
    [bed.rgb, bed.a.mul(upright.oneMinus()).mul(isNearSide)],
    [seen.rgb, seen.a],
  ]);
  const sunk = thickness.mul(toEye.dot(up).abs().max(0.25));
  const shore = smoothstep(0, depth.mul(0.4).clamp(1e-3, 0.12), sunk)
    .max(upright)
    .max(smoothstep(30, 60, distance));
  return vec4(sum.rgb.div(sum.a.max(1e-4)), sum.a.mul(shore));
}
