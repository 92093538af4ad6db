// Pass 2, in tiles with roofs or seams. A workgroup takes a tile.
// Twin: packages/shared/src/water/step/transfer.ts.
//
// A link's V_to is written by the basin that its water leaves or, if it is still, by its owner.

@group(0) @binding(6) var<storage, read_write> scratch: array<i32>;

// Writes V_to for the roofed links that flow out of a basin, at a share in 1/4096 of what they would carry, and
// returns their sum. It moves each side's cursor on to the links of the next basin.
fn transferRoofedLinks(basin: i32, cursors: ptr<function, vec4i>, share: i32, dither: u32) -> i32 {
  let top = min(headOf(basin, state[basin]), ceilingOf(basin));
  var total = 0;
  for (var direction = 0; direction < 4; direction++) {
    var link = (*cursors)[direction];
    for (; link != END && nearBasin(link, direction) == basin; link = next[link]) {
      let speed = outward(state[link], direction);
      if speed < 0 || (speed == 0 && direction >= 2) { continue; }
      let other = farBasin(link, direction);
      let height = min(top, ceilingOf(other)) - max(floorOf(basin), floorOf(other));
      let volume = shareOf(volumeOf(speed, height, dither), share);
      scratch[link] = outward(volume, direction);
      total += volume;
    }
    (*cursors)[direction] = link;
  }
  return total;
}

// Does the same, and returns the share that keeps those and `others` within the basin's water.
fn transferWithin(basin: i32, cursors: ptr<function, vec4i>, others: i32, dither: u32) -> i32 {
  var first = *cursors;
  var total = others;
  let isRoofed = any(first != vec4(END));
  if isRoofed { total += transferRoofedLinks(basin, cursors, 4096, dither); }
  let share = shareWithin(bounded(state[basin]), total);
  if isRoofed && share < 4096 { _ = transferRoofedLinks(basin, &first, share, dither); }
  return share;
}

fn transferFromColumn(column: i32, roofs: bool, dither: u32) {
  let sides = sidesOf(column);
  let volumes = outflowsOf(column, sides, dither);
  var cursors = vec4(END);
  if roofs { cursors = firstRoofedLinks(sides); }
  let share = transferWithin(column, &cursors, dot(volumes, vec4(1)), dither);
  for (var direction = 0; direction < 4; direction++) {
    if outward(state[sides.links[direction]], direction) < i32(direction >= 2) { continue; }
    scratch[sides.links[direction]] = outward(shareOf(volumes[direction], share), direction);
  }
  if !roofs { return; }
  for (var basin = next[column]; basin != END; basin = next[basin]) { _ = transferWithin(basin, &cursors, 0, dither); }
}

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
  let tile = tileFor(group);
  if tile == NONE || !isIrregular(tile) || !isAwake(tile) { return; }
  let roofs = hasRoofs(tile);
  for (var i = i32(thread); i < TILE_COLUMNS; i += WORKGROUP) {
    transferFromColumn(tile * TILE_COLUMNS + i, roofs, ditherAt(state[world.capacity]));
  }
}
