/**
 * What the map reads from the columns round a pixel. A quadratic spline over nine columns turns terraces into slopes.
 */
import { dFdx, dFdy, exp, float, positionWorld, smoothstep, vec2, vec3, vec4 } from 'three/tsl';
import type { Node } from 'three/webgpu';
import type { GlobeNodes } from '../planet/globe-nodes';
import type { SceneNodes } from '../scene-nodes';

/** Gives two more numbers of a column, which are smoothed like the rest. */
type FieldsAt = (column: Node<'int'>) => Node<'vec2'>;

export interface MapSample {
  /** The pixel's x and z, in cells. */
  point: Node<'vec2'>;
  floor: Node<'float'>;
  /** The slope of the floor, to the east and to the south. */
  gradient: Node<'vec2'>;
  /** `wet` and `shallow` each run from 0 to 1. */
  wet: Node<'float'>;
  shallow: Node<'float'>;
  fields: Node<'vec2'>;
  /** The sea's h_OQ, which only a planet has. */
  rise?: Node<'float'>;
}

/** Returns, for each of the nine columns round a point, its offset, its weight and the gradient of that weight. */
function splineAt(point: Node<'vec2'>): { step: Node<'vec2'>; weight: Node<'float'>; slope: Node<'vec2'> }[] {
  const t = point.fract();
  const weights = [t.oneMinus().pow2().mul(0.5), t.mul(t.oneMinus()).add(0.5), t.pow2().mul(0.5)];
  const slopes = [t.sub(1), t.mul(-2).add(1), t];
  return Array.from({ length: 9 }, (_, i) => {
    const [x, z] = [i % 3, Math.floor(i / 3)];
    return {
      step: vec2(x - 1, z - 1),
      weight: weights[x].x.mul(weights[z].y),
      slope: vec2(slopes[x].x.mul(weights[z].y), weights[x].x.mul(slopes[z].y)),
    };
  });
}

export function sampleFlatMap({ surface }: SceneNodes, fieldsAt: FieldsAt): MapSample {
  const point = positionWorld.xz;
  let sum: Node<'vec4'> = vec4(0);
  let fields: Node<'vec2'> = vec2(0);
  for (const { step, weight, slope } of splineAt(point)) {
    const column = surface.columnAt(point.add(step));
    const { floor, depth } = surface.basin(column);
    fields = fields.add(fieldsAt(column).mul(weight));
    sum = sum.add(vec4(floor.mul(weight), depth.mul(weight), slope.mul(floor)));
  }
  const wet = surface.presence(sum.y);
  return { point, floor: sum.x, gradient: sum.zw, fields, wet, shallow: exp(sum.y.mul(-0.45)) };
}

/** Samples a planet's map. Longitude runs along x and latitude down z, and 90° is as long as the side of a face. */
export function samplePlanetMap(
  { surface, rise }: SceneNodes,
  globe: GlobeNodes,
  seaLevel: number,
  fieldsAt: FieldsAt,
): MapSample {
  const angles = positionWorld.xz.mul(Math.PI / 2 / globe.side);
  const [sine, cosine] = [angles.sin(), angles.cos()];
  const point = globe.locate(
    vec3(sine.x.mul(sine.y).negate(), cosine.y, cosine.x.mul(sine.y).negate()).normalize(),
  );
  const [face, middle] = [globe.faceAt(point), point.floor().add(0.5)];
  let sum: Node<'vec4'> = vec4(0);
  let fields: Node<'vec2'> = vec2(0);
  for (const { step, weight } of splineAt(point)) {
    const column = surface.columnAt(globe.fold(middle.add(step), face, 2));
    const { floor, depth, level } = surface.basin(column);
    const wet = surface.presence(depth);
    fields = fields.add(fieldsAt(column).mul(weight));
    sum = sum.add(vec4(floor, wet, depth, rise?.of(column, level).mul(wet) ?? float(0)).mul(weight));
  }
  // The gradient is taken in screen space, since a face's own axes turn and shear across the map.
  const gradient = vec2(dFdx(sum.x).div(dFdx(positionWorld.x)), dFdy(sum.x).div(dFdy(positionWorld.z)));
  return {
    point,
    floor: sum.x,
    gradient: gradient.mul(Math.sqrt(globe.thickness)),
    fields,
    // An ocean is so deep that its mean depth would flood the coast.
    wet: smoothstep(0.44, 0.56, sum.y).max(sum.y.mul(0.3)),
    shallow: exp(sum.z.mul(-2.5 / Math.max(seaLevel, 5))),
    rise: sum.w.div(sum.y.max(1e-4)),
  };
}
