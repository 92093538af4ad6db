// A whole tick for the sky links of a tile, as though the world were open and flat. In most tiles that is all there
// is to do. `move.wgsl` and `accelerate.wgsl` then replace what a roof or a seam touches.

@group(0) @binding(6) var<storage, read_write> scratch: array<i32>;
@group(0) @binding(7) var<storage, read_write> after: array<i32>;
@group(0) @binding(8) var<storage> lists: array<i32>;

var<workgroup> isDirty: atomic<i32>;

// A bit for each deferred column of a strip.
fn deferredIn(firstColumn: i32) -> i32 {
  var bits = 0;
  for (var i = 0; i < STRIP; i++) { bits |= select(0, 1 << u32(i), scratch[firstColumn + i * TILE] != 0); }
  return bits;
}

@compute @workgroup_size(TILE_COLUMNS / STRIP)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) index: u32) {
  let tile = tileFor(group);
  let thread = i32(index);
  if tile == NONE { return; }
  let tick = state[world.capacity];
  if tile == 0 && thread == 0 { after[world.capacity] = tick + 1; }
  if !isAwake(tile) {
    if thread == 0 { after[world.firstTile + tile] = 0; }
    return;
  }

  let corner = cellOf(tile * TILE_COLUMNS);
  let first = corner + vec2(thread & (TILE - 1), (thread >> 5) * STRIP);
  let isByJoined = isNearJoined(tile);
  transferSkyLinks(corner, index, isByJoined, ditherAt(tick));
  workgroupBarrier();

  var changed = accelerateStrip(first);
  // Whether a deferred column changed is for the later passes to say.
  if isByJoined { changed &= ~deferredIn(columnAt(first)); }
  if changed != 0 { atomicStore(&isDirty, 1); }
  workgroupBarrier();
  if thread != 0 { return; }
  after[world.firstTile + tile] = atomicLoad(&isDirty);
  scratch[world.firstTile + tile] = tick;
}
