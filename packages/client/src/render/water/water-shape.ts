/** The values that a vertex of the water's mesh works out from the four basins that meet at it, in cells. */
import { MAX_SLOPE } from '@spillway/shared/meshing/bed-patch';
import { attribute, float, int, mix, positionGeometry, select, smoothstep, vec2 } from 'three/tsl';
import type { Node } from 'three/webgpu';
import type { SceneNodes } from '../scene-nodes';
import type { BasinNodes } from './surface-sampler';
import { Vertex, VERTEX_KINDS } from './water-geometry';

/** How far a sheet is lifted from the mean level toward the highest, so that a curved bed does not show through it. */
const SHEET_LIFT = 0.25;

export interface Shape {
  /** The middle of the column on the vertex's own side of the corner. */
  middle: Node<'vec2'>;
  height: Node<'float'>;
  depth: Node<'float'>;
  /** The slope of the surface, in drawn space. */
  slope: Node<'vec2'>;
  velocity: Node<'vec2'>;
  foam: Node<'float'>;
  mud: Node<'float'>;
  /** The height of the fall that the vertex is the top or the foot of. */
  drop: Node<'float'>;
  /** This is 1 on the cut at the world's rim, and otherwise 0. */
  cut: Node<'float'>;
  /** How far down that cut the vertex is. */
  sunk: Node<'float'>;
  /** The h_OQ in x, and 1 in y if the basin has an h_OQ. It is null in a flat world. */
  rise: Node<'vec2'> | null;
}

/** Returns how strongly a basin pulls a neighbouring surface up to its own: 0 for a film, and 1 for deeper water. */
function pull({ films }: BasinNodes): Node<'float'> {
  return smoothstep(2.35, 11.75, films);
}

function hasSand({ floor, firm }: BasinNodes): Node<'bool'> {
  return floor.greaterThan(firm);
}

function isOnFineBed({ firm }: BasinNodes): Node<'bool'> {
  return firm.fract().greaterThan(0);
}

/** Returns 1 where the beds of four basins, `stride` columns apart, are drawn as one smooth surface, and else 0. */
function isOnSlope(four: BasinNodes[], stride: Node<'float'>): Node<'float'> {
  // This order goes round the corner.
  const round = [0, 1, 3, 2].map((i) => four[i]);
  const limit = stride.max(1).mul(MAX_SLOPE);
  const isSandy = round.map(hasSand).reduce((a, b) => a.or(b));
  return round
    .map((basin, i): Node<'float'> => {
      const next = round[(i + 1) % 4];
      const isOneBed = isOnFineBed(basin).and(basin.firm.sub(next.firm).abs().lessThanEqual(limit));
      const isBuried = basin.floor.add(next.floor).div(2).greaterThanEqual(basin.firm.max(next.firm));
      return float(isOneBed.or(isSandy.and(isBuried)));
    })
    .reduce((a, b) => a.mul(b));
}

/**
 * The height of a corner on a smooth slope, where water is a sheet and not a flight of falls. It is near the mean of the
 * four levels, as the bed is at the mean of the floors. A dry bank counts as the level of the water against it.
 */
function levelOnSlope(four: BasinNodes[]): Node<'float'> {
  const sum = (terms: Node<'float'>[]): Node<'float'> => terms.reduce((a, b) => a.add(b));
  const weights = four.map(pull);
  // A dry corner takes the lowest of its four levels, so the sheet ends under a steep bank and not up it.
  const lowest = four.map(({ level }) => level).reduce((a, b) => a.min(b));
  const wetLevel = sum(four.map(({ level }, i) => level.sub(lowest).mul(weights[i])))
    .div(sum(weights).add(1e-4))
    .add(lowest);
  const levels = four.map((basin) => mix(basin.level.min(wetLevel), basin.level, pull(basin)));
  return mix(
    sum(levels).div(4),
    levels.reduce((a, b) => a.max(b)),
    SHEET_LIFT,
  );
}

/** How far shallow water is drawn over its true level in a real place, in layers. */
const RIVER_LIFT = 0.12;

/** Converts a velocity on the face beyond an edge to the axes of this face. */
function turnedBack(velocity: Node<'vec2'>, turns: Node<'int'>): Node<'vec2'> {
  const quarter = mix(velocity, vec2(velocity.y, velocity.x.negate()), turns.bitAnd(1).toFloat());
  return quarter.mul(turns.bitAnd(2).toFloat().oneMinus());
}

/**
 * Among voxels, a corner stands at the highest of the four surfaces that meet there. All four quads agree on that, so there
 * are no cracks, and water that goes over a step drapes down it as a sheet.
 */
export function shapeOfVertex({ surface, globe, rise }: SceneNodes): Shape {
  const texels = attribute<'vec4'>('basins', 'vec4');
  const corner = attribute<'vec4'>('corner', 'vec4').mul(255).round();
  const [kind, stride] = [corner.z.mod(VERTEX_KINDS), corner.z.div(VERTEX_KINDS).floor()];
  const texelIndices = [texels.x, texels.y, texels.z, texels.w].map((texel) => int(texel));
  const four = texelIndices.map((texel) => surface.basin(texel));
  const [own, acrossX, acrossZ, diagonal] = four;
  const ceiling = positionGeometry.y;

  // Water on the diagonal counts only if it can get round the corner.
  const reaches = [1, 1, 1, float(acrossX.floor.min(acrossZ.floor).lessThan(diagonal.level))];
  const lowest = four.map(({ level }) => level).reduce((a, b) => a.min(b));
  const pulls = four.map((basin, i) => pull(basin).mul(reaches[i]));
  const highestWet = four.map((basin, i) => mix(lowest, basin.level, pulls[i])).reduce((a, b) => a.max(b));
  // Sand and fine beds slope, so water reaches on into a dry column of them, where the ground cuts it off at the true shore.
  const shore = float(isOnFineBed(own).or(hasSand(own)))
    .mul(pulls[0].oneMinus())
    .mul(pulls.reduce((a, b) => a.max(b)));
  const onSlope = isOnSlope(four, stride);
  const draped = mix(highestWet.max(own.level), highestWet, shore);
  const top = mix(draped, levelOnSlope(four), onSlope).min(ceiling);
  const depths = four.map((basin, i) =>
    mix(basin.depth.min(basin.level.sub(own.floor)), basin.depth, shore.max(onSlope))
      .max(0)
      .mul(i === 0 ? 1 : pull(basin).mul(reaches[i])),
  );
  const depth = depths.reduce((a, b) => a.max(b));
  const weights = depths.map((each) => each.min(1));
  const totalWeight = weights.reduce((a, b) => a.add(b)).add(1e-4);
  const velocity = four
    .map(({ velocity }, i) =>
      globe && i > 0 ? turnedBack(velocity, int(corner.w).shiftRight(2 * i)) : velocity,
    )
    .map((each, i) => each.mul(weights[i]))
    .reduce((a, b) => a.add(b))
    .div(totalWeight);
  const [foam, mud] = (['foam', 'mud'] as const).map((name) =>
    four
      .map((basin, i) => basin[name].mul(weights[i]))
      .reduce((a, b) => a.add(b))
      .div(totalWeight),
  );
  const levels = four.map((basin, i) => mix(top, basin.level, smoothstep(0, 0.1, weights[i])));
  const slope = vec2(
    levels[1].add(levels[3]).sub(levels[0]).sub(levels[2]),
    levels[2].add(levels[3]).sub(levels[0]).sub(levels[1]),
  )
    .mul(
      corner.xy
        .sub(0.5)
        .mul(globe?.thickness ?? 1)
        .div(stride),
    )
    .clamp(-1, 1);

  const isCorner = kind.equal(Vertex.Corner);
  const isRim = kind.equal(Vertex.RimFoot);
  const foot = select(
    isRim,
    own.floor.max(own.level.min(surface.outerSea)),
    mix(own.level, acrossX.level.min(own.level), pull(own)),
  );
  // Dry corners sink out of sight, and so does a surface that has met its ceiling.
  const hidden = float(depth.lessThan(surface.damp))
    .mul(-0.05)
    .add(float(own.level.greaterThan(ceiling.sub(0.01))).mul(0.05));
  // A river of a few centimetres would be lost in the slope of the ground that it runs over.
  const lift = surface
    .presence(depth)
    .mul(smoothstep(0.5, 0, depth))
    .mul(surface.isReal.mul(RIVER_LIFT));
  // Water falls only from a floor that is above the surface here. A steep surface over a drowned step is no fall.
  const brink = four
    .map((basin) => basin.floor.sub(own.level).mul(pull(basin)))
    .reduce((a, b) => a.max(b))
    .clamp(0, top.sub(own.level).max(0));
  const risen =
    rise &&
    texelIndices
      .map((texel, i): Node<'vec2'> =>
        vec2(rise.of(texel, four[i].level), 1).mul(rise.covers(texel).mul(weights[i].add(1e-6))),
      )
      .reduce((a, b) => a.add(b));
  return {
    rise: risen && vec2(risen.x.div(risen.y.max(1e-6)), rise.covers(texelIndices[0])),
    middle: positionGeometry.xz.sub(corner.xy).add(0.5),
    height: select(isCorner, top.add(hidden).add(lift), foot),
    depth: select(isCorner, depth, own.depth),
    slope,
    velocity: select(isCorner, velocity, own.velocity),
    foam: select(isCorner, foam, own.foam),
    mud: select(isCorner, mud, own.mud),
    drop: select(
      isCorner,
      brink.mul(onSlope.oneMinus()).div(stride),
      select(isRim, float(0), own.level.sub(foot)),
    ),
    cut: corner.w.mod(2).mul(float(isCorner.or(isRim))),
    sunk: own.depth.mul(float(isRim)),
  };
}
