// Foam appears where the water breaks, drifts with the current and fades. A thread takes a column of the listed tiles.
// Twin: packages/client/src/engine/foam.ts, which gives the reason for each term.

// The water's ticks for each of the page's.
@group(0) @binding(5) var<uniform> pace: f32;

struct LinkSums { convergence: f32, filling: f32, climb: f32, fall: f32, inflow: f32, brought: f32 }
var<private> sums: LinkSums;

fn ramp(start: f32, full: f32, value: f32) -> f32 { return saturate((value - start) / (full - start)); }

fn addLink(basin: i32, link: i32, direction: i32, other: i32) {
  if state[link] == 0 { return; }
  let velocity = f32(select(state[link], -state[link], direction < 2)) * VELOCITY_UNIT;
  let upstream = select(basin, other, velocity > 0);
  let height = f32(carriedDepth(upstream, basin + other - upstream)) / ONE;
  sums.convergence += velocity;
  sums.filling += velocity * height;
  if velocity < 0 { return; }
  let drop = floorOf(other) - surfaceOf(basin);
  if velocity * velocity > G * height { sums.climb += velocity * f32(max(0, -drop - state[other])) / ONE; }
  let fall = ramp(FALL_START, FALL_FULL, f32(drop) / ONE);
  sums.fall = max(sums.fall, fall * ramp(0, FALL_DISCHARGE, velocity * height));
  sums.inflow += velocity;
  sums.brought += velocity * foam[texelOf(other)].shown;
}

// The vorticity at a column's far corner, if water flows all round it.
fn shearAt(column: i32) -> f32 {
  let beside = vec2(sideOf(column, 0).column, sideOf(column, 1).column);
  if any(beside == vec2(NONE)) { return 0; }
  let near = vec2(state[skyLink(column, 0)], state[skyLink(column, 1)]);
  let far = vec2(state[skyLink(beside.y, 0)], state[skyLink(beside.x, 1)]);
  return select(f32(abs(far.y - near.y - far.x + near.x)) * VELOCITY_UNIT, 0, any(vec4(near, far) == vec4(0)));
}

fn breaking(column: i32, basin: i32) -> f32 {
  let depth = f32(surfaceOf(basin) - floorOf(basin)) / ONE;
  var amount = max(sums.fall, ramp(FRONT_START, FRONT_FULL, sums.filling / (depth + FRONT_DEPTH)));
  if isPlanet() { return amount; }
  let rise = min(sums.filling + sums.climb, sums.convergence * (depth + SURGE_DEPTH));
  amount = max(amount, ramp(SURGE_START, SURGE_FULL, rise / sqrt(G * (depth + SURGE_DEPTH))));
  if basin != column { return amount; }
  return max(amount, SHEAR_FOAM * ramp(SHEAR_START, SHEAR_FULL, shearAt(column)));
}

fn nextFoam(column: i32, basin: i32, seconds: f32) -> f32 {
  if f32(state[basin]) <= dampDepth() * ONE { return 0; }
  sums = LinkSums();
  for (var direction = 0; direction < 4; direction++) {
    let side = sideOf(column, direction);
    if side.column == NONE { continue; }
    let first = skyLink(side.owner, side.axis);
    if basin == column { addLink(basin, first, direction, side.column); }
    for (var link = next[first]; link != END; link = next[link]) {
      if nearBasin(link, direction) == basin { addLink(basin, link, direction, farBasin(link, direction)); }
    }
  }
  let own = foam[texelOf(basin)].shown;
  let rate = min(seconds, 1 / max(sums.inflow, 1e-9));
  let drifted = (own + rate * (sums.brought - sums.inflow * own)) * exp(-seconds / FOAM_SECONDS);
  let left = select(0, drifted, drifted > LEAST_FOAM);
  if sums.inflow <= CALM_SPEED { return left; }
  return max(left, breaking(column, basin));
}

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let turn = turns[id.y];
  let column = columnOf(vec3(id.x, u32(turn.tile), 0));
  var basin = column;
  loop {
    foam[texelOf(basin)].next = nextFoam(column, basin, f32(turn.ticks) * pace / TICKS_PER_SECOND);
    basin = next[basin];
    if basin == END { break; }
  }
}
