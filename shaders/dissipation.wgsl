// Sums the power that the water loses. A thread takes a square of columns in one of the listed tiles.
// Twin: packages/client/src/engine/dissipation.ts, which gives the reason for each term.

struct Square { power: f32, breaking: f32, x: f32, level: f32, z: f32 }

@group(0) @binding(5) var<storage> tiles: array<i32>;
@group(0) @binding(6) var<storage, read_write> squares: array<Square>;

const SQUARES_ACROSS = TILE / SQUARE;
const SQUARES_PER_TILE = SQUARES_ACROSS * SQUARES_ACROSS;

// A link's share of a basin's steady loss, inflow and convergence.
fn sumsOf(basin: i32, link: i32, direction: i32, other: i32) -> vec3f {
  let velocity = f32(select(state[link], -state[link], direction < 2)) * VELOCITY_UNIT;
  let upstream = select(basin, other, velocity > 0);
  let carried = carriedDepth(upstream, basin + other - upstream);
  if carried <= 0 { return vec3f(0); }
  if velocity < 0 { return vec3(0, 0, velocity); }
  let discharge = velocity * f32(carried) / ONE;
  let fall = f32(max(0, floorOf(other) - surfaceOf(basin))) / ONE;
  return vec3(G * discharge * fall + BED_DRAG * velocity * velocity * velocity, discharge, velocity);
}

// All the power that a basin loses, and the part of it that is lost in breaking.
fn lossOf(column: i32, basin: i32) -> vec2f {
  if f32(state[basin]) <= dampDepth() * ONE { return vec2f(0); }
  var sums = vec3f(0);
  for (var direction = 0; direction < 4; direction++) {
    let side = sideOf(column, direction);
    if side.column == NONE { continue; }
    let first = skyLink(side.owner, side.axis);
    if basin == column { sums += sumsOf(basin, first, direction, side.column); }
    for (var link = next[first]; link != END; link = next[link]) {
      if nearBasin(link, direction) == basin { sums += sumsOf(basin, link, direction, farBasin(link, direction)); }
    }
  }
  let broken = select(0, sums.y * sums.z * sums.z / 2, sums.z > 0);
  return vec2(sums.x + broken, broken);
}

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let index = i32(id.y * ROW + id.x);
  if index >= i32(arrayLength(&squares)) { return; }
  let square = index % SQUARES_PER_TILE;
  var total = vec2f(0);
  var moment = vec3f(0);
  for (var i = 0; i < SQUARE * SQUARE; i++) {
    let cell = vec2(square % SQUARES_ACROSS, square / SQUARES_ACROSS) * SQUARE + vec2(i % SQUARE, i / SQUARE);
    let column = tiles[index / SQUARES_PER_TILE] * TILE_COLUMNS + cell.y * TILE + cell.x;
    var basin = column;
    loop {
      let loss = lossOf(column, basin);
      total += loss;
      moment += loss.x * vec3(f32(cell.x) + 0.5, f32(surfaceOf(basin)) / ONE, f32(cell.y) + 0.5);
      basin = next[basin];
      if basin == END { break; }
    }
  }
  let mean = moment / select(1, total.x, total.x > 0);
  squares[index] = Square(total.x, total.y, mean.x, mean.y, mean.z);
}
