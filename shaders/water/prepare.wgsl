// Water, pass 1: the wet links and the timer of each basin. A workgroup for each tile. Twin: water/plain-water.ts.
//
// A tile with no roofs has no timers, and no basin with over four links, so it needs none of this.

@group(0) @binding(5) var<storage, read_write> traits: array<i32>;
@group(0) @binding(6) var<storage, read_write> after: array<i32>;

fn isWet(own: i32, other: i32) -> i32 {
  return i32(max(floorOf(own), floorOf(other)) < endOf(own, 0, 0).head);
}

fn nextTight(tight: i32, basin: End) -> i32 {
  return select(max(0, tight - 1), TIGHT_TICKS, basin.head > basin.ceiling - select(ONE / 4, ONE, tight > 0));
}

fn survey(column: i32) {
  var water = state[column];
  var timersRan = false;
  for (var basin = next[column]; basin != END; basin = next[basin]) {
    let before = state[basin + 1];
    let tight = nextTight(before, endOf(basin, 0, 0));
    after[basin] = state[basin];
    after[basin + 1] = tight;
    traits[basin] = select(0, IS_TIGHT, tight > 0) | select(0, WAS_TIGHT, before > 0);
    timersRan |= tight != before;
    water |= state[basin];
  }

  var skyLinks = 0;
  for (var direction = 0; direction < 4 && water != 0; direction++) {
    let side = sideOf(column, direction);
    if side.column == NONE { continue; }
    skyLinks += isWet(column, side.column);
    for (var link = next[skyLink(side.owner, side.axis)]; link != END; link = next[link]) {
      let own = shape[link + (direction >> 1)];
      let wet = isWet(own, shape[link + 1 - (direction >> 1)]);
      if own == column { skyLinks += wet; } else { traits[own] += wet; }
    }
  }
  traits[column] = skyLinks | select(0, TIMERS_RAN, timersRan);
}

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
  let tile = tileFor(group);
  if tile == NONE || !hasRoofs(tile) || !isAwake(tile) { return; }
  for (var i = i32(thread); i < TILE_COLUMNS; i += WORKGROUP) { survey(tile * TILE_COLUMNS + i); }
}
