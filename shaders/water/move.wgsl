// The end of pass 2 for roofed and joined basins: each takes the V_to of its links, and notes what pass 1 needs of it.
// A workgroup takes a tile's list, and a thread a column of it. Twin: packages/shared/src/water/step/move.ts.
//
// `step-open.wgsl` moves the water of all other basins as it goes.

@group(0) @binding(6) var<storage, read_write> scratch: array<i32>;
@group(0) @binding(7) var<storage, read_write> after: array<i32>;
@group(0) @binding(8) var<storage> lists: array<i32>;

// Ranks links by their V_to. Of those that carry nothing, one that moves comes first.
fn strengthOf(link: i32) -> i32 { return 2 * abs(scratch[link]) + i32(state[link] != 0); }

// Returns 0 only if nothing changed. It moves each side's cursor on to the links of the next basin.
fn moveInto(basin: i32, sides: Sides, cursors: ptr<function, vec4i>) -> i32 {
  let floor = floorOf(basin);
  let head = headOf(basin, state[basin]);
  var gain = 0;
  var status = 0;
  var outlets = vec4(NONE);
  for (var direction = 0; direction < 4; direction++) {
    var strongest = 0;
    var link = (*cursors)[direction];
    for (; isLinkOf(basin, link, direction); link = next[link]) {
      let strength = strengthOf(link);
      if strength > strongest || isSkyLink(link) { outlets[direction] = link; }
      strongest = max(strongest, strength);
      gain -= outward(scratch[link], direction);
      status += i32(head > max(floor, floorOf(basinBeyond(sides, link, direction))));
      status |= select(0, HAS_OUTLETS, strength != 0 && !isSkyLink(link));
    }
    (*cursors)[direction] = link;
  }
  if (status & HAS_OUTLETS) != 0 {
    for (var i = 0; i < 4; i++) { scratch[firstOutletOf(basin) + i] = outlets[i]; }
  }
  after[basin] = state[basin] + gain;
  if basin < world.firstLink {
    scratch[basin] = status | (scratch[basin] & LISTED_FLAGS);
    return gain;
  }

  let before = state[timerOf(basin)];
  let tight = nextTight(before, headOf(basin, state[basin] + gain), ceilingOf(basin));
  after[timerOf(basin)] = tight;
  scratch[basin] = status | select(0, IS_TIGHT, tight > 0) | select(0, WAS_TIGHT, before > 0);
  return gain | (tight ^ before);
}

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
  let tile = tileFor(group);
  let count = columnsDueIn(tile);
  var changed = 0;
  for (var i = i32(thread); i < count; i += WORKGROUP) {
    let column = lists[listSlot(tile, i)];
    let walk = startWalk(column, scratch[column]);
    var cursors = walk.cursors;
    for (var basin = walk.basin; basin != NONE; basin = basinBelow(basin)) {
      changed |= moveInto(basin, walk.sides, &cursors);
    }
  }
  if changed != 0 { after[world.firstTile + tile] = 1; }
}
