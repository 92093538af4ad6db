// Water turns muddy where it moves sand. The mud drifts with the current and settles. A thread takes a column of the
// listed tiles. Twin: `updateMud` in packages/client/src/engine/sand-surface.ts.

// The water's ticks for each of the page's.
@group(0) @binding(5) var<uniform> pace: f32;
@group(0) @binding(6) var<storage> sand: array<i32>;
@group(0) @binding(7) var<storage> sandTexels: array<vec4f>;
@group(0) @binding(9) var<storage, read_write> nextMud: array<f32>;

struct LinkSums { inflow: f32, brought: f32, squares: f32 }
var<private> sums: LinkSums;

fn addLink(basin: i32, link: i32, direction: i32, other: i32, depth: i32) {
  if state[link] == 0 { return; }
  let inward = select(state[link], -state[link], direction < 2);
  let upstream = select(basin, other, inward > 0);
  let velocity = f32(inward) * VELOCITY_UNIT * f32(carriedDepth(upstream, basin + other - upstream)) / f32(depth);
  if velocity < 0 {
    sums.squares += velocity * velocity;
    return;
  }
  sums.inflow += velocity;
  sums.brought += velocity * sandTexels[texelOf(other)].z;
}

fn mudOf(column: i32, basin: i32, seconds: f32) -> f32 {
  let depth = surfaceOf(basin) - floorOf(basin);
  if f32(depth) <= dampDepth() * ONE { return 0; }
  sums = LinkSums();
  for (var direction = 0; direction < 4; direction++) {
    let side = sideOf(column, direction);
    if side.column == NONE { continue; }
    let first = skyLink(side.owner, side.axis);
    if basin == column { addLink(basin, first, direction, side.column, depth); }
    for (var link = next[first]; link != END; link = next[link]) {
      if nearBasin(link, direction) == basin { addLink(basin, link, direction, farBasin(link, direction), depth); }
    }
  }
  let own = sandTexels[texelOf(basin)].z;
  let rate = min(seconds, 1 / max(sums.inflow, 1e-9));
  let drifted = (own + rate * (sums.brought - sums.inflow * own)) * exp(-seconds / MUD_SECONDS);
  let speed = i32(round(sqrt(sums.squares) * ONE / TICKS_PER_SECOND));
  let load = min(loadOf(speed, depth, world.strengths[bindingOf(sand[basin])].z), sandDepthOf(sand[basin]));
  let raised = min(1, f32(load) / (FULL_LOAD * ONE + FULL_SHARE * f32(depth)));
  return max(select(0, drifted, drifted > LEAST_MUD), raised);
}

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let turn = turns[id.y];
  let column = columnOf(vec3(id.x, u32(turn.tile), 0));
  var basin = column;
  loop {
    nextMud[texelOf(basin)] = mudOf(column, basin, f32(turn.ticks) * pace / TICKS_PER_SECOND);
    basin = next[basin];
    if basin == END { break; }
  }
}
