// The arithmetic of one link. Twin: packages/shared/src/water/step/link.ts, which explains each term.

// A link's new flow, and the water that crosses it from a to b.
struct Transfer { flow: i32, volume: i32 }

fn transfer(flowBefore: i32, a: End, b: End) -> Transfer {
  let sill = max(a.floor, b.floor);
  let ha = heightOver(a.head, sill);
  let hb = heightOver(b.head, sill);
  if max(ha, hb) < FILM { return Transfer(0, 0); }

  // Most basins are not tight, and have no more than four links. Each vector holds a's value and then b's.
  let amounts = vec2(available(ha, a.water), available(hb, b.water));
  var caps = amounts >> vec2(2);
  var limit = STABLE_CONDUCTANCE / 4;
  var carried = flowBefore;
  if max(a.status, b.status) > 4 {
    let degrees = vec2(degreeOf(a.status), degreeOf(b.status));
    let flags = a.status | b.status;
    let becomesTight = (flags & (IS_TIGHT | WAS_TIGHT)) == IS_TIGHT;
    caps = amounts / degrees;
    limit = STABLE_CONDUCTANCE / (max(degrees.x, degrees.y) * select(1, PRESSURE, (flags & IS_TIGHT) != 0));
    carried = select(carried, shiftTowardZero(carried, 2), becomesTight);
  }

  // Only the end with the higher floor can be over a drop.
  let gap = min(a.ceiling, b.ceiling) - sill;
  if a.floor != b.floor {
    let dropsToB = a.floor > b.floor;
    let over = min(select(hb, ha, dropsToB), CAP_HEIGHT);
    caps = select(caps, min(caps, vec2(criticalFlow(over, min(over, gap)))), vec2(dropsToB, !dropsToB));
  }

  // The push and the direct flow are magnitudes here, and take their sign from the height.
  let height = ha - hb + b.rest - a.rest;
  let sign = (height >> 31) | 1;
  let quarterHTo = quarterRoundedHeight(height);
  let c = conductance(min(max(ha, hb), gap), limit);
  let push = pushOf(c, quarterHTo);
  let flow = applyFriction(applyInertia(carried) + sign * push, c);
  let vTo = flow + sign * directFlow(push, quarterHTo);

  let maxFlow = 256 * caps.x;
  let minFlow = -256 * caps.y;
  return Transfer(clamp(flow, minFlow, maxFlow), shiftTowardZero(clamp(vTo, minFlow, maxFlow), 8));
}

fn heightOver(head: i32, sill: i32) -> i32 { return max(0, head - sill); }

fn conductance(depth: i32, limit: i32) -> i32 { return min((min(depth, DEEP) * world.fluidity) >> 16, limit); }

// c × |h_to| / 256. The product fits a word only unsigned, and with a quarter of |h_to|.
fn pushOf(c: i32, quarterHTo: u32) -> i32 { return i32((u32(c) * quarterHTo) >> 6); }

// flow × inertia / 256, in two parts as the product is too long for a word.
fn applyInertia(flow: i32) -> i32 {
  return (flow >> 8) * world.inertia + (((flow & 255) * world.inertia + ((flow >> 31) & 255)) >> 8);
}

fn applyFriction(flow: i32, c: i32) -> i32 {
  let friction = ((c * world.threshold) >> 8) + 1;
  return flow - clamp(flow, -friction, friction);
}

fn directFlow(push: i32, quarterHTo: u32) -> i32 {
  return select(0, push >> 2, i32(quarterHTo) > (world.threshold >> 2));
}

fn available(height: i32, water: i32) -> i32 {
  let amount = min(min(height, CAP_HEIGHT), water);
  return select(amount, 0, amount < FILM);
}

fn criticalFlow(height: i32, depth: i32) -> i32 {
  let isShallow = height < ONE;
  let root = isqrt(select(height, height << 8, isShallow));
  return (root * select(depth >> 8, depth, isShallow)) >> select(4u, 16u, isShallow);
}

// The square root, rounded down, and exact up to 2²⁴. A GPU's own may be off in its last bits, so it is only a guess.
fn isqrt(value: i32) -> i32 {
  let guess = i32(sqrt(f32(value)) + 0.5);
  return guess - i32(guess * guess > value);
}
