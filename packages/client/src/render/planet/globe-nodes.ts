/** A planet's `Space`, as shader nodes. It mirrors `world/cube-map.ts`, `world/space.ts` and `Grid.fold`. */
import { CUBE, FRAMES } from '@spillway/shared/world/cube-map';
import type { Space } from '@spillway/shared/world/space';
import type { World } from '@spillway/shared/world/world';
import { atan, float, Fn, mix, vec2, vec3, vec4 } from 'three/tsl';
import type { Node } from 'three/webgpu';

type Float = Node<'float'>;
type Vec2 = Node<'vec2'>;
type Vec3 = Node<'vec3'>;

/** A point in drawn space, and unit vectors along the cells' edges there. The vectors slant near a face's corner. */
export interface Placed {
  position: Vec3;
  alongX: Vec3;
  up: Vec3;
  alongZ: Vec3;
}

/** Returns one axis of a face's entry in `FRAMES`. */
function axisOf(face: Float, axis: number): Vec3 {
  return FRAMES.map((frame, i): Vec3 => vec3(...frame[axis]).mul(float(face.equal(i)))).reduce((a, b) =>
    a.add(b),
  );
}

/** Returns exactly one value or the other, which `mix` does not promise. */
function either(no: Vec2, yes: Vec2, choice: Float): Vec2 {
  return no.mul(choice.oneMinus()).add(yes.mul(choice));
}

/**
 * Returns the unit ray through a point of a face, in the face's own axes. Two faces give the same bits along their
 * edge, so there is no crack.
 */
function rayOnFace(uv: Vec2): Vec3 {
  const size = uv.abs();
  const [long, short] = [size.x.max(size.y), size.x.min(size.y)];
  const t = short.div(long.max(1e-9)).mul(Math.PI / 12);
  // A GPU's own sine may be good to only 11 bits.
  const square = t.mul(t);
  const sine = t.mul(square.mul(square.div(120).sub(1 / 6)).add(1));
  const c = sine.mul(sine).oneMinus().mul(2).sqrt();
  const k = c.mul(-2).add(3);
  const drop = long.mul(long).mul(k).div(c.negate().add(2));
  const spread = drop.mul(drop.negate().add(2)).div(k).sqrt();
  const height = drop.oneMinus();
  const inner = vec2(c.sub(1), sine.mul(Math.SQRT2)).mul(spread);
  const edged = either(inner, vec2(height, inner.y), float(long.equal(1)));
  const ab = either(edged, vec2(height), float(short.equal(1)));
  const level = either(ab, ab.yx, float(size.y.greaterThan(size.x))).mul(uv.sign());
  return vec3(level.x, height, level.y);
}

/** The inverse of `rayOnFace`: returns u, v and the face for a unit ray. */
const pointOnFace = Fn(
  ([ray]: [Vec3]) => {
    const face = FRAMES.map(([, up], i): Vec2 => vec2(ray.dot(vec3(...up)), i)).reduce((best, next) =>
      either(best, next, float(next.x.greaterThan(best.x))),
    );
    const level = vec2(ray.dot(axisOf(face.y, 0)), ray.dot(axisOf(face.y, 2)));
    const size = level.abs();
    const [a, b] = [size.x.max(size.y).max(1e-9), size.x.min(size.y)];
    const q = a.mul(a).mul(2).add(b.mul(b)).sqrt();
    const long = level
      .dot(level)
      .div(face.x.add(1).mul(a.div(q).oneMinus()))
      .sqrt();
    const turn = atan(b.mul(q.sub(a)).div(a.mul(q).add(b.mul(b))));
    const ordered = vec2(long, long.mul(turn).mul(12 / Math.PI));
    return vec3(either(ordered, ordered.yx, float(size.y.greaterThan(size.x))).mul(level.sign()), face.y);
  },
  { ray: 'vec3', return: 'vec3' },
);

/** Moves a point across one edge, if it is past any. The point's z is its face, on which x and y run from 0 to 1. */
const overEdge = Fn(
  ([onFace]: [Vec3]) => {
    const past = onFace.xy.floor();
    const step = vec2(past.x, past.y.mul(past.x.abs().oneMinus()));
    const join = CUBE.map(({ joins }, i): Node<'vec4'> => {
      const [a, b, c, d] = joins.map((each) => (each ? 2 * (each.face - i) + Number(each.turned) : 0));
      return vec4(a, b, c, d).mul(float(onFace.z.equal(i)));
    })
      .reduce((a, b) => a.add(b))
      .dot(vec4(step, step.negate()).max(0));
    const onward = join.div(2).floor();
    const at = onFace.xy.sub(step);
    const turned = mix(vec2(at.y.oneMinus(), at.x), vec2(at.y, at.x.oneMinus()), step.y.abs());
    return vec3(mix(at, turned, join.sub(onward.mul(2))), onFace.z.add(onward));
  },
  { onFace: 'vec3', return: 'vec3' },
);

export class GlobeNodes {
  private constructor(
    readonly side: number,
    readonly thickness: number,
    readonly radiusAt: NonNullable<Space['radiusAt']>,
  ) {}

  /** Returns null for a flat world, whose materials do none of this work. */
  static of({ grid, space }: Pick<World, 'grid' | 'space'>): GlobeNodes | null {
    return grid.globe && space.radiusAt && new GlobeNodes(grid.globe.side, space.thickness, space.radiusAt);
  }

  /** Returns the face that a point is on. The point must not be on an edge. */
  faceAt(point: Vec2): Float {
    return point.div(this.side).floor().clamp(vec2(0), vec2(2, 1)).dot(vec2(1, 3));
  }

  place(point: Vec3, face: Float): Placed {
    const centred = point.xz.sub(this.cornerOf(face)).sub(this.side / 2);
    // A GPU's division need not be exact, but an edge must be at exactly 1.
    const isOnEdge = centred
      .abs()
      .div(this.side / 2)
      .add(1e-6)
      .floor()
      .min(1);
    const local = rayOnFace(
      centred
        .div(this.side / 2)
        .mul(isOnEdge.oneMinus())
        .add(centred.sign().mul(isOnEdge)),
    );
    const [u, middle, v] = [0, 1, 2].map((axis) => axisOf(face, axis));
    const up = u.mul(local.x).add(middle.mul(local.y)).add(v.mul(local.z));
    return {
      position: up.mul(point.y.mul(this.thickness).add(this.radiusAt(0))),
      alongX: u.sub(up.mul(local.x)).normalize(),
      up,
      alongZ: v.sub(up.mul(local.z)).normalize(),
    };
  }

  /** Returns the x and z, in cells, that a unit ray passes through. */
  locate(ray: Vec3): Vec2 {
    const onFace = pointOnFace(ray);
    const within = onFace.xy.add(1).mul(this.side / 2);
    return within.clamp(0.001, this.side - 0.001).add(this.cornerOf(onFace.z));
  }

  /** Returns the true position of a column's middle that was reached from `face` as if the face had no edges. */
  fold(point: Vec2, face: Float, edges: 1 | 2 = 1): Vec2 {
    const once = overEdge(vec3(point.sub(this.cornerOf(face)).div(this.side), face));
    const onFace = edges === 1 ? once : overEdge(once);
    return onFace.xy.mul(this.side).add(this.cornerOf(onFace.z));
  }

  private cornerOf(face: Float): Vec2 {
    const row = float(face.greaterThan(2.5));
    return vec2(face.sub(row.mul(3)), row).mul(this.side);
  }
}

/** Converts a vector from the cells' axes to drawn space, ignoring the thickness of a layer. */
export function alongCells({ alongX, up, alongZ }: Placed, vector: Vec3): Vec3 {
  return alongX.mul(vector.x).add(up.mul(vector.y)).add(alongZ.mul(vector.z));
}
