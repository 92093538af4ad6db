// Dye and floats, which the current carries. A thread takes a tracer through some ticks of the water.
// Twin: packages/shared/src/particles/tracers.ts.

@group(0) @binding(7) var<uniform> ticks: i32;

// The tracer of this thread, unpacked. `place` is within its column, and `rest` is what is left of this tick's move.
struct Tracer {
  life: i32, isFloat: bool, isDebris: bool, column: i32, basin: i32, place: vec2i, y: i32, velocity: vec3i, rest: vec2i
}
var<private> tracer: Tracer;

// The basin that holds a height or, if that is in a voxel, the first one over it.
fn basinOver(column: i32, y: i32) -> i32 {
  var basin = column;
  while next[basin] != END && y < ceilingOf(next[basin]) { basin = next[basin]; }
  return basin;
}

// A basin's current in a direction, at a place between its two sides.
fn betweenSides(column: i32, basin: i32, direction: i32, along: i32) -> i32 {
  let behind = -outflowOf(column, basin, direction ^ 2);
  let ahead = outflowOf(column, basin, direction);
  return behind + (((ahead - behind) * (along >> 8)) >> 8);
}

// The current along an axis, interpolated between this column and the nearer one beside it, if that is water.
fn currentAlong(axis: i32, along: i32, across: i32) -> i32 {
  let own = betweenSides(tracer.column, tracer.basin, axis, along);
  let side = select(1, 3, across < ONE / 2) - axis;
  let column = sideOf(tracer.column, side).column;
  if column == NONE { return own; }
  let basin = basinOver(column, tracer.y);
  if floorOf(basin) > tracer.y || state[basin] < DYE_DRAUGHT { return own; }
  let beside = betweenSides(column, basin, (axis + directionBeyond(tracer.column, side) - side) & 3, along);
  return own + (((beside - own) * (abs(across - ONE / 2) >> 8)) >> 8);
}

// The basin that the tracer enters across a side, or NONE. Dye also dives through an opening that water leaves by.
fn basinToward(direction: i32) -> i32 {
  let side = sideOf(tracer.column, direction);
  if side.column == NONE { return NONE; }
  let ahead = basinOver(side.column, tracer.y);
  let top = min(tracer.y + AIRBORNE, ceilingOf(tracer.basin) - 1);
  if floorOf(ahead) <= select(top, tracer.y, state[ahead] < DYE_DRAUGHT) { return ahead; }
  if tracer.isFloat { return NONE; }
  for (var link = next[skyLink(side.owner, side.axis)]; link != END; link = next[link]) {
    let leaves = select(-state[link], state[link], direction < 2) > 0;
    if leaves && nearBasin(link, direction) == tracer.basin { return farBasin(link, direction); }
  }
  return NONE;
}

fn advance(axis: i32) {
  let along = vec2(axis == 0, axis == 1);
  let to = tracer.place[axis] + tracer.rest[axis];
  tracer.rest = select(tracer.rest, vec2(0), along);
  let direction = select(axis, axis + 2, to < 0);
  let staysInside = (to >> 16) == 0;
  var basin = tracer.basin;
  if !staysInside { basin = basinToward(direction); }
  if basin == NONE { return; }
  tracer.place = select(tracer.place, vec2(to & (ONE - 1)), along);
  if staysInside { return; }

  for (var turns = (directionBeyond(tracer.column, direction) - direction) & 3; turns > 0; turns--) {
    tracer.place = vec2(ONE - 1 - tracer.place.y, tracer.place.x);
    tracer.velocity = vec3(-tracer.velocity.z, tracer.velocity.y, tracer.velocity.x);
    tracer.rest = vec2(-tracer.rest.y, tracer.rest.x);
  }
  tracer.column = sideOf(tracer.column, direction).column;
  tracer.basin = basin;
  tracer.y = clamp(tracer.y, floorOf(basin), ceilingOf(basin) - 1);
}

fn isAtEdge() -> bool {
  for (var direction = 0; direction < 4; direction++) {
    let column = sideOf(tracer.column, direction).column;
    if column == NONE || floorOf(column) == WALL_FLOOR { return true; }
  }
  return false;
}

fn moveTracer() {
  let floor = floorOf(tracer.basin);
  let level = min(floor + state[tracer.basin], ceilingOf(tracer.basin) - 1);
  let isFalling = tracer.y > level + AIRBORNE;
  let isAground = !isFalling && level - floor < select(DYE_DRAUGHT, FLOAT_DRAUGHT, tracer.isFloat);
  let vanishes = isAground && (!tracer.isFloat || (tracer.isDebris && isAtEdge()));
  tracer.life = max(0, tracer.life - select(1, STRANDED_AGEING, vanishes));
  if isFalling {
    tracer.velocity.y -= GRAVITY;
    tracer.y = max(level, tracer.y + tracer.velocity.y);
    tracer.rest = tracer.velocity.xz;
  } else {
    tracer.y = max(floor, (tracer.y + level) >> 1);
    let place = tracer.place;
    var current = vec2(0);
    if !isAground { current = vec2(currentAlong(0, place.x, place.y), currentAlong(1, place.y, place.x)); }
    let ahead = current + ((current - tracer.velocity.xz) >> vec2(1));
    let wander = select((abs(current.x) + abs(current.y)) >> 2, 0, tracer.isFloat);
    let seed = place.x + (place.y << 16) + tracer.life;
    let walk = vec2(jitter(seed, 0, wander), jitter(seed, 1, wander));
    tracer.rest = clamp(ahead + walk, vec2(-LONGEST_MOVE), vec2(LONGEST_MOVE));
    tracer.velocity = vec3(current.x, 0, current.y);
  }
  for (var round = 0; round < 2; round++) { advance(i32(tracer.rest.x == 0)); }
}

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let index = id.y * ROW + id.x;
  if index >= arrayLength(&particles) || particles[index].life == 0 { return; }
  let p = particles[index];
  let column = columnAt(p.position.xz >> vec2(16));
  let place = p.position.xz & vec2(ONE - 1);
  let isFloat = (p.traits & IS_FLOAT) != 0;
  let isDebris = (p.traits & IS_DEBRIS) != 0;
  let basin = basinOver(column, p.position.y);
  tracer = Tracer(p.life, isFloat, isDebris, column, basin, place, p.position.y, p.velocity, vec2(0));
  for (var tick = 0; tick < ticks && tracer.life > 0; tick++) { moveTracer(); }
  let at = cellOf(tracer.column) * ONE + tracer.place;
  particles[index] = Particle(vec3(at.x, tracer.y, at.y), tracer.life, tracer.velocity, p.traits);
}
