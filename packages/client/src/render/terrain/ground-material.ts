import { type Material, MATERIALS } from '@spillway/shared/voxels/palette';
import {
  attribute,
  cameraPosition,
  exp,
  float,
  fwidth,
  int,
  ivec2,
  mix,
  positionWorld,
  smoothstep,
  textureLoad,
  varying,
  vec3,
  vec4,
} from 'three/tsl';
import { MeshBasicNodeMaterial, type Node, type Texture } from 'three/webgpu';
import type { GlobeNodes } from '../planet/globe-nodes';
import type { SceneNodes } from '../scene-nodes';
import { sunlitThroughRipples } from './caustics';
import { finish } from './finishes';
import { createGlassMaterials, type GlassMaterials } from './glass-materials';
import {
  ABSORPTION,
  DEEP_WATER,
  seenThroughWater,
  UNDERWATER_MURK,
  type WaterOver,
  waterOver,
} from './underwater';
import { flatFragment, type GroundFragment, voxelVertex } from './voxel-vertex';

export interface VoxelMaterials {
  solid: MeshBasicNodeMaterial;
  glass: GlassMaterials;
}

/**
 * Creates the materials of the blocks' meshes. `palette` is a row of 256 texels, one for each voxel value, with the
 * voxel's material in alpha.
 */
export function createVoxelMaterials(sceneNodes: SceneNodes, palette: Texture): VoxelMaterials {
  const bytes = attribute<'vec4'>('surface', 'vec4').mul(255).round();
  const axis = bytes.y.div(2).floor();
  const along = vec3(float(axis.equal(0)), float(axis.equal(1)), float(axis.equal(2)));
  const { lighting, globe, slopes } = sceneNodes;
  const sign = bytes.y.mod(2).mul(2).sub(1);
  const { positionNode, position, fragment, ...placed } = voxelVertex(
    globe,
    along,
    sign,
    bytes.w,
    lighting.plain ? 2e-4 : 4e-5,
  );
  const vertex = {
    normal: placed.normal,
    ...lookUpVoxel(palette, bytes.x),
    open: bytes.z.div(3).mul(0.62).add(0.38),
  };
  const glass = createGlassMaterials(sceneNodes, positionNode, varying(vertex.color), fragment);
  if (!slopes)
    return {
      solid: createPlainMaterial(sceneNodes, positionNode, position, placed.inside.xz, vertex),
      glass,
    };
  const smooth = slopes.blend(fragment, varying(vertex.open), placed.toDrawn);
  const solid = createFinishedMaterial(
    sceneNodes,
    { ...vertex, open: smooth.open },
    smooth.fragment,
    voxelGrain(fragment.inside),
  );
  return { solid: Object.assign(solid, { positionNode }), glass };
}

/** What a vertex of the ground looks like. `metal` and `glow` are 1 or 0, and `open` is its share of the sky's light. */
export interface GroundVertex {
  normal: Node<'vec3'>;
  color: Node<'vec3'>;
  metal: Node<'float'>;
  glow: Node<'float'>;
  open: Node<'float'>;
}

export function lookUpVoxel(
  palette: Texture,
  voxel: Node<'float'>,
): Pick<GroundVertex, 'color' | 'metal' | 'glow'> {
  const entry = textureLoad(palette, ivec2(int(voxel), 0));
  const isOf = (material: Material): Node<'float'> =>
    float(entry.a.mul(255).round().equal(MATERIALS.indexOf(material)));
  return { color: entry.rgb.pow2(), metal: isOf('metal'), glow: isOf('glow') };
}

/** Gives each voxel a faint random shade, which tells it from the next. The shade fades before it could shimmer. */
export function voxelGrain(inside: Node<'vec3'>): Node<'float'> {
  const random = inside
    .floor()
    .dot(vec3(12.9898, 78.233, 37.719))
    .sin()
    .mul(437.585)
    .fract();
  const near = smoothstep(1.2, 0.4, fwidth(positionWorld).length());
  return random.sub(0.5).mul(near).mul(0.13);
}

/** Creates ground of plain quality, which is lit at its vertices. `column` is the x and z of the ground behind one. */
export function createPlainMaterial(
  { lighting, overlays, surface }: SceneNodes,
  positionNode: Node<'vec3'>,
  position: Node<'vec3'>,
  column: Node<'vec2'>,
  vertex: GroundVertex,
): MeshBasicNodeMaterial {
  const light = lighting.lightOn(vertex.normal, vertex.open, lighting.sky.upAt(position));
  const lit = finish(vertex.color.mul(light), { ...vertex, point: position }, lighting.tint);
  const through = exp(
    ABSORPTION.mul(position.distance(cameraPosition).mul(surface.submerged).mul(-UNDERWATER_MURK)),
  );
  const color = varying(mix(DEEP_WATER.mul(lighting.tint), lit, through).sqrt());
  const fragmentNode = vec4(overlays.withMarks(color, varying(column)), 1);
  return new MeshBasicNodeMaterial({ positionNode, fragmentNode });
}

/** Creates ground of high quality that has a palette entry's colour and finish, brightened by `grain`. */
export function createFinishedMaterial(
  sceneNodes: SceneNodes,
  vertex: GroundVertex,
  fragment: GroundFragment,
  grain: Node<'float'>,
  water?: WaterOver,
): MeshBasicNodeMaterial {
  const albedo = varying(vertex.color).mul(grain.add(1));
  const face = {
    color: albedo,
    normal: fragment.normal,
    metal: varying(vertex.metal),
    glow: varying(vertex.glow),
    point: positionWorld,
  };
  return createGroundMaterial(
    sceneNodes,
    albedo,
    fragment,
    vertex.open,
    (matte) => finish(matte, face, sceneNodes.lighting.tint),
    water,
  );
}

/** Creates the material of the floor under a flat world, which looks like graph paper. */
export function createFloorMaterial(sceneNodes: SceneNodes): MeshBasicNodeMaterial {
  const lines = (spacing: number): Node<'float'> => {
    const at = positionWorld.xz.div(spacing);
    const pixels = at.sub(0.5).fract().sub(0.5).abs().div(fwidth(at));
    return smoothstep(1, 0, pixels.x.min(pixels.y)).mul(smoothstep(0.3, 0.05, fwidth(at).length()));
  };
  const albedo = vec3(0.6, 0.62, 0.64).mul(lines(1).mul(-0.12).add(lines(8).mul(-0.22)).add(1));
  if (sceneNodes.lighting.plain)
    return new MeshBasicNodeMaterial({ fragmentNode: vec4(albedo.mul(sceneNodes.lighting.tint).sqrt(), 1) });
  return createGroundMaterial(sceneNodes, albedo, flatFragment(vec3(0, 1, 0)), float(1));
}

/** Creates the material of the core under a planet's lowest layer. */
export function createCoreMaterial(sceneNodes: SceneNodes, globe: GlobeNodes): MeshBasicNodeMaterial {
  const normal = positionWorld.normalize();
  const albedo = vec3(0.5, 0.13, 0.04);
  if (sceneNodes.lighting.plain)
    return new MeshBasicNodeMaterial({
      fragmentNode: vec4(albedo.mul(sceneNodes.lighting.lightOn(normal, float(1))).sqrt(), 1),
    });
  const { x, y } = globe.locate(normal);
  const air = vec3(x, 0.05, y);
  return createGroundMaterial(sceneNodes, albedo, { normal, height: float(0), air, inside: air }, float(1));
}

/**
 * Ground looks up the water that stands over it and darkens itself, so the colour of depth is right for every
 * pixel with no second pass and no copy of the depth buffer.
 */
export function createGroundMaterial(
  sceneNodes: SceneNodes,
  albedo: Node<'vec3'>,
  fragment: GroundFragment,
  open: Node<'float'>,
  finished = (matte: Node<'vec3'>): Node<'vec3'> => matte,
  water = waterOver(sceneNodes, fragment),
): MeshBasicNodeMaterial {
  const { lighting, overlays, globe } = sceneNodes;
  const { normal, air, slope } = fragment;
  // Glow is looked up off the face, so that none comes through from behind it.
  const glow = sceneNodes.glow.at(globe ? air : air.add(normal.mul(0.8))).mul(open);
  const sunlit = sunlitThroughRipples(sceneNodes, water.depth);
  const lit = albedo
    .mul(water.damp.mul(-0.3).add(1))
    .mul(lighting.lightOn(normal, open.mul(water.roofed.mul(-0.5).add(1)), undefined, sunlit).add(glow));
  const seen = seenThroughWater(sceneNodes, finished(lit), water);

  const material = new MeshBasicNodeMaterial();
  material.receivedShadowPositionNode = positionWorld
    .add(normal.mul(lighting.shadowOffset))
    .add(slope?.shadowLift ?? 0);
  material.fragmentNode = vec4(overlays.withMarks(lighting.display(seen), fragment.inside.xz), 1);
  return material;
}
