// What is next to what. Twin: world/grid.ts.

@group(0) @binding(4) var<storage> edges: array<vec4i>;

struct Side {
  column: i32,  // the neighbour, or NONE
  owner: i32,   // of the two columns
  axis: i32,    // as the owner sees it
}

fn isRound() -> bool { return edges[0].z != NONE; }

fn sideOf(column: i32, direction: i32) -> Side {
  let axis = direction & 1;
  let outward = direction < 2;
  let across = (column >> u32(axis * 5)) & 31;
  var other = column + select(-1, 1, outward) * select(1, TILE, axis == 1);
  var turned = 0;
  if across == select(0, 31, outward) {
    let edge = edges[tileOf(column)][direction];
    if edge == NONE { return Side(NONE, NONE, 0); }
    turned = edge & 1;
    let along = ((column >> u32(5 - axis * 5)) & 31) ^ (turned * 31);
    let entry = 31 - across;
    other = (edge >> 1) * TILE_COLUMNS + select(along * TILE + entry, entry * TILE + along, axis != turned);
  }
  return Side(other, select(other, column, outward), select(axis ^ turned, axis, outward));
}

// A tile that did not change, beside tiles that did not, would only repeat its last step.
fn isAwake(tile: i32) -> bool {
  let beside = select(edges[tile] >> vec4(1), vec4(tile), edges[tile] == vec4(NONE)) + world.firstTile;
  let stirred = state[world.firstTile + tile] | state[beside.x] | state[beside.y] | state[beside.z] | state[beside.w];
  return stirred != 0 || world.maySleep == 0;
}
