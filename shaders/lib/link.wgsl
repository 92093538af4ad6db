// The arithmetic of a basin and of a link. Twins: water/height-byte.ts and water/link.ts, which explain it.

const SIGN = 0x80;

fn encodeHeight(height: i32) -> i32 {
  let magnitude = abs(height);
  let shift = max(2, 28 - countLeadingZeros(magnitude));
  let code = min(127, (shift - 2) * 8 + ((magnitude + (1 << u32(shift - 1))) >> u32(shift)));
  return select(code, code | SIGN, height < 0 && code > 0);
}

// factor × h_to / 256
fn scaleHeight(byte: i32, factor: i32) -> i32 {
  let exponent = (byte >> 3) & 15;
  let mantissa = (byte & 7) + select(8, 0, exponent == 0);
  let magnitude = (factor * mantissa * 256) >> u32(15 - max(exponent, 1));
  return select(magnitude, -magnitude, (byte & SIGN) != 0);
}

fn headOf(basin: i32) -> i32 {
  let water = state[basin];
  return floorOf(basin) + water + (PRESSURE - 1) * max(0, water - (ceilingOf(basin) - floorOf(basin)));
}

fn sillOf(a: i32, b: i32) -> i32 { return max(floorOf(a), floorOf(b)); }

fn nextTight(tight: i32, head: i32, ceiling: i32) -> i32 {
  return select(max(0, tight - 1), TIGHT_TICKS, head > ceiling - select(ONE / 4, ONE, tight > 0));
}

fn conductance(depth: i32, degree: i32, tight: bool) -> i32 {
  let limit = STABLE_CONDUCTANCE / (degree * select(1, PRESSURE, tight));
  return min((min(depth, DEEP) * world.fluidity) >> 16, limit);
}

fn accelerate(flow: i32, c: i32, hTo: i32) -> i32 {
  let coarse = flow / 256;
  let pushed = coarse * world.inertia + (flow - coarse * 256) * world.inertia / 256 + scaleHeight(hTo, c);
  let friction = ((c * world.threshold) >> 8) + 1;
  return sign(pushed) * max(0, abs(pushed) - friction);
}

fn directFlow(c: i32, hTo: i32) -> i32 {
  return select(0, scaleHeight(hTo, c) / 4, abs(scaleHeight(hTo, 256)) > world.threshold);
}

// Exact up to 2²⁴. A GPU's own square root may be off in its last bits, so it only guesses.
fn isqrt(value: i32) -> i32 {
  let guess = i32(sqrt(f32(value)) + 0.5);
  return guess - i32(guess * guess > value);
}

fn criticalFlow(height: i32, depth: i32) -> i32 {
  if height < ONE { return (isqrt(height << 8) * depth) >> 16; }
  return (isqrt(height) * (depth >> 8)) >> 4;
}

fn outflowCap(height: i32, water: i32, degree: i32, gap: i32, drops: bool) -> i32 {
  let over = min(height, CAP_HEIGHT);
  let available = min(over, water);
  let share = select(available / degree, 0, available < FILM);
  return select(share, min(share, criticalFlow(over, min(over, gap))), drops);
}
