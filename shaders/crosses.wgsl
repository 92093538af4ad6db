// Water, pass 1: gradients and height crosses. One thread for each column. Twin: water/plain-water.ts.
//
// A basin's cross is the h_to byte of each of its links. A byte reads the same from both ends, so the column
// that owns a link writes it, and the neighbour's inflow is this column's outflow.

@group(0) @binding(5) var<storage> rest: array<i32>;
@group(0) @binding(6) var<storage, read_write> crosses: array<i32>;  // degree << 16 | byte z << 8 | byte x
@group(0) @binding(7) var<storage, read_write> after: array<i32>;

fn heightTo(a: i32, b: i32, bias: i32) -> i32 {
  let sill = sillOf(a, b);
  return encodeHeight(max(0, headOf(a) - sill) - max(0, headOf(b) - sill) + bias);
}

fn countIfWet(own: i32, a: i32, b: i32) {
  crosses[own] += i32(sillOf(a, b) < headOf(own)) << 16;
}

// Counts the wet links of a column's basins, and runs their timers.
fn surveyBasins(column: i32) {
  for (var basin = next[column]; basin != END; basin = next[basin]) {
    crosses[basin] = 0;
    after[basin + 1] = nextTight(state[basin + 1], headOf(basin), ceilingOf(basin));
  }
  for (var direction = 0; direction < 4; direction++) {
    let side = sideOf(column, direction);
    if side.column == NONE { continue; }
    countIfWet(column, column, side.column);
    for (var link = next[skyLink(side.owner, side.axis)]; link != END; link = next[link]) {
      countIfWet(shape[link + (direction >> 1)], shape[link], shape[link + 1]);
    }
  }
}

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let column = columnOf(id);
  let tile = tileOf(column);
  if id.x == 0 { after[world.firstTile + tile] = 0; }
  if !isAwake(tile) { return; }

  var bytes = 0;
  for (var axis = 0; axis < 2; axis++) {
    let other = sideOf(column, axis).column;
    if other == NONE { continue; }
    let bias = rest[other] - rest[column];
    bytes |= heightTo(column, other, bias) << u32(8 * axis);
    if !hasRoofs(tile) { continue; }
    for (var link = next[skyLink(column, axis)]; link != END; link = next[link]) {
      crosses[link] = heightTo(shape[link], shape[link + 1], bias);
    }
  }
  crosses[column] = bytes;
  if hasRoofs(tile) { surveyBasins(column); }
}
