// How columns are numbered, and which touch. Twin: packages/shared/src/world/grid.ts.

// Three tables with an entry for each tile, and a word in it for each direction: the edges, the corners and the seams.
@group(0) @binding(4) var<storage> edges: array<vec4i>;

struct Side {
  column: i32,  // the neighbour, or NONE
  owner: i32,   // whichever of the two columns owns the side
  axis: i32,    // the side's axis, as its owner sees it
}

fn tileOf(column: i32) -> i32 { return column >> 10; }

fn columnAt(cell: vec2i) -> i32 {
  return ((cell.y >> 5) * world.tilesX + (cell.x >> 5)) * TILE_COLUMNS + (cell.y & 31) * TILE + (cell.x & 31);
}

// A GPU is slow to divide integers. Floats give the row exactly, as half a tile is far more than their error.
fn cellOf(column: i32) -> vec2i {
  let tile = tileOf(column);
  let row = i32((f32(tile) + 0.5) / f32(world.tilesX));
  return vec2(tile - row * world.tilesX, row) * TILE + (vec2(column, column >> 5) & vec2(31));
}

fn cornersOf(tile: i32) -> vec4i { return edges[tileOf(world.firstLink) + tile]; }
fn seamsOf(tile: i32) -> vec4i { return edges[2 * tileOf(world.firstLink) + tile]; }

// Beyond a wall, these give the tile itself.
fn tilesBeside(tile: i32) -> vec4i { return select(edges[tile] >> vec4(1), vec4(tile), edges[tile] == vec4(NONE)); }
fn tilesAtCorners(tile: i32) -> vec4i { return select(cornersOf(tile), vec4(tile), cornersOf(tile) == vec4(NONE)); }

fn isPlanet() -> bool { return edges[0].z != NONE; }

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

// The direction that carries straight on from the next column. A turned edge swaps the axes.
fn directionBeyond(column: i32, direction: i32) -> i32 {
  let isOnEdge = ((column >> u32((direction & 1) * 5)) & 31) == select(0, 31, direction < 2);
  return direction ^ (edges[tileOf(column)][direction] & i32(isOnEdge));
}
