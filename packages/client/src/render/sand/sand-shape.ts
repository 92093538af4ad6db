/** The values that a vertex of the sand's mesh works out from the basins round it, in cells. */
import { GRASS, PACKED } from '@spillway/shared/sand/layer';
import { attribute, float, int, mix, smoothstep, vec2 } from 'three/tsl';
import type { Node } from 'three/webgpu';
import type { SceneNodes } from '../scene-nodes';
import { NO_TEXEL, SandVertex } from './sand-geometry';

type Float = Node<'float'>;

/** The sand on both sides of a step is one surface once their mean height is this far over its edge, in voxels. */
const BURIED_BY = 0.2;
/** The share of the sky's light that the foot of a wall loses, and that a hollow loses for each voxel of its depth. */
const WALL_SHADE = 0.7;
const HOLLOW_SHADE = 0.22;

export interface SandShape {
  height: Float;
  /** The height of the firm floor of the vertex's own basin. */
  firm: Float;
  /** The depth of the sand under the surface here. */
  thickness: Float;
  slope: Node<'vec2'>;
  /** The way that an upright side faces, or 0 on the surface. */
  facing: Node<'vec2'>;
  /** The shares of packed and of grass-bound sand. */
  packed: Float;
  grass: Float;
  damp: Float;
  /** The share of the sky's light that reaches the vertex. */
  open: Float;
}

function sum(terms: Float[]): Float {
  return terms.reduce((a, b) => a.add(b));
}

function mean(values: Float[], weights: Float[]): Float {
  return sum(weights.map((weight, i) => values[i].mul(weight))).div(sum(weights).max(1e-6));
}

/**
 * A vertex stands at the mean height of the basins that touch it. One beyond a step of the firm ground counts only once
 * the sand has buried that step, so sand lies level against a wall, and has an upright side over a cliff.
 */
export function sandShapeOfVertex({ surface, sandPreview }: SceneNodes): SandShape {
  const traits = attribute<'vec4'>('traits', 'vec4').mul(255).round();
  const eight = ['basins', 'ring']
    .map((name) => attribute<'vec4'>(name, 'vec4'))
    .flatMap(({ x, y, z, w }) => [x, y, z, w])
    .map((texel, i) => {
      const index = int(texel.max(0));
      const { floor, firm, binding, damp } = sandPreview.over(surface.basin(index), index);
      return {
        top: floor.min(surface.cut),
        firm: firm.min(surface.cut),
        binding,
        damp,
        exists: float(texel.greaterThan(NO_TEXEL)),
        isJoined: int(traits.x).shiftRight(i).bitAnd(1).toFloat(),
      };
    });
  const [tops, firms] = [eight.map(({ top }) => top), eight.map(({ firm }) => firm)];
  // All the basins of one firm surface work out the same means, so there is no crack between them.
  const joined = eight.slice(0, 4).map(({ isJoined }) => isJoined);
  const [ownTop, ownFirm] = [mean(tops, joined), mean(firms, joined)];
  const weights = eight.map(({ top, firm, exists, isJoined }) =>
    smoothstep(0, BURIED_BY, top.add(ownTop).div(2).sub(firm.max(ownFirm)))
      .max(isJoined)
      .mul(exists),
  );
  const top = mean(tops, weights.slice(0, 4));

  const ring = [4, 5, 6, 7].map((i) => mix(top, tops[i], weights[i]));
  const slope = vec2(
    ring[1].add(ring[3]).sub(ring[0]).sub(ring[2]),
    ring[2].add(ring[3]).sub(ring[0]).sub(ring[1]),
  ).div(traits.zw.mul(2));
  const walls = sum(
    [1, 2, 3].map((i) => tops[i].sub(top).clamp(0, 1).mul(weights[i].oneMinus()).mul(eight[i].exists)),
  );
  const hollow = sum(ring).div(4).sub(top).div(traits.z.max(2).div(2)).clamp(-0.3, 1.5);

  // A bare vertex takes the binding of the sand near it.
  const shares = weights.map((weight, i) =>
    tops[i]
      .sub(firms[i])
      .min(0.5)
      .mul(weight)
      .mul(i < 4 ? 1 : 0.2),
  );
  const [packed, grass] = [PACKED, GRASS].map((wanted) =>
    mean(
      eight.map(({ binding }) => float(binding.equal(wanted))),
      shares,
    ),
  );

  const [kind, direction] = [traits.y.mod(4), traits.y.div(4).floor()];
  const isSide = float(kind.equal(SandVertex.SideTop).or(kind.equal(SandVertex.SideFoot)));
  const isFoot = float(kind.greaterThanEqual(SandVertex.SideFoot));
  // A side that is wholly buried has no height, or its top edge would show as a hairline.
  const touching = float(4).div(traits.z.mul(traits.w));
  const isBuried = float(sum(weights.slice(0, 4)).greaterThan(touching.sub(1e-3)));
  const toward = (each: number): Float => float(direction.equal(each));
  return {
    height: top.sub(top.sub(ownFirm).max(0).mul(isFoot).mul(isBuried.mul(isSide).oneMinus())),
    firm: firms[0],
    thickness: top.sub(ownFirm),
    slope,
    facing: vec2(toward(0).sub(toward(2)), toward(1).sub(toward(3))).mul(isSide),
    packed,
    grass,
    damp: mean(
      eight.map(({ damp }) => damp),
      weights,
    ),
    open: walls
      .div(sum(eight.slice(0, 4).map(({ exists }) => exists)))
      .mul(WALL_SHADE)
      .add(hollow.mul(HOLLOW_SHADE))
      .oneMinus(),
  };
}
