// How `step-open.wgsl` finds its columns. A workgroup takes a tile, and a thread a strip of it along z.
//
// A column's number is the sum of a part for x and a part for z. The world's opposite edges count as joined, so
// beyond a wall are the links of the opposite wall, which are as still as those that are missing. Beyond a seam are
// the wrong columns, and a later pass replaces what came of them.

const STRIP = 4;

// Brings a coordinate that is just outside the world back in from the other side. As unsigned numbers, negative
// coordinates are huge, so the least of the three is the one inside.
fn wrapped(at: i32, length: i32) -> i32 { return i32(min(u32(at), min(u32(at + length), u32(at - length)))); }

fn partForX(x: i32) -> i32 {
  let at = wrapped(x, world.tilesX * TILE);
  return at + (at >> 5) * (TILE_COLUMNS - TILE);
}

fn partForZ(z: i32) -> i32 {
  let at = wrapped(z, (world.size.z + 31) & ~31);
  return at * TILE + (at >> 5) * ((world.tilesX - 1) * TILE_COLUMNS);
}

fn wrappedColumn(at: vec2i) -> i32 { return partForX(at.x) + partForZ(at.y); }
