// Pass 2: V_to. A workgroup takes a tile. Twin: packages/shared/src/water/step/transfer.ts.
//
// A link's V_to is written by the basin that its water leaves or, if it is still, by its owner.

@group(0) @binding(6) var<storage, read_write> scratch: array<i32>;
@group(0) @binding(7) var<storage, read_write> after: array<i32>;

fn ditherAt(tick: i32) -> u32 { return u32((tick * 40503) & 0xffff) >> 4; }

fn volumeOf(speed: i32, height: i32, dither: u32) -> i32 {
  return i32((longProduct(speed, select(min(height, world.deep), 0, height < FILM)) + dither) >> 12);
}

fn shareOf(volume: i32, share: i32) -> i32 { return i32((u32(volume) * u32(share)) >> 12); }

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
  let water = bounded(state[basin]);
  if total <= water { return 4096; }
  let share = mulDiv(water, 4096, total);
  if isRoofed { _ = transferRoofedLinks(basin, &first, share, dither); }
  return share;
}

fn transferFromColumn(column: i32, roofs: bool, dither: u32) {
  let sides = sidesOf(column);
  let floor = floorOf(column);
  let head = floor + bounded(state[column]);
  var speeds: vec4i;
  var volumes: vec4i;
  for (var direction = 0; direction < 4; direction++) {
    speeds[direction] = outward(state[sides.links[direction]], direction);
    let height = head - max(floor, floorOf(sides.columns[direction]));
    volumes[direction] = volumeOf(max(0, speeds[direction]), height, dither);
  }

  var cursors = vec4(END);
  if roofs { cursors = firstRoofedLinks(sides); }
  let share = transferWithin(column, &cursors, dot(volumes, vec4(1)), dither);
  for (var direction = 0; direction < 4; direction++) {
    if speeds[direction] < i32(direction >= 2) { continue; }
    scratch[sides.links[direction]] = outward(shareOf(volumes[direction], share), direction);
  }
  if !roofs { return; }
  for (var basin = next[column]; basin != END; basin = next[basin]) { _ = transferWithin(basin, &cursors, 0, dither); }
}

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
  let tile = tileFor(group);
  if tile == NONE { return; }
  // This is the first pass of a tick, so it starts the next state.
  let tick = state[world.capacity];
  if thread == 0 { after[world.firstTile + tile] = 0; }
  if thread == 0 && tile == 0 { after[world.capacity] = tick + 1; }
  if !isAwake(tile) { return; }
  let roofs = hasRoofs(tile);
  for (var i = i32(thread); i < TILE_COLUMNS; i += WORKGROUP) {
    transferFromColumn(tile * TILE_COLUMNS + i, roofs, ditherAt(tick));
  }
}
