// The water of a basin on the world's rim. Twin: packages/shared/src/water/step/sea.ts.

fn quarterSine(x: i32) -> i32 {
  let square = (x * x) >> 15;
  return (x * (51472 - ((square * (21024 - ((square * 2320) >> 15))) >> 15))) >> 15;
}

// The long division and the long product are each taken in two parts.
fn riseOf(height: i32, period: i32, phase: i32) -> i32 {
  let ticksInto = ((clock() & 0x7fffffff) % period + phase) % period;
  let angle = (((ticksInto << 9) / period) << 8) + (((ticksInto << 9) % period) << 8) / period;
  let sine = quarterSine(0x8000 - abs((angle & 0xffff) - 0x8000));
  let rise = ((height >> 8) * sine + (((height & 255) * sine) >> 8)) >> 8;
  return select(-rise, rise, angle < 0x10000);
}

fn waterAtLevel(basin: i32, level: i32) -> i32 {
  let depth = max(0, min(level, world.size.y * ONE) - floorOf(basin));
  let room = max(0, roomIn(basin));
  return min(depth, room) + max(0, depth - room) / PRESSURE;
}

fn tideRise() -> i32 { return riseOf(world.tideRange, world.tidePeriod, world.tidePhase); }

fn swellRise() -> i32 { return riseOf(world.swellHeight, world.swellPeriod, world.swellPhase); }

fn heldBySea(basin: i32, level: i32) -> i32 { return waterAtLevel(basin, level + tideRise() + swellRise()); }

fn openToSea(basin: i32, water: i32, level: i32) -> i32 {
  let tidal = level + tideRise();
  let gap = waterAtLevel(basin, tidal + 2 * swellRise()) - water;
  let speed = waveSpeed(max(water, tidal - floorOf(basin)));
  let lead = min(flowOf(abs(gap), speed) >> 1, MAX_LEAD);
  return water + sign(gap) * flowOf(abs(gap) + lead, speed);
}

fn waveSpeed(depth: i32) -> i32 {
  return max(1, fixedExp2(((fixedLog2(world.fluidity) + fixedLog2(clamp(depth, 1, world.deep))) >> 1) - 4 * OCTAVE));
}

fn flowOf(height: i32, speed: i32) -> i32 { return (height >> 12) * speed + (((height & 4095) * speed + 4095) >> 12); }

fn isWashed(basin: i32, level: i32) -> bool {
  let reach = (world.tideRange >> 1) + world.swellHeight;
  return world.tideRange + world.swellHeight > 0 && level + reach > floorOf(basin);
}
