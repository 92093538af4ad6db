// The end of pass 2, in tiles with roofs or seams: each basin takes the V_to of its links, and notes what pass 1
// needs of it. A workgroup takes a tile. Twin: packages/shared/src/water/step/move.ts.
//
// In other tiles `step-open.wgsl` moves the water as it goes.

@group(0) @binding(6) var<storage, read_write> scratch: array<i32>;
@group(0) @binding(7) var<storage, read_write> after: array<i32>;

// Ranks links by their V_to. Of those that carry nothing, one that moves comes first.
fn strengthOf(link: i32) -> i32 { return 2 * abs(scratch[link]) + i32(state[link] != 0); }

// Returns 0 only if nothing changed.
fn moveInto(basin: i32, isSky: bool, sides: Sides, cursors: ptr<function, vec4i>, flags: i32) -> i32 {
  let floor = floorOf(basin);
  let head = headOf(basin, state[basin]);
  var gain = 0;
  var status = flags;
  var outlets = vec4(NONE);
  for (var direction = 0; direction < 4; direction++) {
    var strongest = 0;
    if isSky && !sides.isWall[direction] {
      outlets[direction] = sides.links[direction];
      strongest = strengthOf(sides.links[direction]);
      gain -= outward(scratch[sides.links[direction]], direction);
      status += i32(head > max(floor, floorOf(sides.columns[direction])));
    }
    var link = (*cursors)[direction];
    for (; link != END && nearBasin(link, direction) == basin; link = next[link]) {
      let strength = strengthOf(link);
      if strength > strongest { outlets[direction] = link; }
      strongest = max(strongest, strength);
      gain -= outward(scratch[link], direction);
      status += i32(head > max(floor, floorOf(farBasin(link, direction))));
      status |= select(0, HAS_OUTLETS, strength != 0);
    }
    (*cursors)[direction] = link;
  }
  if (status & HAS_OUTLETS) != 0 {
    for (var i = 0; i < 4; i++) { scratch[firstOutletOf(basin) + i] = outlets[i]; }
  }
  after[basin] = state[basin] + gain;

  var changed = gain;
  if !isSky {
    let before = state[timerOf(basin)];
    let tight = nextTight(before, headOf(basin, state[basin] + gain), ceilingOf(basin));
    after[timerOf(basin)] = tight;
    status |= select(0, IS_TIGHT, tight > 0) | select(0, WAS_TIGHT, before > 0);
    changed |= tight ^ before;
  }
  scratch[basin] = status;
  return changed;
}

fn moveIntoColumn(column: i32, seams: vec4<bool>) -> i32 {
  let sides = sidesOf(column);
  let cell = vec2(column, column >> 5) & vec2(31);
  let isOnSeam = any(seams & (vec4(31 - cell, cell) == vec4(0)));
  var cursors = firstRoofedLinks(sides);
  var changed = moveInto(column, true, sides, &cursors, select(0, IS_ON_SEAM, isOnSeam));
  for (var basin = next[column]; basin != END; basin = next[basin]) {
    changed |= moveInto(basin, false, sides, &cursors, 0);
  }
  return changed;
}

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
  let tile = tileFor(group);
  if tile == NONE || !isIrregular(tile) || !isAwake(tile) { return; }
  var changed = 0;
  for (var i = i32(thread); i < TILE_COLUMNS; i += WORKGROUP) {
    changed |= moveIntoColumn(tile * TILE_COLUMNS + i, seamsOf(tile) != vec4(0));
  }
  if changed != 0 { after[world.firstTile + tile] = 1; }
}
