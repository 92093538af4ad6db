import {
  cameraPosition,
  Discard,
  float,
  Fn,
  fwidth,
  mix,
  positionGeometry,
  positionWorld,
  smoothstep,
  texture,
  varying,
  vec2,
  vec3,
  vec4,
} from 'three/tsl';
import type { MeshBasicNodeMaterial, Node, Texture } from 'three/webgpu';
import { alongCells } from '../planet/globe-nodes';
import type { SceneNodes } from '../scene-nodes';
import { createGroundMaterial, createPlainMaterial } from '../terrain/ground-material';
import { waterOver, waterOverSlope } from '../terrain/underwater';
import { NOISE_SIZE } from './noise';
import { SAND_COLORS, WET_SAND } from './sand-colors';
import { type SandShape, sandShapeOfVertex } from './sand-shape';

type Float = Node<'float'>;
type Vec3 = Node<'vec3'>;

const LOOSE_SAND = vec3(...SAND_COLORS.loose);
const PACKED_SAND = vec3(...SAND_COLORS.packed);
const TURF = vec3(...SAND_COLORS.grass);
const EARTH = vec3(0.29, 0.19, 0.1);
/** Wet sand keeps this much of each colour, on top of the darkening of all damp ground. */
const WET_TINT = vec3(...WET_SAND);

/** Sand starts to show at the first of these depths, and hides the ground at the second, in voxels. */
const FEATHER = [0.012, 0.16];
/** The surface is drawn this much nearer the eye for each voxel of distance, so that it wins against the ground. */
const DEPTH_BIAS = 3e-4;
/** How many grains lie along a voxel, and how many ripples. */
const GRAINS = 14;
const RIPPLES = 1.5;

/** Where a vertex is drawn. `cellNormal` is in the axes of the cells, and the rest in drawn space. */
interface Placement {
  cell: Vec3;
  cellNormal: Vec3;
  position: Vec3;
  normal: Vec3;
  /** The direction of the cells' x axis. */
  alongX: Vec3;
}

function place({ globe }: SceneNodes, { height, slope, facing }: SandShape): Placement {
  const cell = vec3(positionGeometry.x, height, positionGeometry.z);
  const tilt = slope.mul(-(globe?.thickness ?? 1));
  const cellNormal = mix(vec3(tilt.x, 1, tilt.y).normalize(), vec3(facing.x, 0, facing.y), facing.length());
  if (!globe) return { cell, cellNormal, position: cell, normal: cellNormal, alongX: vec3(1, 0, 0) };
  const placed = globe.place(cell, positionGeometry.y);
  const normal = alongCells(placed, cellNormal).normalize();
  return { cell, cellNormal, position: placed.position, normal, alongX: placed.alongX };
}

/**
 * `upward` is the cosine of the slope. `turf` is the share of the surface that grass covers. Earth shows on steep banks,
 * and in a fringe where the turf of a slope has been torn.
 */
function colorOf(packed: Float, grass: Float, upward: Float): { color: Vec3; turf: Float } {
  const turf = smoothstep(0.66, 0.73, upward).mul(smoothstep(0.45, 0.7, grass));
  const bare = mix(
    mix(LOOSE_SAND, PACKED_SAND, packed),
    EARTH,
    smoothstep(0.08, 0.5, grass).mul(smoothstep(0.92, 0.78, upward)),
  );
  return { color: mix(bare, TURF, turf), turf };
}

export function createSandMaterial(sceneNodes: SceneNodes, noise: Texture): MeshBasicNodeMaterial {
  const shape = sandShapeOfVertex(sceneNodes);
  const placement = place(sceneNodes, shape);
  const { material, thickness } = sceneNodes.lighting.plain
    ? createPlainSand(sceneNodes, shape, placement)
    : createFineSand(sceneNodes, shape, placement, noise);
  const color = (material.fragmentNode as Node<'vec4'>).rgb;
  material.fragmentNode = Fn(() => {
    const seen = vec4(color, smoothstep(FEATHER[0], FEATHER[1], thickness)).toVar();
    Discard(seen.a.equal(0));
    return seen;
  })();
  // Bare ground sinks the surface out of sight, where its fragments cost least.
  const bias = float(shape.thickness.greaterThan(0)).mul(2).sub(1).mul(DEPTH_BIAS);
  material.positionNode = mix(placement.position, cameraPosition, bias);
  material.transparent = true;
  return material;
}

interface Shading {
  material: MeshBasicNodeMaterial;
  /** The depth of sand that decides how much of the ground a fragment hides. */
  thickness: Float;
}

function createPlainSand(sceneNodes: SceneNodes, shape: SandShape, placement: Placement): Shading {
  const { cell, cellNormal, position, normal } = placement;
  const wet = mix(vec3(1), WET_TINT.mul(0.7), shape.damp);
  const color = colorOf(shape.packed, shape.grass, cellNormal.y).color.mul(wet);
  const vertex = { normal, color, metal: float(0), glow: float(0), open: shape.open };
  return {
    material: createPlainMaterial(sceneNodes, position, position, cell.xz, vertex),
    thickness: varying(shape.thickness),
  };
}

function createFineSand(
  sceneNodes: SceneNodes,
  shape: SandShape,
  placement: Placement,
  noise: Texture,
): Shading {
  const [cell, cellNormal] = [varying(placement.cell), varying(placement.cellNormal).normalize()];
  const {
    x: packed,
    y: grassy,
    z: open,
    w: thickness,
  } = varying(vec4(shape.packed, shape.grass, shape.open, shape.thickness));
  const { x: faceX, y: firm, z: faceZ } = varying(vec3(shape.facing.x, shape.firm, shape.facing.y));
  const facing = vec3(faceX, 0, faceZ);
  const isTop = facing.length().oneMinus();

  /** Returns four noises from −0.5 to 0.5, which change `frequency` times along a voxel. */
  const noiseAt = (point: Node<'vec2'>, frequency: number): Node<'vec4'> =>
    texture(noise, point.mul(frequency / NOISE_SIZE)).sub(0.5);
  const [broad, patchy] = [noiseAt(cell.xz, 0.23), noiseAt(cell.xz.add(cell.zx.mul(vec2(0.6, -0.6))), 1.3)];
  const shares = cellNormal.pow2().pow2().normalize();
  const grain = noiseAt(cell.zy, GRAINS)
    .x.mul(shares.x)
    .add(noiseAt(cell.xz, GRAINS).y.mul(shares.y))
    .add(noiseAt(cell.xy, GRAINS).z.mul(shares.z));

  const grass = grassy.add(patchy.x.add(grain).mul(grassy).mul(grassy.oneMinus()).mul(2.2));
  const { color, turf } = colorOf(packed, grass, cellNormal.y.add(patchy.y.mul(0.07)).add(grain.mul(0.05)));
  // A cut bank shows the layers that it was laid in.
  const layers = noiseAt(vec2(cell.y.add(broad.x.mul(0.35)), 0), 3).w.mul(
    smoothstep(0.8, 0.55, cellNormal.y),
  );
  const shade = grain
    .mul(0.17)
    .add(broad.y.mul(0.06))
    .add(patchy.z.mul(turf.mul(0.12).add(0.03)))
    .add(layers.mul(0.3));

  // Ripples lie in patches on loose sand that is nearly level. They fade before they are two pixels apart.
  const phase = cell.x.add(cell.z.mul(0.35)).mul(RIPPLES).add(broad.z.mul(2.6)).add(patchy.w.mul(0.45));
  const rippled = smoothstep(0.3, 0.08, fwidth(phase))
    .mul(smoothstep(0.84, 0.97, cellNormal.y))
    .mul(smoothstep(-0.35, 0.3, broad.w))
    .mul(packed.max(grass).oneMinus());
  const ripple = phase
    .mul(2 * Math.PI)
    .sin()
    .mul(rippled)
    .mul(0.11);
  // Packed sand shows some of its facets, as if cut with a spade, and a tower's top is flat up to its edge.
  const facet = positionWorld.dFdx().cross(positionWorld.dFdy()).normalize();
  const isLevel = smoothstep(0.85, 0.97, facet.dot(sceneNodes.lighting.sky.upAt(positionWorld)));
  const crisp = packed.mul(mix(0.25, 0.9, isLevel)).mul(smoothstep(0.97, 0.85, cellNormal.y));
  const normal = mix(varying(placement.normal).normalize(), facet, crisp)
    .add(varying(placement.alongX).mul(ripple))
    .normalize();

  const air = vec3(cell.x, cell.y.max(firm).add(0.05), cell.z).add(facing.mul(0.05));
  const fragment = { normal, height: cell.y, air, inside: cell.sub(facing.mul(0.5)) };
  const over = waterOverSlope(sceneNodes, cell, waterOver(sceneNodes, fragment), isTop);
  // Sand dries in patches, which hides the columns along the edge of the damp.
  const water = {
    ...over,
    damp: over.damp.add(patchy.y.add(grain.mul(0.5)).mul(over.damp).mul(over.damp.oneMinus()).mul(1.3)),
  };
  const albedo = color.mul(shade.add(1)).mul(mix(vec3(1), WET_TINT, water.damp));
  return {
    material: createGroundMaterial(sceneNodes, albedo, fragment, open, undefined, water),
    thickness: thickness.mul(grain.mul(0.9).add(patchy.x.mul(0.7)).add(1)),
  };
}
