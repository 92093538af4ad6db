// The four sides of a column at once.

// At a wall, the neighbour is the column itself, and the link is one that lies along a wall and so is always still.
struct Sides { columns: vec4i, links: vec4i, isWall: vec4<bool> }

fn sidesOf(column: i32) -> Sides {
  var sides: Sides;
  for (var direction = 0; direction < 4; direction++) {
    let side = sideOf(column, direction);
    let isWall = side.column == NONE;
    let wallLink = select(world.firstTile - 1, skyLink(column, direction & 1), direction < 2);
    sides.columns[direction] = select(side.column, column, isWall);
    sides.links[direction] = select(skyLink(side.owner, side.axis), wallLink, isWall);
    sides.isWall[direction] = isWall;
  }
  return sides;
}

fn firstRoofedLinks(sides: Sides) -> vec4i {
  return vec4(next[sides.links.x], next[sides.links.y], next[sides.links.z], next[sides.links.w]);
}

// A link's V_to or velocity, counted out of the column that has the link in this direction.
fn outward(value: i32, direction: i32) -> i32 { return select(-value, value, direction < 2); }
