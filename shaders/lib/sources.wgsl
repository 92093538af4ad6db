// Water that enters and leaves the world. These passes change the state in place. Twin: water/sources.ts.

@group(0) @binding(6) var<storage, read_write> after: array<i32>;

fn supplied(basin: i32, rate: i32) -> i32 {
  let room = min(ceilingOf(basin), world.size.y * ONE) - floorOf(basin);
  return max(0, min(after[basin] + rate, max(after[basin], room)));
}
