// The shape of a world's basins and links, and their chains. Twin: packages/shared/src/water/slots.ts.

@group(0) @binding(1) var<storage> shape: array<i32>;
@group(0) @binding(2) var<storage> next: array<i32>;

fn floorOf(basin: i32) -> i32 { return i32(u32(shape[basin]) >> 7) & ~15; }
fn ceilingOf(basin: i32) -> i32 {
  let ceiling = shape[basin] & 0xff;
  return select(ceiling, SKY, ceiling == 0) << 16;
}
fn kindOf(basin: i32) -> i32 { return (shape[basin] >> 8) & 7; }

// The slot that holds a roofed basin's timer.
fn timerOf(basin: i32) -> i32 { return basin + 1; }

fn skyLink(column: i32, axis: i32) -> i32 { return world.firstLink * (1 + axis) + column; }
fn isSkyLink(slot: i32) -> bool { return slot >= world.firstLink && slot < world.firstTile; }

// The two basins of a roofed link, as seen from the column that has the link in this direction.
fn nearBasin(link: i32, direction: i32) -> i32 { return shape[link + (direction >> 1)]; }
fn farBasin(link: i32, direction: i32) -> i32 { return shape[link + 1 - (direction >> 1)]; }

// Whether a tile has any roofed basin or roofed link. Most have none, and read no chains.
fn hasRoofs(tile: i32) -> bool { return shape[world.firstTile + tile] != 0; }
