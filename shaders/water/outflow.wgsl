// What leaves a basin, for both kernels of pass 2. Twin: packages/shared/src/water/step/transfer.ts.

fn ditherAt(tick: i32) -> u32 { return u32((tick * 40503) & 0xffff) >> 4; }

fn volumeOf(speed: i32, height: i32, dither: u32) -> i32 {
  return i32((longProduct(speed, select(min(height, world.deep), 0, height < world.film)) + dither) >> 12);
}

// The share, in 1/4096, that keeps a basin's outflow within its water.
fn shareWithin(water: i32, total: i32) -> i32 {
  if total <= water { return 4096; }
  return mulDiv(water, 4096, total);
}

fn shareOf(volume: i32, share: i32) -> i32 { return i32((u32(volume) * u32(share)) >> 12); }
