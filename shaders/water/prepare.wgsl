// Pass 1: the timer and the wet links of each basin. A workgroup takes a tile.
// Twin: packages/shared/src/water/step/prepare.ts.
//
// A tile with no roofs has no timers, and no basin with over four links, so it needs none of this.

@group(0) @binding(5) var<storage, read_write> status: array<i32>;
@group(0) @binding(6) var<storage, read_write> after: array<i32>;

// What `updateTimers` saw in a column.
struct Timers { changed: bool, hasWater: bool }

fn prepare(column: i32) {
  let timers = updateTimers(column);
  var wetLinks = 0;
  if timers.hasWater { wetLinks = countWetLinks(column); }
  status[column] = wetLinks | select(0, TIMERS_CHANGED, timers.changed);
}

// Also copies the water of each roofed basin to `after`, where pass 2 adds to it.
fn updateTimers(column: i32) -> Timers {
  var water = state[column];
  var changed = false;
  for (var basin = next[column]; basin != END; basin = next[basin]) {
    let before = state[timerOf(basin)];
    let tight = nextTight(before, headAt(basin), ceilingOf(basin));
    after[basin] = state[basin];
    after[timerOf(basin)] = tight;
    status[basin] = select(0, IS_TIGHT, tight > 0) | select(0, WAS_TIGHT, before > 0);
    changed |= tight != before;
    water |= state[basin];
  }
  return Timers(changed, water != 0);
}

// Adds the count of each roofed basin to its status, and returns that of the sky basin.
fn countWetLinks(column: i32) -> i32 {
  var skyCount = 0;
  for (var direction = 0; direction < 4; direction++) {
    let side = sideOf(column, direction);
    if side.column == NONE { continue; }
    skyCount += isWet(column, side.column);
    for (var link = next[skyLink(side.owner, side.axis)]; link != END; link = next[link]) {
      let own = nearBasin(link, direction);
      let wet = isWet(own, farBasin(link, direction));
      if own == column { skyCount += wet; } else { status[own] += wet; }
    }
  }
  return skyCount;
}

// Returns 1 if a basin's head is over the sill of its link to another, and else 0.
fn isWet(own: i32, other: i32) -> i32 { return i32(headAt(own) > max(floorOf(own), floorOf(other))); }

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
  let tile = tileFor(group);
  if tile == NONE || !hasRoofs(tile) || !isAwake(tile) { return; }
  for (var i = i32(thread); i < TILE_COLUMNS; i += WORKGROUP) { prepare(tile * TILE_COLUMNS + i); }
}
