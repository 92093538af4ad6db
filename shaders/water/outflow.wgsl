// What leaves a basin, for both kernels of pass 2. Twin: packages/shared/src/water/step/transfer.ts.

fn ditherAt(tick: i32) -> u32 { return u32((tick * 40503) & 0xffff) >> 4; }

fn volumeOf(speed: i32, height: i32, dither: u32) -> i32 {
  return i32((longProduct(speed, select(min(height, world.deep), 0, height < world.film)) + dither) >> 12);
}

// What each sky link would carry out of a column, if its water were enough.
fn outflowsOf(column: i32, sides: Sides, dither: u32) -> vec4i {
  let floor = floorOf(column);
  let head = floor + bounded(state[column]);
  var outflows: vec4i;
  for (var direction = 0; direction < 4; direction++) {
    let speed = max(0, outward(state[sides.links[direction]], direction));
    outflows[direction] = volumeOf(speed, head - max(floor, floorOf(sides.columns[direction])), dither);
  }
  return outflows;
}

// The share, in 1/4096, that keeps a basin's outflow within its water.
fn shareWithin(water: i32, total: i32) -> i32 {
  if total <= water { return 4096; }
  return mulDiv(water, 4096, total);
}

fn shareOf(volume: i32, share: i32) -> i32 { return i32((u32(volume) * u32(share)) >> 12); }
