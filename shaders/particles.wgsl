// One tick of particle motion. One thread for each particle. Twin: particles/motion.ts.

// A bit a voxel: texel (x, z, y / 32) holds 32 voxels of a column.
@group(0) @binding(6) var occupancy: texture_3d<u32>;

// 1 in a voxel, under the world and beyond its sides; else 0.
fn solid(position: vec3i) -> i32 {
  let cell = position >> vec3(16);
  let inside = clamp(cell, vec3(0), world.size - 1);
  let word = textureLoad(occupancy, vec3(inside.xz, inside.y >> 5), 0).x;
  let voxel = i32(word >> u32(inside.y & 31)) & i32(cell.y == inside.y);
  return voxel | i32(any(cell.xz != inside.xz)) | i32(cell.y < 0);
}

// Carries a particle that has left a tile of a planet into the next, and turns it with the edge. Twin: `Grid.fold`.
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

// Moves by V/N along some axes, or stays and bounces. The choice is a product, so no thread waits for another.
fn movePart(p: ptr<function, Particle>, axes: i32) {
  let part = (vec3(axes) >> vec3(0, 1, 2)) & vec3(1);
  var moved = *p;
  moved.position += part * (moved.velocity / SUBSTEPS);
  let crossed = moved.position ^ (*p).position;
  if ((crossed.x | crossed.z) >> 21) != 0 && isRound() { fold((*p).position, &moved); }
  let hit = solid(moved.position);
  let bounce = ((*p).traits >> 24) & 15;
  (*p).position += (1 - hit) * (moved.position - (*p).position);
  (*p).velocity = (1 - hit) * moved.velocity + hit * ((*p).velocity * (16 - part * (16 + bounce)) / 16);
}

// Whether it is falling, and under the surface of the basin that it is in.
fn hasSunk(p: Particle) -> bool {
  if p.velocity.y >= 0 { return false; }
  var basin = columnAt(p.position.xz >> vec2(16));
  while floorOf(basin) > p.position.y && next[basin] != END { basin = next[basin]; }
  return p.position.y < floorOf(basin) + state[basin];
}

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let index = id.y * ROW + id.x;
  if index >= arrayLength(&particles) || particles[index].life == 0 { return; }
  var p = particles[index];
  p.life = select(p.life - 1, 0, solid(p.position) == 1 || hasSunk(p));
  if p.life > 0 {
    p.velocity = clamp(p.velocity - vec3(0, GRAVITY, 0), vec3(-TOP_SPEED), vec3(TOP_SPEED));
    let parts = MODE_PARTS[(p.traits >> 28) & 3];
    for (var substep = 0; substep < SUBSTEPS; substep++) {
      movePart(&p, parts & 7);
      movePart(&p, (parts >> 3) & 7);
      movePart(&p, parts >> 6);
    }
  }
  particles[index] = p;
}
