// One tick of particle motion. A thread takes a particle. Twin: packages/shared/src/particles/motion.ts.

// Carries a particle that has left a tile of a planet into the next, and turns it with the edge, as `Grid.fold` does.
fn fold(start: vec3i, p: ptr<function, Particle>) {
  const SIDE = TILE * ONE;
  var tile = tileOf(columnAt(start.xz >> vec2(16)));
  var at = (*p).position.xz - (start.xz & vec2(-SIDE));
  var velocity = (*p).velocity.xz;
  while any((at & vec2(-SIDE)) != vec2(0)) {
    let axis = i32((at.x & -SIDE) == 0);
    let edge = edges[tile][axis + 2 * i32(at[axis] < 0)];
    at[axis] &= SIDE - 1;
    tile = edge >> 1;
    if (edge & 1) == 0 { continue; }
    at = select(vec2(SIDE - 1 - at.y, at.x), vec2(at.y, SIDE - 1 - at.x), axis == 1);
    velocity = vec2(-velocity.y, velocity.x) * (1 - 2 * axis);
  }
  at += cellOf(tile * TILE_COLUMNS) * ONE;
  (*p).position = vec3(at.x, (*p).position.y, at.y);
  (*p).velocity = vec3(velocity.x, (*p).velocity.y, velocity.y);
}

fn shiftEachTowardZero(values: vec3i, bits: u32) -> vec3i {
  return vec3(shiftTowardZero(values.x, bits), shiftTowardZero(values.y, bits), shiftTowardZero(values.z, bits));
}

// Moves by V/N along some axes, or stays and bounces. The choice is a select, so no thread waits for another.
fn movePart(p: ptr<function, Particle>, axes: i32, onPlanet: bool) {
  if axes == 0 { return; }
  let part = (vec3(axes) & vec3(1, 2, 4)) != vec3(0);
  var moved = *p;
  moved.position += select(vec3(0), shiftEachTowardZero(moved.velocity, countTrailingZeros(u32(SUBSTEPS))), part);
  let crossed = moved.position ^ (*p).position;
  if onPlanet && ((crossed.x | crossed.z) >> 21) != 0 { fold((*p).position, &moved); }
  let hit = solid(moved.position) == 1;
  let bounced = select((*p).velocity, shiftEachTowardZero((*p).velocity * -(((*p).traits >> 24) & 15), 4), part);
  (*p).position = select(moved.position, (*p).position, hit);
  (*p).velocity = select(moved.velocity, bounced, hit);
}

fn moveBy(p: ptr<function, Particle>, parts: i32, onPlanet: bool) {
  for (var substep = 0; substep < SUBSTEPS; substep++) {
    movePart(p, parts & 7, onPlanet);
    movePart(p, (parts >> 3) & 7, onPlanet);
    movePart(p, parts >> 6, onPlanet);
  }
}

// The basin that a particle is in, counting the part of it that a fine bed or sand fills.
fn basinOf(position: vec3i) -> i32 {
  var basin = columnAt(position.xz >> vec2(16));
  while next[basin] != END && position.y < ceilingOf(next[basin]) { basin = next[basin]; }
  return basin;
}

// Takes a particle out of any fine bed or sand that its move has ended in, and bounces it. Neither is made of voxels.
fn meetBed(p: ptr<function, Particle>, before: Particle) {
  let basin = basinOf((*p).position);
  let bed = floorOf(basin);
  if (*p).position.y >= bed { return; }
  let isWall = bed - max(before.position.y, (*p).position.y) > BED_STEP;
  if isWall {
    *p = before;
    if basinOf(before.position) == basin { (*p).life = 0; }
  } else {
    (*p).position.y = bed;
    // A particle that a voxel under the bed has thrown back is already on its way up.
    if (*p).velocity.y >= 0 { return; }
  }
  let stops = (((*p).traits >> 28) & 3) == 0;
  let bounced = shiftEachTowardZero((*p).velocity * -(((*p).traits >> 24) & 15), 4);
  (*p).velocity = select((*p).velocity, bounced, vec3(stops) | vec3(isWall, !isWall, isWall));
}

// Whether a particle is falling, and under the surface of the basin that it is in.
fn hasSunk(p: Particle) -> bool {
  if p.velocity.y >= 0 { return false; }
  let basin = basinOf(p.position);
  return p.position.y < floorOf(basin) + state[basin];
}

fn moveParticle(index: u32) {
  var p = particles[index];
  p.life = select(p.life - 1, 0, solid(p.position) == 1 || hasSunk(p));
  if p.life > 0 {
    p.velocity = clamp(p.velocity - vec3(0, GRAVITY, 0), vec3(-TOP_SPEED), vec3(TOP_SPEED));
    let before = p;
    // Each mode gets its parts as constants, so that it compiles to work on just the axes that move.
    let mode = (p.traits >> 28) & 3;
    if isPlanet() { moveBy(&p, MODE_PARTS[mode], true); }
    else if mode == 0 { moveBy(&p, MODE_PARTS[0], false); }
    else if mode == 1 { moveBy(&p, MODE_PARTS[1], false); }
    else { moveBy(&p, MODE_PARTS[2], false); }
    meetBed(&p, before);
  }
  particles[index] = p;
}

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let index = id.y * ROW + id.x;
  if index < arrayLength(&particles) && particles[index].life != 0 { moveParticle(index); }
}
