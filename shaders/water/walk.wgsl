// A walk down the basins of a listed column. It leaves out a sky basin that is not joined.
//
// Basins and links both run from the sky down, so one walk down each side meets the links of each basin in turn.

// The first basin, or NONE, and the first link on each side.
struct Walk { basin: i32, sides: Sides, cursors: vec4i }

fn basinBelow(basin: i32) -> i32 { return select(next[basin], NONE, next[basin] == END); }

fn startWalk(column: i32, status: i32) -> Walk {
  let sides = sidesOf(column);
  if (status & IS_JOINED) != 0 { return Walk(column, sides, select(sides.links, vec4(END), sides.isWall)); }
  return Walk(basinBelow(column), sides, firstRoofedLinks(sides));
}

// Whether the link at a cursor still belongs to a basin.
fn isLinkOf(basin: i32, link: i32, direction: i32) -> bool {
  return link != END && (isSkyLink(link) || nearBasin(link, direction) == basin);
}

fn basinBeyond(sides: Sides, link: i32, direction: i32) -> i32 {
  return select(farBasin(link, direction), sides.columns[direction], isSkyLink(link));
}
