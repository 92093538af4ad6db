// The arithmetic of one basin. Twin: packages/shared/src/water/step/basin.ts.

// A basin as a link sees it. `status` holds its wet links and whether it is and was tight.
struct End { floor: i32, ceiling: i32, water: i32, head: i32, rest: i32, status: i32 }

fn headOf(floor: i32, ceiling: i32, water: i32) -> i32 {
  return floor + water + (PRESSURE - 1) * max(0, water - (ceiling - floor));
}

fn headAt(basin: i32) -> i32 { return headOf(floorOf(basin), ceilingOf(basin), state[basin]); }

fn nextTight(tight: i32, head: i32, ceiling: i32) -> i32 {
  let isNearCeiling = head > ceiling - select(ONE / 4, ONE, tight > 0);
  return select(max(0, tight - 1), TIGHT_TICKS, isNearCeiling);
}

fn degreeOf(status: i32) -> i32 { return max(4, status & (IS_TIGHT - 1)); }

fn endOf(basin: i32, rest: i32, status: i32) -> End {
  let floor = floorOf(basin);
  let ceiling = ceilingOf(basin);
  let water = state[basin];
  return End(floor, ceiling, water, headOf(floor, ceiling, water), rest, status);
}
