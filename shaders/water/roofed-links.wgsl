// Water, pass 2, for the links under a roof. A workgroup for each tile. Twin: water/plain-water.ts.
//
// A link's owner works it out once, and moves the water at both ends. Sums of integers are the same in any order.
// A link that moves any stirs both its tiles, so none that is asleep or leads into sleep does.

@group(0) @binding(5) var<storage> rest: array<i32>;
@group(0) @binding(6) var<storage> traits: array<i32>;
@group(0) @binding(7) var<storage, read_write> after: array<atomic<i32>>;

fn stir(column: i32) { atomicStore(&after[world.firstTile + tileOf(column)], 1); }

// Returns the bits of all that changed.
fn transferAlong(column: i32, axis: i32, firstLink: i32) -> i32 {
  let other = sideOf(column, axis).column;
  var changed = 0;
  var moved = 0;
  for (var link = firstLink; link != END; link = next[link]) {
    let a = shape[link];
    let b = shape[link + 1];
    let result = transfer(state[link], endOf(a, rest[column], traits[a]), endOf(b, rest[other], traits[b]));
    atomicStore(&after[link], result.flow);
    changed |= result.flow ^ state[link];
    if result.volume == 0 { continue; }
    atomicSub(&after[a], result.volume);
    atomicAdd(&after[b], result.volume);
    moved = 1;
  }
  if moved != 0 && tileOf(other) != tileOf(column) { stir(other); }
  return changed | moved;
}

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
  let tile = tileFor(group);
  if tile == NONE || !hasRoofs(tile) || !isAwake(tile) { return; }
  var changed = 0;
  for (var column = tile * TILE_COLUMNS + i32(thread); tileOf(column) == tile; column += WORKGROUP) {
    let links = vec2(next[skyLink(column, 0)], next[skyLink(column, 1)]);
    for (var axis = 0; axis < 2; axis++) {
      if links[axis] != END { changed |= transferAlong(column, axis, links[axis]); }
    }
  }
  if changed != 0 { stir(tile * TILE_COLUMNS); }
}
