import { clamp } from '@spillway/shared/vector';
import { BufferAttribute, BufferGeometry, MathUtils } from 'three/webgpu';
import { texelOf } from '../../engine/surface';
import { valueNoise } from '../sky/fractal-noise';
import { HORIZON_DISTANCE } from '../sky/sky';
import { colorOf, FLOOR, heightOf, type OuterSea, type RimPoint, type RimWorld, standsOnFloor } from './rim';
import { outwardAt, ringIndices } from './rings';

const { lerp, smoothstep } = MathUtils;

/** The most vertices in a ring. */
const MAX_SPOKES = 520;
/** Each ring is this many times as far from the rim as the last, where there are hills to show and elsewhere. */
const [FINE_GROWTH, COARSE_GROWTH] = [1.1, 1.5];
/** The world's heights and colours are sampled on a grid with this many points along a side. */
const SURVEY = 28;
/** How many bands of height the colours are averaged in. */
const BANDS = 8;
/** Anything on the rim that is at most twice this wide, such as a tree or a wall, is not carried on. */
const NARROW = 3;
/** The sea's bed falls to this depth, where it can no longer be seen. */
const SEA_DEPTH = 30;
/** The attributes that follow the rim's heights. */
const SHAPED = ['position', 'normal', 'color'];

/**
 * The ground round a world, as rings about its rim. It starts with the rim's heights and colours, which blur with the
 * distance, and goes over into hills that have the world's own relief and its colours at each height. The first ring
 * is a skirt under the second, which closes the gap where the rim is lower.
 */
export class LandscapeGeometry extends BufferGeometry {
  private readonly isFloor: boolean;
  /** Each spoke's index in the rim. */
  private readonly spokes: number[];
  private readonly distances = [0, 0];
  /** The height of the hills at each vertex, in multiples of the relief. */
  private readonly hills: Float32Array;
  private readonly span: number;
  private survey?: Survey;

  constructor(
    private readonly world: RimWorld,
    private readonly rim: readonly RimPoint[],
  ) {
    super();
    const { size } = world.grid;
    const every = Math.ceil(rim.length / MAX_SPOKES);
    this.isFloor = standsOnFloor(world);
    this.span = Math.max(96, (size[0] + size[2]) / 2);
    this.spokes = [...rim.keys()].filter((i) => i % every === 0 || rim[i].side !== rim[i - 1].side);
    for (let distance = 0; distance < 1.1 * HORIZON_DISTANCE;) {
      const growth = this.isFloor || distance > 6 * this.span ? COARSE_GROWTH : FINE_GROWTH;
      distance = Math.max(distance + every, distance * growth);
      this.distances.push(distance);
    }

    const count = this.distances.length * this.spokes.length;
    for (const name of SHAPED) this.setAttribute(name, new BufferAttribute(new Float32Array(3 * count), 3));
    this.setAttribute('basin', new BufferAttribute(new Float32Array(count), 1));
    this.setIndex(ringIndices(this.spokes.length, this.distances.length));
    this.hills = new Float32Array(count);
    this.layOut();
  }

  /**
   * `heights` has the height of each column on the rim. This yields after each ring, so that it can be spread over
   * frames. The GPU keeps the old shape until the end.
   */
  *shape(heights: readonly number[], sea: OuterSea | null): Generator<void> {
    if (this.isFloor) this.shapeFloor(heights);
    else yield* this.shapeLand(heights, sea);
    for (let ring = 0; ring < this.distances.length; ring++) yield this.findNormals(ring);
    for (const name of SHAPED) this.attributes[name].needsUpdate = true;
  }

  /** Gives each vertex its x and z. The attribute `basin` is the texel of a column where its spoke starts. */
  private layOut(): void {
    const { world, span, spokes, isFloor } = this;
    const { position, basin } = this.attributes;
    spokes.forEach((index, spoke) => {
      const point = this.rim[index];
      const [outX, outZ] = outwardAt(point, world.grid.size);
      // A drain empties the rim's own columns, so the water that leaves is read further in.
      const upstream = world.grid.columnAt(
        Math.floor(point.x - 2.5 * outX),
        Math.floor(point.z - 2.5 * outZ),
      );
      this.distances.forEach((distance, ring) => {
        const vertex = ring * spokes.length + spoke;
        const [straightX, straightZ] = [point.x + outX * distance, point.z + outZ * distance];
        // The spokes wander, and so do the valleys and the coasts that run along them.
        const sway = isFloor
          ? 0
          : Math.min(0.22 * distance, 0.07 * span) *
            valueNoise((3.5 * straightX) / span, (3.5 * straightZ) / span);
        const [x, z] = [straightX - outZ * sway, straightZ + outX * sway];
        position.setXYZ(vertex, x, 0, z);
        basin.setX(vertex, texelOf(world.basins, upstream));
        if (!isFloor) this.hills[vertex] = hillsAt(x / span, z / span, distance / span);
      });
    });
  }

  /** A floor is darker near the foot of the world, and more so where the world is tall. */
  private shapeFloor(heights: readonly number[]): void {
    const { position, color } = this.attributes;
    const meanHeight = meanRound(heights);
    this.distances.forEach((distance, ring) =>
      this.spokes.forEach((index, spoke) => {
        const vertex = ring * this.spokes.length + spoke;
        const height = meanHeight(index, 2 + distance) + 0.4;
        const open = 1 - 0.5 * (height / (height + 1.5 * distance)) ** 2;
        position.setY(vertex, -0.02);
        color.setXYZ(vertex, FLOOR[0] * open, FLOOR[1] * open, FLOOR[2] * open);
      }),
    );
  }

  private *shapeLand(heights: readonly number[], sea: OuterSea | null): Generator<void> {
    const { span, spokes } = this;
    const survey = (this.survey ??= surveyOf(this.world));
    const { position, color } = this.attributes;
    const ground = widest(widest(heights, NARROW, Math.min), NARROW, Math.max);
    // Under water the rim's own faces would show untinted, so the bed starts above them.
    const covering = widest(heights, spokes[1], Math.max);
    const edge = ground.map((height, i) =>
      sea && height < sea.highest ? Math.min(covering[i], sea.highest) + 0.03 : height,
    );
    const meanHeight = meanRound(edge);
    const colors = this.rim.map(({ column }, i) =>
      colorOf(this.world, column, heights[i] < (sea?.level ?? 0)),
    );
    const meanColor = [0, 1, 2].map((channel) => meanRound(colors.map((each) => each[channel])));
    const rgb = [0, 0, 0];
    for (const [ring, distance] of this.distances.entries()) {
      yield;
      const away = distance / span;
      const reach = Math.min(0.3 * distance, this.rim.length / 14);
      const [hilly, lowered, recolored] = [
        smoothstep(away, 0, 0.4),
        smoothstep(away, 0, 0.7),
        smoothstep(away, 0, 0.2),
      ];
      spokes.forEach((index, spoke) => {
        const vertex = ring * spokes.length + spoke;
        const carried = meanHeight(index, reach);
        const land = sea ? smoothstep(carried, sea.level - 1, sea.level + 4) : 1;
        const base = sea
          ? lerp(carried, sea.level - SEA_DEPTH, lowered * smoothstep(sea.level - carried, 0, 5))
          : lerp(carried, survey.mean - 0.5 * survey.relief, lowered);
        // A valley stays open for longer than the ridges beside it.
        const rise =
          hilly **
          (carried < survey.mean - 0.7 * survey.relief
            ? 1 + (survey.mean - 0.7 * survey.relief - carried) / survey.relief
            : 1);
        const height = base + land * rise * survey.relief * this.hills[vertex];
        const band = clamp(
          ((height - survey.low) / (survey.high - survey.low)) * BANDS - 0.5,
          0,
          BANDS - 1.001,
        );
        const [below, above] = [survey.colors[Math.floor(band)], survey.colors[Math.floor(band) + 1]];
        for (let channel = 0; channel < 3; channel++) {
          const atHeight = lerp(below[channel], above[channel], band % 1);
          rgb[channel] = lerp(meanColor[channel](index, reach + 1), atHeight, recolored * land);
        }
        position.setY(vertex, ring === 0 ? 0 : height);
        color.setXYZ(vertex, rgb[0], rgb[1], rgb[2]);
      });
    }
  }

  private findNormals(ofRing: number): void {
    const [points, normals] = [this.attributes.position.array, this.attributes.normal.array];
    const [spokes, rings] = [this.spokes.length, this.distances.length];
    // The skirt is lit as the ground above it.
    const ring = Math.max(1, ofRing);
    for (let spoke = 0; spoke < spokes; spoke++) {
      const vertex = ofRing * spokes + spoke;
      const before = 3 * (ring * spokes + ((spoke + spokes - 1) % spokes));
      const after = 3 * (ring * spokes + ((spoke + 1) % spokes));
      const inner = 3 * (Math.max(1, ring - 1) * spokes + spoke);
      const outer = 3 * (Math.min(rings - 1, ring + 1) * spokes + spoke);
      for (let axis = 0; axis < 3; axis++) {
        const u = (axis + 1) % 3;
        const v = (axis + 2) % 3;
        normals[3 * vertex + axis] =
          (points[after + u] - points[before + u]) * (points[outer + v] - points[inner + v]) -
          (points[after + v] - points[before + v]) * (points[outer + u] - points[inner + u]);
      }
    }
  }
}

/** Returns ridged noise. All lengths are in spans of the world, and an octave fades where the rings are too far apart. */
function hillsAt(x: number, z: number, away: number): number {
  let sum = 0;
  for (let octave = 0, wavelength = 0.8; octave < 4; octave++, wavelength /= 2.3) {
    const noise = valueNoise(x / wavelength + 11 * octave, z / wavelength);
    const ridge = 0.5 - Math.sqrt(noise * noise + 0.015);
    sum += 3.6 * wavelength ** 0.75 * ridge * (1 - smoothstep(away / wavelength, 4, 9));
  }
  return sum;
}

/** The heights of a world's ground, and its mean colour in each band of height from `low` to `high`. */
interface Survey {
  low: number;
  high: number;
  mean: number;
  /** The standard deviation of the heights, but at least enough for gentle hills. */
  relief: number;
  colors: number[][];
}

function surveyOf(world: RimWorld): Survey {
  const { grid } = world;
  const samples = Array.from({ length: SURVEY * SURVEY }, (_, i) => {
    const [x, z] = [i % SURVEY, Math.floor(i / SURVEY)].map((step) => (step + 0.5) / SURVEY);
    const column = grid.columnAt(Math.floor(x * grid.size[0]), Math.floor(z * grid.size[2]));
    return { height: heightOf(world, column), color: colorOf(world, column) };
  });
  const heights = samples.map(({ height }) => height);
  const meanOf = (values: number[]): number => values.reduce((a, b) => a + b) / values.length;
  const [low, high, mean] = [Math.min(...heights), Math.max(...heights) + 1, meanOf(heights)];
  const colors = Array.from({ length: BANDS }, (_, band) => {
    const middle = lerp(low, high, (band + 0.5) / BANDS);
    const nearest = samples
      .toSorted((a, b) => Math.abs(a.height - middle) - Math.abs(b.height - middle))
      .slice(0, 40);
    // The median in greenness passes over roofs and roads.
    return nearest.map(({ color }) => color).sort((a, b) => a[1] - a[2] - (b[1] - b[2]))[20];
  });
  return {
    low,
    high,
    mean,
    colors,
    relief: Math.max(2.5, Math.sqrt(meanOf(heights.map((height) => (height - mean) ** 2)))),
  };
}

/** Replaces each value of a loop by the least or the greatest within `reach` of it. */
function widest(values: readonly number[], reach: number, pick: (a: number, b: number) => number): number[] {
  return values.map((value, i) => {
    let picked = value;
    for (let step = -reach; step <= reach; step++)
      picked = pick(picked, values[(i + step + values.length) % values.length]);
    return picked;
  });
}

/**
 * Returns a function that averages a loop of values round the corner before one of them. It weighs them by a triangle
 * that spans about `reach` each way, which it gets from their second running sum.
 */
function meanRound(values: readonly number[]): (index: number, reach: number) => number {
  const { length } = values;
  const sums = new Float64Array(3 * length + 1);
  for (let i = 0, sum = 0; i < 3 * length; i++) {
    sums[i + 1] = sums[i] + sum + values[i % length] / 2;
    sum += values[i % length];
  }
  return (index, reach) => {
    const [at, steps] = [index + length, clamp(Math.round(1.5 * reach), 1, length)];
    return (sums[at + steps] - 2 * sums[at] + sums[at - steps]) / (steps * steps);
  };
}
