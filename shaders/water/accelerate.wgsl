// Pass 1 for the roofed links, and for the sky links that those or a seam touch. A workgroup takes a tile's list, and a
// thread one side of a column in it. Twin: packages/shared/src/water/step/accelerate.ts.

@group(0) @binding(6) var<storage> scratch: array<i32>;
@group(0) @binding(7) var<storage, read_write> after: array<i32>;
@group(0) @binding(8) var<storage> lists: array<i32>;

const IS_OPEN = false;

fn endOf(facing: Facing) -> End {
  let basin = facing.basin;
  let water = select(after[basin], state[basin], isOnRim(cellOf(facing.column)));
  let head = headOf(basin, water);
  let pushingHead = head + leadOf(head - headOf(basin, state[basin]));
  let depth = min(bounded(water), world.deep);
  let rest = restOf(facing.column);
  return End(floorOf(basin), ceilingOf(basin), kindOf(basin), depth, head, pushingHead, rest, facing.status);
}

// Returns the link's new velocity.
fn accelerateLink(column: i32, axis: i32, link: i32) -> i32 {
  let basin = select(nearBasin(link, axis), column, isSkyLink(link));
  let a = Facing(column, basin, scratch[basin], axis);
  let b = beyond(column, axis, link);
  let endA = endOf(a);
  let endB = endOf(b);
  if !isWet(endA, endB) { return 0; }
  return nextVelocity(state[link], endA, endB, stencilOf(link, a, b), column);
}

// Whether a sky link needs more than `step-open.wgsl` gave it: an end has over four wet links, outlets or a seam.
fn isTouched(column: i32, axis: i32) -> bool {
  let other = sideOf(column, axis).column;
  return other != NONE && max(scratch[column] & (IS_JOINED - 1), scratch[other] & (IS_JOINED - 1)) > 4;
}

// Returns 0 only if nothing changed. That includes what `step-open.wgsl` did in a deferred column, where it stands.
fn accelerateSide(column: i32, axis: i32) -> i32 {
  let sky = skyLink(column, axis);
  var link = next[sky];
  var changed = 0;
  if (scratch[column] & IS_DEFERRED) != 0 {
    changed = state[column] ^ after[column];
    if isTouched(column, axis) { link = sky; } else { changed |= state[sky] | after[sky]; }
  }
  for (; link != END; link = next[link]) {
    let velocity = accelerateLink(column, axis, link);
    after[link] = velocity;
    changed |= velocity | state[link];
  }
  return changed;
}

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
  let tile = tileFor(group);
  let count = 2 * columnsDueIn(tile);
  var changed = 0;
  for (var i = i32(thread); i < count; i += WORKGROUP) {
    changed |= accelerateSide(lists[listSlot(tile, i >> 1)], i & 1);
  }
  if changed != 0 { after[world.firstTile + tile] = 1; }
}
