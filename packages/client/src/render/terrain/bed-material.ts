/** The material of the fine bed. `meshing/bed-quads.ts` in `shared` lays out its vertices. */
import { MAX_SLOPE } from '@spillway/shared/meshing/bed-patch';
import { FLOOR_STEPS } from '@spillway/shared/water/units';
import { attribute, float, int, modelPosition, positionWorld, varying, vec3 } from 'three/tsl';
import type { MeshBasicNodeMaterial, Node, Texture } from 'three/webgpu';
import type { SceneNodes } from '../scene-nodes';
import { createFinishedMaterial, createPlainMaterial, lookUpVoxel, voxelGrain } from './ground-material';
import { type WaterOver, waterOver, waterOverSlope } from './underwater';
import { flatFragment, type GroundFragment } from './voxel-vertex';

/** The share of the sky's light that the foot of a wall loses. */
const SHADE = 0.4;
/** Smooth ground keeps this much of the voxels' grain, which shows its scale. */
const GRAIN = 0.35;

export function createBedMaterial(sceneNodes: SceneNodes, palette: Texture): MeshBasicNodeMaterial {
  const [point, surface] = ['position', 'surface'].map((name) =>
    attribute<'vec4'>(name, 'vec4').mul(255).round(),
  );
  const flags = int(surface.y);
  const flag = (bit: number): Node<'float'> => flags.shiftRight(bit).bitAnd(1).toFloat();
  const steps = point.w.mul(256).add(point.z).mul(32).add(flags.bitAnd(31).toFloat());
  const local = vec3(point.x.add(flag(5).mul(0.5)), steps.div(FLOOR_STEPS), point.y.add(flag(6).mul(0.5)));
  const level = surface.zw.sub(128).div(127);
  const vertex = {
    ...lookUpVoxel(palette, surface.x),
    normal: vec3(level.x, level.dot(level).oneMinus().max(0).sqrt(), level.y),
    open: flag(7).mul(SHADE).oneMinus(),
  };
  if (sceneNodes.lighting.plain) {
    const position = modelPosition.add(local);
    return createPlainMaterial(sceneNodes, local, position, position.xz, vertex);
  }
  const normal = varying(vertex.normal).normalize();
  const column = positionWorld.sub(normal.mul(0.01)).mul(vec3(1, 0, 1));
  const fragment = { ...flatFragment(normal), inside: column };
  const grain = voxelGrain(column).mul(GRAIN);
  const material = createFinishedMaterial(
    sceneNodes,
    vertex,
    fragment,
    grain,
    waterOverBed(sceneNodes, fragment),
  );
  return Object.assign(material, { positionNode: local });
}

function waterOverBed(sceneNodes: SceneNodes, fragment: GroundFragment): WaterOver {
  const { normal, air } = fragment;
  const isSlope = float(normal.y.greaterThan(0.05));
  // The lower half of a sloping column is under its basin's floor, by up to half the slope.
  const lift = normal.x.abs().add(normal.z.abs()).div(normal.y.max(0.1)).mul(0.6).min(MAX_SLOPE).mul(isSlope);
  const own = waterOver(sceneNodes, { ...fragment, air: air.add(vec3(0, lift, 0)) });
  return waterOverSlope(sceneNodes, positionWorld, own, isSlope);
}
