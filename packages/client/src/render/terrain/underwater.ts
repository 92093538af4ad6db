/** The colours of water, and how it tints what is in it. */
import { MAX_SLOPE } from '@spillway/shared/meshing/bed-patch';
import {
  cameraNear,
  cameraPosition,
  cameraViewMatrix,
  exp,
  float,
  Fn,
  If,
  mix,
  positionWorld,
  smoothstep,
  varying,
  vec2,
  vec3,
  vec4,
} from 'three/tsl';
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
/** The colours of water that carries a little sand, and a lot. */
const SILT = vec3(0.45, 0.41, 0.24);
const MUD = vec3(0.33, 0.21, 0.085);
export const REFRACTIVE_INDEX = 1.33;
/** The drawn surface may be this far over the level of the eye's basin, in voxels. */
export const WATERLINE_SLACK = 0.3;
/** The light that water scatters to a diver who looks up from just under the surface. */
const SUNLIT_MURK = vec3(0.06, 0.42, 0.55);
/** The fraction of all light that one voxel of water scatters out of a diver's sight: clean, and full of mud. */
const [SCATTERING, MUD_EXTINCTION] = [0.012, 0.7];

/** Even a film of water tints the ground as this many voxels do, or shallows over sand would be grey. */
const LEAST_TINT = 1.4;
/** A point that is further than this under its basin's floor is in no water. */
const MAX_STRAY = 3;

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

/** Returns the colour of muddy water, and how much of the bed it hides. `mud` is from 0 to 1. */
export function mudLayer(mud: Node<'float'>, depth: Node<'float'>): [Node<'vec3'>, Node<'float'>] {
  return [
    mix(SILT, MUD, smoothstep(0.2, 0.85, mud)),
    exp(mud.pow(1.2).mul(depth.min(1.5).mul(2.8).add(1.7)).negate()).oneMinus(),
  ];
}

export function waterOver(
  { surface, size }: SceneNodes,
  { height, air: point, slope }: GroundFragment,
): WaterOver {
  const basin = surface.basinAt(point);
  const within = point.x
    .min(point.z)
    .min(point.y)
    .min(float(size[0]).sub(point.x))
    .min(float(size[2]).sub(point.z));
  // The world's rim, and the face of a cut-away, are in no basin. But a sea round the world wets its rim.
  // On an antialiased edge the point may stray into the next step of the bed, whose water is as good as its own.
  const isInBasin = within.min(point.y.sub(basin.firm).add(MAX_STRAY)).greaterThan(0);
  const inside = float(isInBasin.or(within.lessThanEqual(0).and(height.lessThan(surface.outerSea))));
  return {
    depth: basin.level.sub(height).min(basin.depth).max(0).mul(inside),
    roofed: smoothstep(0, 14, basin.buried).mul(inside),
    damp: basin.damp.mul(smoothstep(0.35, 0.1, height.sub(basin.level)).max(slope?.share ?? 0)).mul(inside),
  };
}

/**
 * A basin's level is flat and a smooth bed under it slopes, so its own level would tint each column in a stripe. Under
 * the open sky, and where `isSlope` is 1, the level is blended between the four columns round the fragment, as the bed's
 * height is. Elsewhere the result is `own`.
 */
export function waterOverSlope(
  { surface, globe }: SceneNodes,
  cell: Node<'vec3'>,
  own: WaterOver,
  isSlope: Node<'float'>,
): WaterOver {
  const height = cell.y;
  // Beyond the edge of a planet's face lies another face's far side, so the columns are kept to this one.
  const corner = globe && cell.xz.div(globe.side).floor().mul(globe.side);
  const middles = (corner ? cell.xz.clamp(corner.add(0.5), corner.add(globe.side - 0.5)) : cell.xz).sub(0.5);
  const [first, along] = [middles.floor().add(0.5), middles.fract()];
  const columns = [vec2(0, 0), vec2(1, 0), vec2(0, 1), vec2(1, 1)].map((step) => {
    const basin = surface.skyAt(first.add(step));
    const weights = mix(along.oneMinus(), along, step);
    const isNear = float(basin.floor.sub(height).abs().lessThan(MAX_SLOPE));
    const weight = weights.x.mul(weights.y).mul(isNear).add(1e-6);
    return { ...basin, weight, wet: smoothstep(0, surface.damp, basin.depth).mul(isNear) };
  });
  const sum = (term: (column: (typeof columns)[number]) => Node<'float'>): Node<'float'> =>
    columns.map(term).reduce((a, b) => a.add(b));
  const total = sum(({ weight }) => weight);
  const wetLevel = sum(({ weight, wet, level }) => weight.mul(wet).mul(level)).div(
    sum(({ weight, wet }) => weight.mul(wet)).max(1e-9),
  );
  // Water lies level against a dry bank, and thins out toward dry ground that is lower.
  const level = sum(({ weight, wet, level, floor }) => weight.mul(mix(floor.min(wetLevel), level, wet))).div(
    total,
  );
  const deepest = columns.map(({ depth, wet }) => depth.mul(wet)).reduce((a, b) => a.max(b));
  const isOpen = isSlope.mul(float(own.roofed.equal(0)));
  return {
    depth: mix(own.depth, level.sub(height).clamp(0, deepest), isOpen),
    roofed: own.roofed,
    damp: mix(own.damp, sum(({ weight, damp }) => weight.mul(damp)).div(total), isOpen),
  };
}

/** Whether any of the picture may be seen from under water. It is the same for every pixel, so a branch on it is cheap. */
function isEyeAtWater({ surface }: SceneNodes): Node<'bool'> {
  return surface.atEye.x.greaterThan(cameraNear.mul(-2).sub(WATERLINE_SLACK));
}

/**
 * Returns how far under water a line of sight starts, which is on the near plane. It is negative in the air. With the
 * eye at the waterline, the top of the picture is in the air and the bottom is under water.
 */
export function lensDepth({ lighting, surface }: SceneNodes, sight: Node<'vec3'>): Node<'float'> {
  const ahead = cameraViewMatrix.mul(vec4(sight, 0)).z.negate().max(1e-3);
  return surface.atEye.x.sub(sight.dot(lighting.sky.upAt(cameraPosition)).mul(cameraNear).div(ahead));
}

/** Returns the unit vector toward the sun from under level water. */
export function toSunUnderWater({ lighting }: SceneNodes, up: Node<'vec3'>): Node<'vec3'> {
  const { toSun } = lighting.sky;
  const slant = toSun.sub(up.mul(toSun.dot(up))).div(REFRACTIVE_INDEX);
  return slant.add(up.mul(slant.lengthSq().oneMinus().sqrt()));
}

/** Returns the shafts of light along a line of sight, from about −1 to 1. They fan out from the sun, and sway. */
function shafts(sceneNodes: SceneNodes, sight: Node<'vec3'>): Node<'float'> {
  const { lighting, surface, effects } = sceneNodes;
  const axis = toSunUnderWater(sceneNodes, lighting.sky.upAt(cameraPosition));
  const across = sight.sub(axis.mul(sight.dot(axis)));
  const at = across.div(across.length().max(0.01)).mul(9).add(cameraPosition.mul(0.5));
  const seconds = surface.seconds.mul(effects.reducedMotion ? 0.1 : 0.6);
  const broad = at.add(at.yzx.mul(0.8)).add(seconds).sin();
  const fine = at.mul(2.7).add(broad.zxy).sub(seconds.mul(1.3)).sin();
  return broad.add(fine.mul(0.6)).dot(vec3(0.4)).mul(across.lengthSq()).mul(lighting.sunlight.g);
}

/** Returns a colour as an eye under water sees it through `path` voxels of water. The murk is brighter overhead. */
export function murkOver(
  sceneNodes: SceneNodes,
  color: Node<'vec3'>,
  sight: Node<'vec3'>,
  path: Node<'float'>,
): Node<'vec3'> {
  const { lighting, surface } = sceneNodes;
  const { x: depth, y: mud } = surface.atEye;
  const overhead = smoothstep(-0.7, 1, sight.dot(lighting.sky.upAt(cameraPosition)));
  const lit = overhead.mul(shafts(sceneNodes, sight).mul(0.5).add(1)).div(depth.max(0).mul(0.05).add(1));
  const clean = mix(DEEP_WATER, SUNLIT_MURK, lit);
  const murk = mix(clean, SILT.mul(overhead.mul(0.5).add(0.3)), mud.sqrt()).mul(lighting.tint);
  const extinction = ABSORPTION.mul(UNDERWATER_MURK).add(mud.mul(MUD_EXTINCTION).add(SCATTERING));
  return mix(murk, color, exp(extinction.mul(path).negate()));
}

/**
 * Returns how far a line of sight runs under water before it comes out into the air. This shrinks to nothing as the eye
 * comes up, so the banks and the sky do not flash when it crosses the surface.
 */
function pathToAir(sceneNodes: SceneNodes, sight: Node<'vec3'>): Node<'float'> {
  const rising = sight.dot(sceneNodes.lighting.sky.upAt(cameraPosition)).abs();
  return lensDepth(sceneNodes, sight).max(0).div(rising.max(0.02));
}

/** Returns the sky's colour as the eye sees it, which may be from under water. */
export function skyThroughWater(
  sceneNodes: SceneNodes,
  sky: Node<'vec3'>,
  sight: Node<'vec3'>,
): Node<'vec3'> {
  const { lighting, surface } = sceneNodes;
  if (lighting.plain) return mix(sky, DEEP_WATER.mul(lighting.tint), varying(surface.submerged));
  return Fn(() => {
    const [seen, toward] = [vec3(sky).toVar(), vec3(sight).toVar()];
    If(isEyeAtWater(sceneNodes), () => {
      seen.assign(murkOver(sceneNodes, seen, toward, pathToAir(sceneNodes, toward)));
    });
    return seen;
  })();
}

/** Tints a fragment's colour by the water on the light's way down to it, and on the way from it to the eye. */
export function seenThroughWater(
  sceneNodes: SceneNodes,
  color: Node<'vec3'>,
  { depth, roofed }: WaterOver,
): Node<'vec3'> {
  const { lighting } = sceneNodes;
  return Fn(() => {
    const [lit, over, shade] = [color.toVar(), depth.toVar(), roofed.mul(-0.45).add(1).toVar()];
    const offset = positionWorld.sub(cameraPosition).toVar();
    const sight = offset.normalize().toVar();
    // Refraction bends a slanting ray toward the vertical.
    const slant = over.div(sight.dot(lighting.sky.upAt(positionWorld)).min(0).mul(-0.4).add(0.6));
    const least = smoothstep(0.02, 0.2, over).mul(LEAST_TINT).div(over.mul(0.5).add(1));
    const through = exp(ABSORPTION.mul(over.mul(0.5).add(slant).add(least)).negate());
    const seen = mix(DEEP_WATER.mul(lighting.tint).mul(shade), lit, through).toVar();
    If(isEyeAtWater(sceneNodes), () => {
      If(lensDepth(sceneNodes, sight).greaterThan(0), () => {
        const path = mix(pathToAir(sceneNodes, sight), offset.length(), float(over.greaterThan(0)));
        const dimmed = lit.mul(exp(ABSORPTION.mul(over).mul(-0.25)));
        seen.assign(murkOver(sceneNodes, dimmed, sight, path.min(offset.length())));
      });
    });
    return seen;
  })();
}

/** Adds the murk before a diver's eye to a thing that does not know its own basin. It takes the eye's level for its own. */
export function seenByDiver(sceneNodes: SceneNodes, color: Node<'vec3'>): Node<'vec3'> {
  const { lighting, surface } = sceneNodes;
  if (lighting.plain) return color;
  const overEye = positionWorld.sub(cameraPosition).dot(lighting.sky.upAt(cameraPosition));
  const depth = surface.atEye.x
    .sub(overEye)
    .max(0)
    .mul(float(surface.atEye.x.greaterThan(0)));
  return seenThroughWater(sceneNodes, color, { depth, roofed: float(0), damp: float(0) });
}
