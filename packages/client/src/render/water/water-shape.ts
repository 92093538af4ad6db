/** The values that a vertex of the water's mesh works out from the four basins that meet at it, in cells. */
import { MAX_SLOPE } from '@spillway/shared/meshing/bed-patch';
import { attribute, float, int, mix, positionGeometry, select, smoothstep, vec2 } from 'three/tsl';
import type { Node } from 'three/webgpu';
import type { SceneNodes } from '../scene-nodes';
import { beyondRim } from '../sky/sky';
import type { BasinNodes } from './surface-sampler';
import { Vertex, VERTEX_KINDS } from './water-geometry';

/** How far a sheet is lifted from the mean level toward the highest, so that a curved bed does not show through it. */
const SHEET_LIFT = 0.25;

/** Water that goes over a brink keeps this share of its depth there. */
const BRINK_DEPTH = 0.8;
/** How much a fall from each of a corner's four basins adds to the breadth of the sheet. */
const BREADTHS = [0.55, 0.55, 0.55, 0.4];
/** The most foam that a current makes along a bank. */
const BANK_FOAM = 0.7;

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
  /** The foam that the shape itself makes: where water piles up steeply, and where it rushes along a bank. */
  breaking: Node<'float'>;
  /** This is 1 within the water and against its banks, and falls to 0 over the open ground beyond its edge. */
  inside: Node<'float'>;
  /** The height of the fall that the vertex is the top of. */
  drop: Node<'float'>;
  /** The depth of the water that goes over that fall, and its breadth: about 1 within the sheet, and less at its sides. */
  lip: { depth: Node<'float'>; breadth: Node<'float'> };
  /** This is 1 on the cut at the world's rim, and otherwise 0. */
  cut: Node<'float'>;
  /** How far down that cut the vertex is. */
  sunk: Node<'float'>;
  /** The h_OQ in x, and 1 in y if the basin has an h_OQ. It is null in a flat world. */
  rise: Node<'vec2'> | null;
}

const sum = (terms: Node<'float'>[]): Node<'float'> => terms.reduce((a, b) => a.add(b));
const greatest = (terms: Node<'float'>[]): Node<'float'> => terms.reduce((a, b) => a.max(b));
const least = (terms: Node<'float'>[]): Node<'float'> => terms.reduce((a, b) => a.min(b));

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
  const weights = four.map(pull);
  // A dry corner takes the lowest of its four levels, so the sheet ends under a steep bank and not up it.
  const lowest = least(four.map(({ level }) => level));
  const wetLevel = sum(four.map(({ level }, i) => level.sub(lowest).mul(weights[i])))
    .div(sum(weights).add(1e-4))
    .add(lowest);
  const levels = four.map((basin) => mix(basin.level.min(wetLevel), basin.level, pull(basin)));
  return mix(sum(levels).div(4), greatest(levels), SHEET_LIFT);
}

/** Returns 1 where water tapers to a film over level ground, as the front of a flood does, and 0 elsewhere. */
function tapering(four: BasinNodes[]): Node<'float'> {
  const [depths, floors] = [four.map(({ depth }) => depth), four.map(({ floor }) => floor)];
  const deepest = greatest(depths);
  return smoothstep(0.55, 0.3, least(depths).div(deepest.max(1e-4)))
    .mul(smoothstep(0.45, 0.05, deepest))
    .mul(float(greatest(floors).sub(least(floors)).lessThan(0.5)));
}

/** How far shallow water is drawn over its true level in a real place, in layers. */
const RIVER_LIFT = 0.12;

/** Converts a velocity on the face beyond an edge to the axes of this face. */
function turnedBack(velocity: Node<'vec2'>, turns: Node<'int'>): Node<'vec2'> {
  const quarter = mix(velocity, vec2(velocity.y, velocity.x.negate()), turns.bitAnd(1).toFloat());
  return quarter.mul(turns.bitAnd(2).toFloat().oneMinus());
}

/**
 * Among voxels, a corner stands midway between the highest and the lowest of the surfaces that meet there, and clear of
 * every wet floor. All four quads agree on that, so there are no cracks. The front of a flood is rounded, and water that
 * goes over a step is drawn down toward the brink and drapes over it as a sheet.
 */
export function shapeOfVertex({ surface, globe, rise, size }: SceneNodes): Shape {
  const texels = attribute<'vec4'>('basins', 'vec4');
  const corner = attribute<'vec4'>('corner', 'vec4').mul(255).round();
  const [kind, stride] = [corner.z.mod(VERTEX_KINDS), corner.z.div(VERTEX_KINDS).floor()];
  const texelIndices = [texels.x, texels.y, texels.z, texels.w].map((texel) => int(texel));
  const four = texelIndices.map((texel) => surface.basin(texel));
  const [own, acrossX, acrossZ, diagonal] = four;
  const ceiling = positionGeometry.y;

  const onSlope = isOnSlope(four, stride);
  // Water on the diagonal counts only if it can get round the corner.
  const reaches = [1, 1, 1, float(acrossX.floor.min(acrossZ.floor).lessThan(diagonal.level))];
  const lowest = least(four.map(({ level }) => level));
  // Even a trickle draws its sheet all the way up a cliff, or the fall would begin in mid-air.
  const holds = four.map((basin) =>
    pull(basin)
      .mul(smoothstep(1.2, 2.2, basin.floor.sub(lowest)).mul(40).add(1))
      .min(1),
  );
  const pulls = holds.map((hold, i) => hold.mul(reaches[i]));
  const highestWet = greatest(four.map((basin, i) => mix(lowest, basin.level, pulls[i])));
  // Sand and fine beds slope, so water reaches on into a dry column of them, where the ground cuts it off at the true shore.
  const shore = float(isOnFineBed(own).or(hasSand(own)))
    .mul(pulls[0].oneMinus())
    .mul(greatest(pulls));
  const isDiagonalOpen = acrossX.floor.min(acrossZ.floor).lessThan(diagonal.level.max(own.level));
  const lowestOpen = own.level
    .min(acrossX.level)
    .min(acrossZ.level)
    .min(select(isDiagonalOpen, diagonal.level, own.level));
  const clear = greatest(
    four.map(({ floor, depth }, i) => mix(lowest, floor.add(depth.mul(BRINK_DEPTH)), pulls[i])),
  );
  const rounded = highestWet.add(lowestOpen.min(highestWet)).div(2).max(clear);
  const draped = mix(rounded.max(mix(own.level, own.floor, pulls[0])), rounded, shore);
  const top = mix(draped, levelOnSlope(four), onSlope).min(ceiling);
  const depths = four.map((basin, i) =>
    mix(basin.depth.min(basin.level.sub(own.floor)), basin.depth, shore.max(onSlope))
      .max(0)
      .mul(i === 0 ? 1 : pulls[i]),
  );
  const depth = greatest(depths);
  // The sea beyond the rim is drawn at the level of one basin, but without its current, foam and mud.
  const isInWorld = globe ? 1 : float(beyondRim(positionGeometry, size).lessThan(1));
  const weights = depths.map((each) => each.min(isInWorld));
  // The pool under a fall gives neither its current nor its foam to the lip.
  const shares = four.map(({ level }, i) => weights[i].mul(smoothstep(2.5, 1, top.sub(level)).add(0.01)));
  const totalShare = sum(shares).add(1e-6);
  const velocity = four
    .map(({ velocity }, i) =>
      globe && i > 0 ? turnedBack(velocity, int(corner.w).shiftRight(2 * i)) : velocity,
    )
    .map((each, i) => each.mul(shares[i]))
    .reduce((a, b) => a.add(b))
    .div(totalShare);
  const [foam, mud] = (['foam', 'mud'] as const).map((name) =>
    four
      .map((basin, i) => basin[name].mul(shares[i]))
      .reduce((a, b) => a.add(b))
      .div(totalShare),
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

  const isLip = kind.equal(Vertex.FallLip);
  const isCorner = kind.equal(Vertex.Corner).or(isLip);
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
  const below = select(isLip, lowest, own.level);
  const brinks = four.map(({ floor }, i) => floor.sub(below).mul(pulls[i]));
  const brink = greatest(brinks).clamp(0, top.sub(below).max(0));
  const lips = brinks.map((each) => smoothstep(0, brink.max(0.01).mul(0.6), each));
  // Of the rise across the corner, only what is water and not a step in the floor makes a bore.
  const step = greatest(four.map(({ floor }, i) => floor.sub(lowestOpen).mul(pulls[i]))).max(0);
  const piled = highestWet
    .sub(lowestOpen)
    .sub(step)
    .mul(globe?.thickness ?? 1)
    .div(stride);
  const open = four.map(({ level }, i) =>
    pulls[i]
      .oneMinus()
      .mul(reaches[i])
      .mul(smoothstep(0, 0.1, highestWet.sub(level))),
  );
  const bore = smoothstep(0.5, 1.8, piled)
    .mul(smoothstep(2.5, 1.2, step))
    .mul(onSlope.oneMinus());
  const wash = greatest(holds.map((hold) => hold.oneMinus()))
    .mul(smoothstep(1.2, 5, velocity.length()))
    .mul(smoothstep(0.15, 0.7, depth))
    .div(stride);
  const wetShare = sum(pulls).div(sum(pulls).add(sum(open)).max(1e-3));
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
    breaking: select(isCorner, bore.max(wash.mul(BANK_FOAM)), float(isRim.not())),
    inside: select(
      isCorner,
      smoothstep(0.1, 0.55, wetShare)
        .mul(mix(0.72, 1, pulls[0]))
        .mul(tapering(four).oneMinus())
        .max(onSlope)
        .max(shore),
      float(1),
    ),
    drop: brink.mul(onSlope.oneMinus()).div(stride).mul(float(isCorner)),
    lip: {
      depth: greatest(four.map(({ depth }, i) => depth.mul(lips[i]))),
      breadth: sum(lips.map((each, i) => each.mul(BREADTHS[i]))),
    },
    cut: corner.w.mod(2).mul(float(kind.equal(Vertex.Corner).or(isRim))),
    sunk: own.depth.mul(float(isRim)),
  };
}
