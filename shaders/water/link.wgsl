// The arithmetic of one link. Twin: packages/shared/src/water/step/link.ts, which explains each term.
//
// A pass declares IS_OPEN, which is true if all its links join two sky basins with no more than four wet links.
// The terms for roofs are then left out.

@group(0) @binding(5) var<storage> rest: array<i32>;

// Where an array has only zeros to give, all threads read one word of it. That takes no bandwidth, and no branch.
fn restOf(column: i32) -> i32 { return rest[column & world.restMask]; }

fn isWet(a: End, b: End) -> bool {
  let sill = max(a.floor, b.floor);
  return max(a.head, b.head) - sill >= world.film && sill < min(min(a.ceiling, b.ceiling), WALL_FLOOR);
}

fn nextVelocity(velocity: i32, a: End, b: End, stencil: Stencil, column: i32) -> i32 {
  let sill = max(a.floor, b.floor);
  let gap = min(a.ceiling, b.ceiling) - sill;
  let flags = a.status | b.status;
  let isTight = (flags & IS_TIGHT) != 0;
  let isRamming = sign(velocity) * (b.head - a.head) > MAX_H_TO;
  let before = select(velocity, shiftTowardZero(velocity, 2), isTight && (isRamming || (flags & WAS_TIGHT) == 0));

  let difference = max(a.pushingHead, sill - world.fall) - max(b.pushingHead, sill - world.fall) + b.rest - a.rest;
  let push = i32((u32(world.fluidity) * quarterRoundedHeight(difference)) >> 6);
  let across = shiftTowardZero(stencil.left.inward - stencil.right.inward, 2);
  let meanDepth = (a.depth + b.depth) >> 1;
  let isOpening = !IS_OPEN && max(min(a.head, a.ceiling), min(b.head, b.ceiling)) - sill > gap;
  var carried = before + advection(before, stencil, meanDepth, isOpening);
  // A planet's Coriolis turns follow its rest levels.
  if world.isSpinning != 0 { carried += coriolis(before, across, rest[world.firstLink + column]); }
  let driven = applyInertia(carried) + select(push, -push, difference < 0);

  // What holds the water back depends on the end that it comes from.
  let isForward = driven > 0;
  let height = select(b.head, a.head, isForward) - sill;
  let threshold = max(world.threshold, select(0, TIGHT_THRESHOLD, isTight));
  let logDepth = fixedLog2(select(min(height, gap), height, IS_OPEN));
  var sticking = ((world.fluidity * threshold) >> 8) + 1;
  let logCling = world.cling - logDepth;
  if logCling >= straightLog2(sticking) - OCTAVE { sticking = max(sticking, fixedExp2(logCling)); }
  let waveSquared = world.fluidity * min(select(min(height, gap), height, IS_OPEN), world.deep);
  var speed = clamp(abs(driven) - sticking, 0, topSpeed(waveSquared, across));
  if world.inertia > 0 {
    let friction = frictionAt(logDepth, select(b.kind, a.kind, isForward));
    var drag = fixedExp2(friction + fixedLog2(hypot(before, across) | 1));
    if world.isStiff != 0 { speed = min(speed, terminalSpeed(abs(driven), friction)); }
    if !IS_OPEN { drag += entryDrag(abs(before), min(height, select(b.ceiling, a.ceiling, isForward) - sill), gap); }
    if !IS_OPEN && height > gap { drag += PIPE_DRAG; }
    speed = min(speed, fractionOf(abs(driven), mulDiv(WHOLE, WHOLE, WHOLE + drag)));
    let rise = sill - select(b.floor, a.floor, isForward);
    if rise > 0 && mayBeCritical(speed, waveSquared) {
      let approach = max(0, select(-stencil.ahead.velocity, stencil.back.velocity, isForward));
      speed = min(speed, oblique(criticalSpeed(height, approach, logDepth), select(0, across, 10 * rise > height)));
    }
  }
  let free = speed * select(-1, 1, isForward) * i32(height >= world.film);
  if IS_OPEN || height < world.film { return free; }

  let conductance = (min(min(max(a.head, b.head) - sill, gap), world.deep) * world.fluidity) >> 16;
  let limit = mulDiv(STABLE_CONDUCTANCE, 1, max(degreeOf(a), degreeOf(b)) * select(1, PRESSURE, isTight));
  if conductance <= limit { return free; }
  return relax(applyInertia(before), free, conductance, limit);
}

fn leadOf(rise: i32) -> i32 {
  let maxLead = select(0, MAX_LEAD, world.inertia >= DAMPED_INERTIA);
  return clamp(shiftTowardZero(rise, 1), -maxLead, maxLead);
}

fn coriolis(velocity: i32, across: i32, turn: i32) -> i32 {
  let shortened = shiftTowardZero(velocity, 8) * (turn & 0xffff);
  return -shiftTowardZero(shortened + shiftTowardZero(across, 8) * (turn >> 16), 8);
}

// The product fits a word only unsigned.
fn applyInertia(velocity: i32) -> i32 {
  if world.inertia == 256 { return velocity; }
  let speed = i32((u32(abs(velocity)) * u32(world.inertia)) >> 8);
  return select(speed, -speed, velocity < 0);
}

// `waveSquared` is Fluidity × depth, the square of the speed of a wave.
fn topSpeed(waveSquared: i32, across: i32) -> i32 {
  let together = COURANT_LIMIT - COURANT_PER_CONDUCTANCE * (waveSquared >> 16);
  return min(TOP_VELOCITY, together - min(abs(across), together >> 1));
}

fn frictionAt(logDepth: i32, kind: i32) -> i32 { return world.grounds[kind].x - logDepth - ((logDepth * 1365) >> 12); }

fn terminalSpeed(driven: i32, friction: i32) -> i32 {
  return fixedExp2((fixedLog2(driven | 1) + 19 * OCTAVE - friction) >> 1);
}

fn entryDrag(speed: i32, approachDepth: i32, gap: i32) -> i32 {
  if approachDepth <= gap { return 0; }
  return ((speed >> 5) * mulDiv(ENTRY_LOSS, approachDepth - gap, approachDepth)) >> 9;
}

// Whether a speed is near the least that the limit of critical flow can be. Most are not, and skip that work.
fn mayBeCritical(speed: i32, waveSquared: i32) -> bool {
  let coarse = (speed >> 9) + 1;
  return coarse * coarse > waveSquared >> 5;
}

fn criticalSpeed(height: i32, approach: i32, logDepth: i32) -> i32 {
  let velocityHead = ((((approach >> 9) * (approach >> 9)) >> 12) * world.perFluidity) >> 6;
  let logEnergy = fixedLog2(height + velocityHead);
  return fixedExp2(world.critical + logEnergy + (logEnergy >> 1) - logDepth);
}

fn oblique(speed: i32, across: i32) -> i32 { return speed - clamp(abs(across) - (speed >> 3), 0, speed >> 2); }

fn relax(start: i32, end: i32, conductance: i32, limit: i32) -> i32 {
  let lag = fractionOf(abs(start - end), mulDiv(WHOLE, conductance - limit, conductance));
  return end + select(-lag, lag, start > end);
}
