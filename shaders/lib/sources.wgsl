// Water that enters and leaves the world. The passes that use this file change `after` in place.
// Twin: packages/shared/src/water/sources.ts.

@group(0) @binding(6) var<storage, read_write> after: array<i32>;

fn roomIn(basin: i32) -> i32 { return min(ceilingOf(basin), world.size.y * ONE) - floorOf(basin); }

fn supplied(water: i32, rate: i32, room: i32) -> i32 { return max(0, min(water + rate, max(water, room))); }

fn markDirty(tile: i32) { after[world.firstTile + tile] = 1; }

// The tick that the water has reached.
fn clock() -> i32 { return after[world.capacity]; }

// What a rate gives in this tick. Twin: `amountAt` in packages/shared/src/water/rates.ts.
fn amountNow(rate: vec2i) -> i32 { return rate.x + i32(u32(clock() * rate.y) < u32(rate.y)); }
