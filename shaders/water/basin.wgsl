// The arithmetic of one basin. Twin: packages/shared/src/water/step/basin.ts.

// A basin as a link sees it. `depth` is its water, but no more than a link can carry. `pushingHead` is its head, looked
// ahead. `status` holds its wet links and whether it is and was tight.
struct End { floor: i32, ceiling: i32, kind: i32, depth: i32, head: i32, pushingHead: i32, rest: i32, status: i32 }

fn bounded(water: i32) -> i32 { return i32(min(u32(water), MAX_WATER)); }

fn headOf(basin: i32, water: i32) -> i32 {
  let surface = floorOf(basin) + bounded(water);
  return surface + (PRESSURE - 1) * clamp(surface - ceilingOf(basin), 0, MAX_EXCESS);
}

fn nextTight(tight: i32, head: i32, ceiling: i32) -> i32 {
  let isNearCeiling = head > ceiling - select(ONE / 4, ONE, tight > 0);
  return select(max(0, tight - 1), TIGHT_TICKS, isNearCeiling);
}

fn degreeOf(end: End) -> i32 { return max(4, end.status & (IS_TIGHT - 1)); }
