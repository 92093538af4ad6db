import {
  attribute,
  cameraPosition,
  exp,
  float,
  frontFacing,
  int,
  mix,
  positionGeometry,
  positionWorld,
  reflect,
  select,
  smoothstep,
  texture,
  varying,
  vec2,
  vec3,
  vec4,
} from 'three/tsl';
import { DoubleSide, MeshBasicNodeMaterial, type Node, type Texture } from 'three/webgpu';
import { DAMP_DEPTH } from '../engine/surface';
import { DEEP_WATER, type Scenery, UNDERWATER_MURK } from './ground-material';
import { skyToward, SUNLIGHT, toSun } from './lighting';
import type { BasinNodes, SurfaceSampler } from './surface-sampler';
import { Vertex } from './water-geometry';

const SHALLOW_WATER = vec3(0.045, 0.33, 0.56);
const FOAM = vec3(0.86, 0.93, 0.97);
/** Voxels across the texture of ripples. */
const RIPPLE_SPAN = 22;
/** Ripples ride the flow for this long, while a second set fades in to take over. */
const RIDE_SECONDS = 1.1;

interface Shape {
  height: Node<'float'>;
  depth: Node<'float'>;
  slope: Node<'vec2'>;
  velocity: Node<'vec2'>;
  /** How far the vertex hangs over, or under, the surface of its own basin. */
  drop: Node<'float'>;
  /** 1 on the cut at the world's rim. */
  cut: Node<'float'>;
  /** How far down that cut. */
  sunk: Node<'float'>;
}

/** A film does not drag the surface next door up to itself; a stream does. */
function pull({ depth }: BasinNodes): Node<'float'> {
  return smoothstep(0.02, 0.1, depth);
}

/**
 * A corner stands at the highest of the four surfaces that meet there. All four quads agree on that, so there
 * are no cracks, and water that goes over a step drapes down it as a sheet.
 */
function shapeOfVertex(surface: SurfaceSampler): Shape {
  const texels = attribute<'vec4'>('basins', 'vec4');
  const corner = attribute<'vec4'>('corner', 'vec4').mul(255).round();
  const four = [texels.x, texels.y, texels.z, texels.w].map((texel) => surface.basin(int(texel)));
  const [own, acrossX, acrossZ, diagonal] = four;
  const ceiling = positionGeometry.y;

  // Water on the diagonal counts only if it can get round the corner.
  const reaches = [1, 1, 1, float(acrossX.floor.min(acrossZ.floor).lessThan(diagonal.level))];
  const lowest = four.map(({ level }) => level).reduce((a, b) => a.min(b));
  const top = four
    .map((basin, i) => mix(lowest, basin.level, pull(basin).mul(reaches[i])))
    .reduce((a, b) => a.max(b), own.level)
    .min(ceiling);
  const depths = four.map((basin, i) =>
    basin.depth
      .min(basin.level.sub(own.floor))
      .max(0)
      .mul(i === 0 ? 1 : pull(basin).mul(reaches[i])),
  );
  const depth = depths.reduce((a, b) => a.max(b));
  const weights = depths.map((each) => each.min(1));
  const velocity = four
    .map((basin, i) => basin.velocity.mul(weights[i]))
    .reduce((a, b) => a.add(b))
    .div(weights.reduce((a, b) => a.add(b)).add(1e-4));
  const levels = four.map((basin, i) => mix(top, basin.level, smoothstep(0, 0.1, weights[i])));
  const slope = vec2(
    levels[1].add(levels[3]).sub(levels[0]).sub(levels[2]),
    levels[2].add(levels[3]).sub(levels[0]).sub(levels[1]),
  )
    .mul(corner.xy.sub(0.5))
    .clamp(-1, 1);

  const isCorner = corner.z.equal(Vertex.Corner);
  const isRim = corner.z.equal(Vertex.RimFoot);
  const foot = select(isRim, own.floor, mix(own.level, acrossX.level.min(own.level), pull(own)));
  // Dry corners sink out of sight, and so does a surface that has met its ceiling.
  const hidden = float(depth.lessThan(DAMP_DEPTH))
    .mul(-0.05)
    .add(float(own.level.greaterThan(ceiling.sub(0.01))).mul(0.05));
  return {
    height: select(isCorner, top.add(hidden), foot),
    depth: select(isCorner, depth, own.depth),
    slope,
    velocity: select(isCorner, velocity, own.velocity),
    drop: select(isCorner, top.sub(own.level), select(isRim, float(0), own.level.sub(foot))),
    cut: corner.w.mul(float(isCorner.or(isRim))),
    sunk: own.depth.mul(float(isRim)),
  };
}

/** The surface adds sky, sun and foam. The colour of depth is mostly the ground's doing. */
export function createWaterMaterial(
  { lighting, surface, overlays }: Scenery,
  ripples: Texture,
): MeshBasicNodeMaterial {
  const shape = shapeOfVertex(surface);
  const [depth, drop, cut, sunk] = [shape.depth, shape.drop, shape.cut, shape.sunk].map((value) =>
    varying(value),
  );
  const [slope, velocity] = [shape.slope, shape.velocity].map((value) => varying(value));
  const { seconds } = surface;

  const speed = velocity.length();
  const ride = (offset: number): Node<'vec3'> => {
    const phase = seconds.div(RIDE_SECONDS).add(offset).fract();
    const carried = velocity.mul(phase.sub(0.5).mul(RIDE_SECONDS));
    const at = positionWorld.xz
      .sub(carried)
      .add(seconds.mul(offset - 0.25))
      .div(RIPPLE_SPAN)
      .add(offset * 0.73);
    return texture(ripples, at).xyz.sub(0.5).mul(phase.sub(0.5).abs().mul(-2).add(1).sqrt());
  };
  const ripple = ride(0).add(ride(0.5));
  const streaks = texture(
    ripples,
    vec2(positionWorld.x.add(positionWorld.z).div(9), positionWorld.y.add(seconds.mul(9)).div(60)),
  ).z.sub(0.5);
  const falling = smoothstep(0.25, 1.2, drop);

  const tilt = slope.add(ripple.xy.mul(speed.mul(0.12).add(0.3).min(0.9)));
  const normal = vec3(tilt.x.negate(), 1, tilt.y.negate()).normalize();
  const toEye = cameraPosition.sub(positionWorld).normalize();
  const mirrored = reflect(toEye.negate(), normal);
  const fresnel = normal.dot(toEye).abs().oneMinus().pow(4).mul(0.75).add(0.035).mul(cut.oneMinus());
  const glint = mirrored.dot(toSun).max(0).pow(220).mul(lighting.sunlit).mul(cut.oneMinus());

  const churn = smoothstep(1.5, 11, speed)
    .mul(0.6)
    .add(smoothstep(0.1, 0.7, slope.length()).mul(0.25));
  const foam = mix(
    smoothstep(0.45, 0.8, churn.add(ripple.z.mul(1.1).mul(smoothstep(0, 0.2, churn)))).mul(0.85),
    smoothstep(-0.3, 0.25, streaks).mul(smoothstep(1, 5, drop).mul(0.4).add(0.4)),
    falling,
  ).mul(cut.oneMinus());
  const light = lighting.sunlit.mul(0.42).add(0.58);
  const body = mix(DEEP_WATER.mul(1.5), SHALLOW_WATER, exp(depth.mul(-0.22))).mul(light);

  // Plain ground does not tint itself, so there the surface has to hide it.
  const murk = lighting.plain
    ? exp(depth.mul(-0.4)).mul(-0.48).add(0.96)
    : smoothstep(0, 0.4, depth).mul(0.14).add(0.42);

  // From below, the sky shows through a round window overhead. Outside that, the surface mirrors the deep.
  const submerged = varying(surface.submerged);
  const window = smoothstep(0.5, 0.75, normal.dot(toEye).abs());
  const glitter = mix(SHALLOW_WATER.mul(ripple.z.mul(1.6).add(0.9)), FOAM, window.max(foam));
  const underside = mix(
    DEEP_WATER,
    glitter,
    exp(positionWorld.distance(cameraPosition).mul(-0.1 * UNDERWATER_MURK)),
  );

  // Layers from the bottom up, each with its colour and its cover.
  const layers: [Node<'vec3'>, Node<'float'>][] = [
    [body, mix(murk, 1, cut.mul(0.35).add(falling.mul(0.4)))],
    // From inside, the cut has no ground behind it to take on the colour of depth.
    [DEEP_WATER, smoothstep(-2.5, 2.5, sunk).mul(cut).mul(float(frontFacing.not()))],
    [skyToward(vec3(mirrored.x, mirrored.y.abs(), mirrored.z)), fresnel],
    [FOAM.mul(light), foam],
    [SUNLIGHT.mul(1.3), glint],
    [underside, submerged.mul(cut.oneMinus()).mul(window.mul(-0.45).add(1))],
  ];
  const sum = layers.reduce<Node<'vec4'>>(
    (below, [color, cover]) => mix(below, vec4(color, 1), cover),
    vec4(0),
  );

  const material = new MeshBasicNodeMaterial({
    transparent: true,
    side: DoubleSide,
    forceSinglePass: true,
    depthWrite: false,
  });
  material.positionNode = vec3(positionGeometry.x, shape.height, positionGeometry.z);
  material.receivedShadowPositionNode = positionWorld.add(vec3(0, lighting.shadowOffset, 0));
  const shown = overlays.withWatershed(lighting.display(sum.rgb.div(sum.a)), positionWorld.xz);
  const cover = sum.a.mul(surface.presence(depth));
  const marked = overlays.withArrows(vec4(shown, cover), positionWorld.y);
  material.fragmentNode = mix(marked, vec4(shown, cover), cut.max(falling));
  return material;
}
