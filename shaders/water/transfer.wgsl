// Pass 2 for roofed and joined basins. A workgroup takes a tile's list, and a thread a column of it.
// Twin: packages/shared/src/water/step/transfer.ts.
//
// A link's V_to is written by the basin that its water leaves or, if it is still, by its owner.

@group(0) @binding(6) var<storage, read_write> scratch: array<i32>;
@group(0) @binding(8) var<storage> lists: array<i32>;

// Writes V_to for the links that flow out of a basin, at a share in 1/4096 of what they would carry, and returns their
// sum. It moves each side's cursor on to the links of the next basin.
fn transferFrom(basin: i32, sides: Sides, cursors: ptr<function, vec4i>, share: i32, dither: u32) -> i32 {
  let floor = floorOf(basin);
  let top = min(headOf(basin, state[basin]), ceilingOf(basin));
  var total = 0;
  for (var direction = 0; direction < 4; direction++) {
    var link = (*cursors)[direction];
    for (; isLinkOf(basin, link, direction); link = next[link]) {
      let speed = outward(state[link], direction);
      if speed < i32(direction >= 2) { continue; }
      let other = basinBeyond(sides, link, direction);
      let height = min(top, ceilingOf(other)) - max(floor, floorOf(other));
      let volume = shareOf(volumeOf(speed, height, dither), share);
      scratch[link] = outward(volume, direction);
      total += volume;
    }
    (*cursors)[direction] = link;
  }
  return total;
}

fn transferFromColumn(column: i32, dither: u32) {
  let walk = startWalk(column, scratch[column]);
  var basin = walk.basin;
  var firstLinks = walk.cursors;
  var share = 4096;
  while basin != NONE {
    var cursors = firstLinks;
    let total = transferFrom(basin, walk.sides, &cursors, share, dither);
    // A basin that would give more than it has goes round once more, with a smaller share.
    share = select(4096, shareWithin(bounded(state[basin]), total), share == 4096);
    if share < 4096 { continue; }
    firstLinks = cursors;
    basin = basinBelow(basin);
  }
}

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
  let tile = tileFor(group);
  let count = columnsDueIn(tile);
  for (var i = i32(thread); i < count; i += WORKGROUP) {
    transferFromColumn(lists[listSlot(tile, i)], ditherAt(state[world.capacity]));
  }
}
