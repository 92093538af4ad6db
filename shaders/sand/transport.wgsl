// The arithmetic of one basin, with a component for each of its sides.
// Twin: packages/shared/src/sand/step/transport.ts, which explains each term.

// At a wall, all of it is 0.
struct SandSides { drops: vec4i, outflows: vec4i, waters: vec4i, rooms: vec4i, currents: vec4i }

fn mulDivEach(a: vec4i, b: i32, c: i32) -> vec4i {
  return vec4(mulDiv(a.x, b, c), mulDiv(a.y, b, c), mulDiv(a.z, b, c), mulDiv(a.w, b, c));
}

fn slumped(drops: vec4i, steepest: i32) -> vec4i {
  let down = max(drops, vec4(0));
  let steeper = max(down.xy, down.zw);
  let parts = (steeper + min(abs(drops.xy - drops.zw) >> vec2(1), steeper)) >> vec2(1);
  let slope = max(hypot(parts.x, parts.y), max(steeper.x, steeper.y));
  if slope <= steepest { return vec4(0); }
  return mulDivEach(down, ((slope - steepest) >> 2) + LEAST_SLUMP, slope);
}

fn loadOf(speed: i32, depth: i32, critical: i32) -> i32 {
  let stress = clamp((((speed >> 1) * (speed >> 1)) >> 10) - critical, 0, MAX_STRESS);
  let usual = min(min((stress * LOAD_PER_STRESS) >> 8, depth >> 1), MAX_LOAD);
  return min((usual * world.carrying) >> 8, MAX_LOAD);
}

fn fluxOf(speed: i32, depth: i32, critical: i32) -> i32 {
  return min((loadOf(speed, depth, critical) * speed) / (ONE / SAND_TICKS), MAX_BED_LOAD);
}

fn bankLoss(sides: SandSides, critical: i32) -> vec4i {
  var fluxes: vec4i;
  for (var i = 0; i < 4; i++) { fluxes[i] = fluxOf(sides.currents[i], sides.waters[i], critical); }
  return (fluxes * clamp(sides.drops, vec4(0), vec4(ONE))) >> vec4(17);
}

fn bedLoad(sides: SandSides, depth: i32, critical: i32) -> vec4i {
  let parts = max(sides.outflows.xy, sides.outflows.zw);
  let speed = hypot(parts.x, parts.y);
  let flux = fluxOf(speed, depth, critical);
  if flux == 0 { return vec4(0); }
  let drift = clamp(sides.drops, vec4(0), vec4(ONE)) - 2 * max(vec4(0), -sides.drops - EASY_CLIMB);
  return (flux * max(vec4(0), mulDivEach(sides.outflows, 4096, speed) + (drift >> vec4(4)))) >> vec4(12);
}

fn sandLeaving(word: i32, depth: i32, sides: SandSides) -> vec4i {
  let strength = world.strengths[bindingOf(word)];
  let isWet = depth > SOAKING_DEPTH || any((sides.drops > vec4(0)) & (sides.waters > vec4(SOAKING_DEPTH)));
  let slumping = slumped(sides.drops, select(strength.x, strength.y, isWet));
  var amounts = max(slumping, bedLoad(sides, depth, strength.z));
  if any(sides.currents != vec4(0)) { amounts = max(amounts, bankLoss(sides, strength.z)); }
  amounts = min(amounts, sides.rooms >> vec4(ROOM_SHIFT));
  let total = dot(amounts, vec4(1));
  if total <= sandDepthOf(word) { return amounts; }
  return mulDivEach(amounts, sandDepthOf(word), total);
}
