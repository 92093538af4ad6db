// The arithmetic of a basin and of a link. Twins: water/height-byte.ts and water/link.ts, which explain it.

// The traits of a basin, from pass 1: its wet links, and these.
const IS_TIGHT = 1 << 16;
const WAS_TIGHT = 1 << 17;
const TIMERS_RAN = 1 << 18;  // of a sky basin, for those under it

// A basin, as a link sees it.
struct End { floor: i32, ceiling: i32, water: i32, head: i32, rest: i32, traits: i32 }

// A link's new flow, and the water that crosses it from a to b.
struct Transfer { flow: i32, volume: i32 }

fn endOf(basin: i32, rest: i32, traits: i32) -> End {
  let floor = floorOf(basin);
  let ceiling = ceilingOf(basin);
  let water = state[basin];
  let head = floor + water + (PRESSURE - 1) * max(0, water - (ceiling - floor));
  return End(floor, ceiling, water, head, rest, traits);
}

// A quarter of |h_to|: the height as its byte would give it back. A float's exponent tells its leading bit.
fn quarterHeightTo(height: i32) -> u32 {
  let magnitude = min(u32(abs(height)), 15 * ONE);
  let shift = max(132, bitcast<u32>(f32(magnitude)) >> 23) - 131;
  return (((magnitude >> shift) + 1) >> 1) << (shift - 1);
}

// flow × inertia / 256, in two parts as the product is too long for a word.
fn keep(flow: i32) -> i32 {
  return (flow >> 8) * world.inertia + (((flow & 255) * world.inertia + ((flow >> 31) & 255)) >> 8);
}

// Exact up to 2²⁴. A GPU's own square root may be off in its last bits, so it only guesses.
fn isqrt(value: i32) -> i32 {
  let guess = i32(sqrt(f32(value)) + 0.5);
  return guess - i32(guess * guess > value);
}

fn criticalFlow(height: i32, depth: i32) -> i32 {
  let shallow = height < ONE;
  let root = isqrt(select(height, height << 8, shallow));
  return (root * select(depth >> 8, depth, shallow)) >> select(4u, 16u, shallow);
}

// The water that may leave a basin, before it is shared among its links.
fn available(height: i32, water: i32) -> i32 {
  let amount = min(min(height, CAP_HEIGHT), water);
  return select(amount, 0, amount < FILM);
}

fn degreeOf(end: End) -> i32 { return max(4, end.traits & (IS_TIGHT - 1)); }

fn transfer(flowBefore: i32, a: End, b: End) -> Transfer {
  let sill = max(a.floor, b.floor);
  let ha = max(0, a.head - sill);
  let hb = max(0, b.head - sill);
  if max(ha, hb) < FILM { return Transfer(0, 0); }

  // Most basins are not tight, and have no more than four links.
  let spare = vec2(available(ha, a.water), available(hb, b.water));
  var caps = spare >> vec2(2);
  var limit = STABLE_CONDUCTANCE / 4;
  var flow = flowBefore;
  if max(a.traits, b.traits) > 4 {
    let flags = a.traits | b.traits;
    caps = spare / vec2(degreeOf(a), degreeOf(b));
    limit = STABLE_CONDUCTANCE / (max(degreeOf(a), degreeOf(b)) * select(1, PRESSURE, (flags & IS_TIGHT) != 0));
    flow = select(flow, shrink(flow, 2), (flags & (IS_TIGHT | WAS_TIGHT)) == IS_TIGHT);
  }

  // Only the end with the higher floor can be over a drop.
  let gap = min(a.ceiling, b.ceiling) - sill;
  if a.floor != b.floor {
    let dropsToB = a.floor > b.floor;
    let over = min(select(hb, ha, dropsToB), CAP_HEIGHT);
    caps = select(caps, min(caps, vec2(criticalFlow(over, min(over, gap)))), vec2(dropsToB, !dropsToB));
  }

  let c = min((min(min(max(ha, hb), gap), DEEP) * world.fluidity) >> 16, limit);
  let height = ha - hb + b.rest - a.rest;
  let sign = (height >> 31) | 1;
  let quarter = quarterHeightTo(height);
  let push = i32((u32(c) * quarter) >> 6);
  let direct = select(0, push >> 2, i32(quarter) > (world.threshold >> 2));
  let friction = ((c * world.threshold) >> 8) + 1;
  flow = keep(flow) + sign * push;
  flow -= clamp(flow, -friction, friction);

  let least = -256 * caps.y;
  let most = 256 * caps.x;
  return Transfer(clamp(flow, least, most), shrink(clamp(flow + sign * direct, least, most), 8));
}
