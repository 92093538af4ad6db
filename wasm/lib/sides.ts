// The four sides of one basin, with a lane for each direction. A side that has no link holds NONE.
import { columnCount, next, shape } from '../state';
import { beside, isInside, NONE, TILE } from './grid';
import { add, negatedWhere, splat } from './lanes';
import { gather } from './memory';
import { END, skyLinkToward } from './slots';

export function columnsAround(column: i32): v128 {
  if (isInside(column)) return add(splat(column), i32x4(1, TILE, -1, -TILE));
  return i32x4(beside(column, 0), beside(column, 1), beside(column, 2), beside(column, 3));
}

export function skyLinksOf(column: i32): v128 {
  if (isInside(column)) {
    const firsts = add(splat(columnCount), v128.and(splat(columnCount), i32x4(0, -1, 0, -1)));
    return add(add(splat(column), firsts), i32x4(0, 0, -1, -TILE));
  }
  return i32x4(
    skyLinkToward(column, 0),
    skyLinkToward(column, 1),
    skyLinkToward(column, 2),
    skyLinkToward(column, 3),
  );
}

/** Counts a word of each side's link outward. */
export function outward(values: v128): v128 {
  return negatedWhere(i32x4(0, 0, -1, -1), values);
}

/** The basins beyond some roofed links. Where there is no link, it gives basin 0. */
export function farBasinsOf(links: v128): v128 {
  return v128.andnot(gather(shape, add(links, i32x4(1, 1, 0, 0))), i32x4.eq(links, splat(NONE)));
}

/** Keeps those of some roofed links, or ends of chains, that are a basin's own. */
export function ownLinks(links: v128, basin: i32): v128 {
  const isOwn = i32x4.eq(gather(shape, add(links, i32x4(0, 0, 1, 1))), splat(basin));
  return v128.or(links, v128.or(v128.not(isOwn), i32x4.eq(links, splat(END))));
}

/** The next link of a basin on each side. Basins and links both run from the sky down, so it is the next in the chain. */
export function linksBelow(links: v128, basin: i32): v128 {
  return ownLinks(gather(next, links), basin);
}
