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
import { finish } from './finishes';
import { createGlassMaterials, type GlassMaterials } from './glass-materials';
import { ABSORPTION, DEEP_WATER, seenThroughWater, UNDERWATER_MURK, waterOver } from './underwater';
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
  const entry = textureLoad(palette, ivec2(int(bytes.x), 0));
  const isOf = (material: Material): Node<'float'> =>
    float(entry.a.mul(255).round().equal(MATERIALS.indexOf(material)));
  const { lighting, overlays, surface, globe } = sceneNodes;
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
    color: entry.rgb.pow2(),
    metal: isOf('metal'),
    glow: isOf('glow'),
    open: bytes.z.div(3).mul(0.62).add(0.38),
  };
  const glass = createGlassMaterials(sceneNodes, positionNode, varying(vertex.color), fragment);
  if (lighting.plain) {
    const light = lighting.lightOn(vertex.normal, vertex.open, lighting.sky.upAt(position));
    const lit = finish(vertex.color.mul(light), { ...vertex, point: position });
    const through = exp(
      ABSORPTION.mul(position.distance(cameraPosition).mul(surface.submerged).mul(-UNDERWATER_MURK)),
    );
    const point = varying(placed.inside.xz);
    const fragmentNode = vec4(
      overlays.withWatershed(varying(mix(DEEP_WATER, lit, through).sqrt()), point),
      1,
    );
    return { solid: new MeshBasicNodeMaterial({ positionNode, fragmentNode }), glass };
  }
  const [color, open] = [varying(vertex.color), varying(vertex.open)];

  // Each voxel gets a faint random shade, which tells it from the next. The shade fades before it could shimmer.
  const random = fragment.inside
    .floor()
    .dot(vec3(12.9898, 78.233, 37.719))
    .sin()
    .mul(437.585)
    .fract();
  const near = smoothstep(1.2, 0.4, fwidth(positionWorld).length());
  const albedo = color.mul(random.sub(0.5).mul(near).mul(0.13).add(1));
  const face = {
    color: albedo,
    normal: fragment.normal,
    metal: varying(vertex.metal),
    glow: varying(vertex.glow),
    point: positionWorld,
  };
  const solid = createGroundMaterial(sceneNodes, albedo, fragment, open, (matte) => finish(matte, face));
  return { solid: Object.assign(solid, { positionNode }), glass };
}

/** Creates the material of the floor under a flat world, which looks like graph paper. */
export function createFloorMaterial(sceneNodes: SceneNodes): MeshBasicNodeMaterial {
  const lines = (spacing: number): Node<'float'> => {
    const at = positionWorld.xz.div(spacing);
    const pixels = at.sub(0.5).fract().sub(0.5).abs().div(fwidth(at));
    return smoothstep(1, 0, pixels.x.min(pixels.y)).mul(smoothstep(0.3, 0.05, fwidth(at).length()));
  };
  const albedo = vec3(0.6, 0.62, 0.64).mul(lines(1).mul(-0.12).add(lines(8).mul(-0.22)).add(1));
  if (sceneNodes.lighting.plain) return new MeshBasicNodeMaterial({ fragmentNode: vec4(albedo.sqrt(), 1) });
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
function createGroundMaterial(
  sceneNodes: SceneNodes,
  albedo: Node<'vec3'>,
  fragment: GroundFragment,
  open: Node<'float'>,
  finished = (matte: Node<'vec3'>): Node<'vec3'> => matte,
): MeshBasicNodeMaterial {
  const { lighting, overlays } = sceneNodes;
  const { normal } = fragment;
  const water = waterOver(sceneNodes, fragment);
  const lit = albedo
    .mul(water.damp.mul(-0.3).add(1))
    .mul(lighting.lightOn(normal, open.mul(water.roofed.mul(-0.5).add(1))));
  const seen = seenThroughWater(sceneNodes, finished(lit), water);

  const material = new MeshBasicNodeMaterial();
  material.receivedShadowPositionNode = positionWorld.add(normal.mul(lighting.shadowOffset));
  material.fragmentNode = vec4(overlays.withWatershed(lighting.display(seen), fragment.inside.xz), 1);
  return material;
}
