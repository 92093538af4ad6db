// The shape of a world's basins, and how its columns are numbered. Twins: water/slots.ts and world/grid.ts.

struct World {
  size: vec3i,
  tilesX: i32,
  firstLink: i32,  // also the number of columns
  firstTile: i32,
  firstPair: i32,
  maySleep: i32,
  fluidity: i32,
  threshold: i32,
  inertia: i32,
  rain: i32,
  evaporation: i32,
  restMask: i32,  // 0 while every rest level is, and otherwise −1
}

@group(0) @binding(0) var<uniform> world: World;
@group(0) @binding(1) var<storage> shape: array<i32>;

// A pass over columns runs one row of workgroups for each tile.
fn columnOf(id: vec3u) -> i32 { return i32(id.y) * TILE_COLUMNS + i32(id.x); }
fn tileOf(column: i32) -> i32 { return column >> 10; }

// A pass over tiles runs one workgroup for each. Its last row may be short.
fn tileFor(group: vec3u) -> i32 {
  let tile = i32(group.y * (ROW / WORKGROUP) + group.x);
  return select(NONE, tile, tile * TILE_COLUMNS < world.firstLink);
}

fn columnAt(cell: vec2i) -> i32 {
  return ((cell.y >> 5) * world.tilesX + (cell.x >> 5)) * TILE_COLUMNS + (cell.y & 31) * TILE + (cell.x & 31);
}

fn cellOf(column: i32) -> vec2i {
  let tile = tileOf(column);
  return vec2(tile % world.tilesX, tile / world.tilesX) * TILE + (vec2(column, column >> 5) & vec2(31));
}

fn floorOf(basin: i32) -> i32 { return shape[basin] << 16; }
fn ceilingOf(basin: i32) -> i32 { return shape[basin] & -ONE; }
fn skyLink(column: i32, axis: i32) -> i32 { return world.firstLink * (1 + axis) + column; }

// Whether a tile has any basin or link below the sky ones. Most have none, and read no chains.
fn hasRoofs(tile: i32) -> bool { return shape[world.firstTile + tile] != 0; }

// value / 2^bits, toward zero. WGSL's own division guards against a zero, and is slow.
fn shrink(value: i32, bits: u32) -> i32 { return (value + i32(u32(value >> 31) >> (32 - bits))) >> bits; }
