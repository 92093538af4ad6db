// Pass 1 for the roofed links, and for the sky links that those or a seam touch. A workgroup takes a tile.
// Twin: packages/shared/src/water/step/accelerate.ts.

@group(0) @binding(6) var<storage> scratch: array<i32>;
@group(0) @binding(7) var<storage, read_write> after: array<i32>;

const IS_OPEN = false;

// The sides that have such links: 4 × the column, plus 2 if its sky link is one, plus the axis. They are scattered, so
// they are listed first, and then every thread has work.
var<workgroup> listed: array<i32, 2 * TILE_COLUMNS>;
var<workgroup> count: atomic<i32>;
var<private> moving: i32;

fn endOf(facing: Facing) -> End {
  let basin = facing.basin;
  let water = select(after[basin], state[basin], isOnRim(cellOf(facing.column)));
  let head = headOf(basin, water);
  let pushingHead = head + leadOf(head - headOf(basin, state[basin]));
  let depth = min(bounded(water), world.deep);
  let rest = restOf(facing.column);
  return End(floorOf(basin), ceilingOf(basin), kindOf(basin), depth, head, pushingHead, rest, facing.status);
}

fn accelerateLink(column: i32, axis: i32, link: i32) {
  let basin = select(nearBasin(link, axis), column, isSkyLink(link));
  let a = Facing(column, basin, statusOf(column, basin), axis);
  let b = beyond(column, axis, link);
  let endA = endOf(a);
  let endB = endOf(b);
  var velocity = 0;
  if isWet(endA, endB) { velocity = nextVelocity(state[link], endA, endB, stencilOf(link, a, b), column); }
  after[link] = velocity;
  moving |= velocity | state[link];
}

// Whether a sky link needs more than `step-open.wgsl` gave it.
fn isTouched(column: i32, axis: i32) -> bool {
  let other = sideOf(column, axis).column;
  return other != NONE && max(statusOf(column, column), statusOf(other, other)) > 4;
}

fn listSide(column: i32, axis: i32) {
  let link = skyLink(column, axis);
  let touched = isTouched(column, axis);
  if !touched { moving |= state[link] | after[link]; }
  if touched || next[link] != END { listed[atomicAdd(&count, 1)] = 4 * column + 2 * i32(touched) + axis; }
}

fn accelerateSide(entry: i32) {
  let first = skyLink(entry >> 2, entry & 1);
  for (var link = select(next[first], first, (entry & 2) != 0); link != END; link = next[link]) {
    accelerateLink(entry >> 2, entry & 1, link);
  }
}

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
  let tile = tileFor(group);
  if tile == NONE || !needsGathering(tile) || !isAwake(tile) { return; }
  for (var i = i32(thread); i < 2 * TILE_COLUMNS; i += WORKGROUP) {
    listSide(tile * TILE_COLUMNS + (i & (TILE_COLUMNS - 1)), i >> 10);
  }
  workgroupBarrier();
  for (var i = i32(thread); i < atomicLoad(&count); i += WORKGROUP) { accelerateSide(listed[i]); }
  if moving != 0 { after[world.firstTile + tile] = 1; }
}
