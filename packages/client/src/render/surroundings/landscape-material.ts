import {
  attribute,
  cameraPosition,
  exp,
  float,
  fwidth,
  int,
  mix,
  normalGeometry,
  positionGeometry,
  positionWorld,
  smoothstep,
  texture,
  varying,
  vec2,
  vec3,
  vec4,
} from 'three/tsl';
import { MeshBasicNodeMaterial, type Node, type Texture } from 'three/webgpu';
import type { SceneNodes } from '../scene-nodes';
import { beyondRim } from '../sky/sky';
import { ABSORPTION, bodyColor, DEEP_WATER, mudLayer, seenThroughWater } from '../terrain/underwater';

/** Beside the eye's view of the world, the ground may rise at this slope. */
const CLEARING_SLOPE = 0.45;
/** The ground stays this far under the eye. */
const HEADROOM = 6;
/** The land blurs a river's bed into its banks, so the river may climb this many voxels in a span of the world. */
const RIVER_RISE = 8;

/** `seaTexel` is the basin that the outer sea is drawn as, or −1. A floor has no `noise`. */
export function createLandscapeMaterial(
  sceneNodes: SceneNodes,
  seaTexel: Node<'int'>,
  noise: Texture | null,
): MeshBasicNodeMaterial {
  const { lighting, surface, size } = sceneNodes;
  const span = Math.max(96, (size[0] + size[2]) / 2);
  const beyond = beyondRim(positionWorld, size);
  const sea = surface.basin(int(float(seaTexel).max(0)));
  const seaLevel = varying(
    mix(-1e3, sea.level, float(seaTexel.greaterThanEqual(0).and(sea.depth.greaterThan(0)))),
  );
  const depth = seaLevel.sub(positionWorld.y).max(0);

  let albedo: Node<'vec3'> = attribute<'vec3'>('color', 'vec3');
  let normal: Node<'vec3'> = varying(normalGeometry.normalize()).normalize();
  if (noise) {
    const [broad, fine, grain] = [2.6, 0.47, 0.083].map((widths) =>
      texture(noise, positionWorld.xz.div(widths * span)).xy.sub(0.5),
    );
    const isDry = smoothstep(1, 0, depth);
    const detail = smoothstep(0, 0.08 * span, beyond).mul(isDry);
    // Green ground has darker patches, which pass for woods.
    const isGreen = smoothstep(1.15, 1.6, albedo.g.div(albedo.r.max(0.01)));
    const woods = smoothstep(0.03, 0.06, broad.x.add(fine.y.mul(0.45)).add(grain.x.mul(0.22)))
      .mul(isGreen)
      .mul(detail);
    albedo = albedo.mul(
      mix(
        vec3(fine.x.add(grain.y.mul(0.7)).mul(detail).mul(0.3).add(1)),
        vec3(0.42, 0.56, 0.62).mul(grain.y.mul(1.4).add(1)),
        woods,
      ),
    );
    normal = normal
      .add(vec3(fine.x.add(broad.y), 0, fine.y).mul(detail).mul(normal.y.oneMinus().max(0).sqrt().add(0.2)))
      .normalize();
    // The land is paler than the world, and a line parts the two, which shows where the tools stop.
    const line = smoothstep(1.8, 0.8, beyond.div(fwidth(beyond).max(0.12))).mul(float(beyond.greaterThan(0)));
    albedo = mix(albedo, vec3(albedo.dot(vec3(0.33)).mul(0.8).add(0.08)), isDry.mul(0.2));
    albedo = mix(albedo, vec3(0.9), line.mul(isDry).mul(0.3));
  }
  // The world casts shadows and the land does not, so the land is shaded only near it.
  const sunlit = noise
    ? mix(lighting.sunlit, 1, smoothstep(0, 0.12 * span, beyond))
    : mix(lighting.sunlit, 1, smoothstep(-40, 120, beyond));
  const damp = smoothstep(0, 0.3, depth);
  const open = normal.y.mul(0.3).add(0.68);
  let lit = albedo
    .mul(damp.mul(-0.3).add(1))
    .mul(lighting.lightOn(normal, open, vec3(0, 1, 0), mix(sunlit, 1, damp)));
  if (noise) lit = mix(underRiver(sceneNodes, lit, beyond.div(span)), lit, damp);
  const seen = seenThroughWater(sceneNodes, lit, { depth, damp, roofed: float(0) });
  return new MeshBasicNodeMaterial({
    positionNode: vec3(positionGeometry.x, heightInView(sceneNodes).min(surface.cut), positionGeometry.z),
    receivedShadowPositionNode: positionWorld.add(vec3(0, noise ? 1.5 : lighting.shadowOffset, 0)),
    fragmentNode: vec4(lighting.display(seen), 1),
  });
}

/**
 * Paints the rim's water onto the ground. It runs on along its spoke, over ground that is lower than its surface, and
 * fades with `away`, the distance in spans of the world.
 */
function underRiver(
  { lighting, surface }: SceneNodes,
  ground: Node<'vec3'>,
  away: Node<'float'>,
): Node<'vec3'> {
  const basin = surface.basin(int(attribute<'float'>('basin', 'float')));
  const presence = varying(surface.presence(basin.depth));
  const {
    x: sunk,
    y: deepest,
    z: mud,
  } = varying(vec3(basin.level.sub(positionGeometry.y), basin.depth, basin.mud));
  const depth = sunk.min(deepest).clamp(0.3, 2.5);
  const bed = mix(DEEP_WATER.mul(lighting.tint), ground, exp(ABSORPTION.mul(depth.add(1)).negate()));
  // A dry spoke has no mud, so dividing by its weight carries the mud of a wet one on to the bank.
  const [mudColor, murk] = mudLayer(mud.div(presence.max(0.05)).clamp(0, 1), depth);
  const river = mix(mix(bed, bodyColor(depth).mul(lighting.tint), 0.55), mudColor.mul(lighting.tint), murk);
  const cover = smoothstep(0.2, 0.85, presence.sub(away.div(0.4))).mul(
    smoothstep(-0.8, 0, sunk.add(away.mul(RIVER_RISE))),
  );
  return mix(ground, mix(river, lighting.skyColor(vec3(0, 0.3, 0.95)), 0.07), cover);
}

/** Returns a vertex's height, lowered where it would stand between the eye and the world, or over the eye. */
function heightInView({ surface, size }: SceneNodes): Node<'float'> {
  const [eye, half] = [cameraPosition.xz, vec2(size[0] / 2, size[2] / 2)];
  const ray = positionGeometry.xz.sub(eye);
  // The ray from the eye through the vertex meets the rim, or passes it, at this multiple of its length.
  const entries = half.sub(eye).mul(ray.sign()).sub(half).div(ray.abs().max(1e-3));
  const entry = entries.x.max(entries.y);
  const met = eye.add(ray.mul(entry));
  const miss = beyondRim(vec3(met.x, 0, met.y), size);
  const sightLine = mix(
    cameraPosition.y.sub(HEADROOM),
    surface.skyAt(met).floor.add(miss.mul(CLEARING_SLOPE)),
    entry.max(1).reciprocal(),
  );
  const limit = sightLine
    .add(entry.oneMinus().max(0).mul(1e3))
    .min(cameraPosition.y.sub(HEADROOM).add(ray.length().mul(CLEARING_SLOPE)));
  // The land stays joined to the rim, and keeps its shape for an eye that is over the world.
  const share = smoothstep(0, 12, beyondRim(positionGeometry, size)).mul(
    smoothstep(0, 12, beyondRim(cameraPosition, size)),
  );
  return mix(positionGeometry.y, positionGeometry.y.min(limit.max(0)), share);
}
