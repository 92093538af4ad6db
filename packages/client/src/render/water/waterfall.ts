/** Where a waterfall is glassy, where it is white and where it is torn, and how the foam's pattern runs down it. */
import { float, Fn, If, mix, positionGeometry, select, smoothstep, varying, vec2, vec4 } from 'three/tsl';
import type { Node } from 'three/webgpu';
import type { SurfaceSampler } from './surface-sampler';
import type { Mapping } from './foam-pattern';
import type { Shape } from './water-shape';

const G = 9.81;
/** The pattern runs down steep water at this speed. On a fall it keeps pace with a falling drop, and so is stretched. */
const PATTERN_SPEED = 4.5;
/** The pattern on a fall is this many times as fine as on level water. */
const ROPE_FINENESS = 1.7;
/** A triangle that is steeper than this has the pattern laid on from the side. */
const STEEP_SLOPE = 1.6;

/** Water boils up at these distances from where it breaks, in columns, with this much foam. */
const BOIL = [
  { distance: 0.5, foam: 1 },
  { distance: 1.5, foam: 0.95 },
  { distance: 2.5, foam: 0.7 },
];
export const COMPASS = [vec2(1, 0), vec2(0, 1), vec2(-1, 0), vec2(0, -1)];

/** A waterfall at a fragment. Heights are in layers. */
export interface Waterfall {
  /** This is 1 on a fall, and goes to 0 at its foot. */
  falling: Node<'float'>;
  /** How far the water has fallen from the lip. */
  fallen: Node<'float'>;
  /** The share of the sheet that is white, and the share that has not torn open. */
  white: Node<'float'>;
  whole: Node<'float'>;
  /** This is 1 where `whole` applies: on a sheet of any height, almost down to its foot. */
  tearing: Node<'float'>;
}

export function waterfallOf({ drop, height, lip }: Shape, y: Node<'float'>): Waterfall {
  // Only the vertices at the lip have a drop. Dividing by it gives their values all the way down the sheet.
  const weighted = varying(vec4(height, lip.depth, lip.breadth, 1).mul(drop));
  const { x: top, y: depth, z: breadth } = weighted.xyz.div(weighted.w.max(1e-5));
  const fallen = top.sub(y).max(0);
  // A thick sheet falls further before the air breaks it up.
  const broken = fallen.div(fallen.add(depth.mul(1.1)).add(0.5));
  const thinness = smoothstep(1.5, 0.05, depth)
    .mul(0.3)
    .add(0.12)
    .mul(smoothstep(0.5, 2.5, fallen));
  return {
    falling: smoothstep(0.3, 1.3, weighted.w),
    fallen,
    tearing: smoothstep(0.3, 0.9, fallen.add(weighted.w)).mul(smoothstep(0, 0.35, weighted.w)),
    white: smoothstep(0.12, 0.85, broken).mul(smoothstep(3, 0.5, weighted.w).mul(0.25).add(0.78)),
    whole: smoothstep(0.2, 0.95, breadth).mul(0.95).add(0.25).sub(broken.mul(thinness)),
  };
}

/**
 * Returns the foam that wells up at a vertex near breaking water. The engine's foam only drifts, so in a deep, slow pool
 * it hardly leaves the column that a fall lands in.
 */
export function boilAt(surface: SurfaceSampler, { foam, height }: Shape): Node<'float'> {
  return Fn(() => {
    const [own, level, boil] = [foam.toVar(), height.toVar(), float(0).toVar()];
    If(own.greaterThan(0), () => {
      for (const ring of BOIL) {
        for (const step of COMPASS) {
          const near = surface.skyAt(positionGeometry.xz.add(step.mul(ring.distance)));
          const isSamePool = float(near.level.sub(level).abs().lessThan(1));
          boil.assign(boil.max(smoothstep(0.8, 1, near.foam).mul(isSamePool).mul(ring.foam)));
        }
      }
    });
    return boil.mul(smoothstep(0, 0.12, own)).max(own.mul(own.oneMinus().mul(0.7).add(1)));
  })();
}

/**
 * Lays the pattern on a fragment: from above, or from the side if its triangle is steep. `point` is in cells, with its
 * height scaled as it is drawn.
 */
export function mappingOf(point: Node<'vec3'>, velocity: Node<'vec2'>, { fallen }: Waterfall): Mapping {
  const facet = point.dFdx().cross(point.dFdy());
  const outward = facet.xz.length().max(1e-20);
  const isSteep = outward.greaterThan(facet.y.abs().mul(STEEP_SLOPE));
  // The heading is rounded to an eighth of a turn, so that neighbouring triangles share their pattern.
  const heading = facet.xz.div(outward).mul(0.85).round();
  const across = point.x.mul(heading.y).sub(point.z.mul(heading.x));
  const isFall = float(fallen.greaterThan(0));
  const flight = fallen
    .add(0.2)
    .mul(2 / G)
    .sqrt();
  const side = mix(
    vec2(across, point.y.negate()),
    vec2(across.mul(ROPE_FINENESS), flight.mul(PATTERN_SPEED)),
    isFall,
  );
  return {
    at: select(isSteep, side, point.xz),
    velocity: select(isSteep, vec2(0, mix(2, PATTERN_SPEED, isFall)), velocity),
  };
}
