/** The material of the fine bed. `meshing/bed-quads.ts` in `shared` lays out its vertices. */
import { MAX_SLOPE } from '@spillway/shared/meshing/bed-patch';
import { FLOOR_STEPS } from '@spillway/shared/water/units';
import {
  attribute,
  float,
  int,
  mix,
  modelPosition,
  positionWorld,
  smoothstep,
  varying,
  vec2,
  vec3,
} from 'three/tsl';
import type { MeshBasicNodeMaterial, Node, Texture } from 'three/webgpu';
import { DAMP_DEPTH } from '../../engine/surface';
import type { SceneNodes } from '../scene-nodes';
import { createFinishedMaterial, createPlainMaterial, lookUpVoxel, voxelGrain } from './ground-material';
import { type WaterOver, waterOver } from './underwater';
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

/**
 * A basin's level is flat and the bed under it slopes, so its own level would tint each column in a stripe. The level is
 * blended between the four columns round the fragment, as the bed's height is.
 */
function waterOverBed(sceneNodes: SceneNodes, fragment: GroundFragment): WaterOver {
  const { surface } = sceneNodes;
  const { normal, height, air } = fragment;
  const isSlope = float(normal.y.greaterThan(0.05));
  // The lower half of a sloping column is under its basin's floor, by up to half the slope.
  const lift = normal.x.abs().add(normal.z.abs()).div(normal.y.max(0.1)).mul(0.6).min(MAX_SLOPE).mul(isSlope);
  const own = waterOver(sceneNodes, { ...fragment, air: air.add(vec3(0, lift, 0)) });

  const middles = positionWorld.xz.sub(0.5);
  const [first, along] = [middles.floor().add(0.5), middles.fract()];
  const columns = [vec2(0, 0), vec2(1, 0), vec2(0, 1), vec2(1, 1)].map((step) => {
    const basin = surface.skyAt(first.add(step));
    const weights = mix(along.oneMinus(), along, step);
    const isNear = float(basin.floor.sub(height).abs().lessThan(MAX_SLOPE));
    const weight = weights.x.mul(weights.y).mul(isNear).add(1e-6);
    return { ...basin, weight, wet: smoothstep(0, DAMP_DEPTH, basin.depth).mul(isNear) };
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
