// Pass 2, for the links with a roofed basin at either end. A workgroup takes a tile.
// Twin: packages/shared/src/water/step/roofed-links.ts.
//
// A link's owner computes it once, and moves the water at both ends. Sums of integers are the same in any order.
// A link that moves water marks both its tiles dirty, so no link moves any out of a sleeping tile or into one.

@group(0) @binding(5) var<storage> rest: array<i32>;
@group(0) @binding(6) var<storage> status: array<i32>;
@group(0) @binding(7) var<storage, read_write> after: array<atomic<i32>>;

fn markDirty(tile: i32) { atomicStore(&after[world.firstTile + tile], 1); }

fn moveRoofedWater(a: i32, b: i32, volume: i32) {
  atomicSub(&after[a], volume);
  atomicAdd(&after[b], volume);
}

// Computes the chain of one side, and returns 0 only if nothing changed.
fn transferRoofedLinks(column: i32, axis: i32, firstLink: i32) -> i32 {
  let neighbour = sideOf(column, axis).column;
  var changed = 0;
  var moved = 0;
  for (var link = firstLink; link != END; link = next[link]) {
    let a = shape[link];
    let b = shape[link + 1];
    let result = transfer(state[link], endOf(a, rest[column], status[a]), endOf(b, rest[neighbour], status[b]));
    atomicStore(&after[link], result.flow);
    changed |= result.flow ^ state[link];
    if result.volume == 0 { continue; }
    moveRoofedWater(a, b, result.volume);
    moved = 1;
  }
  if moved != 0 && tileOf(neighbour) != tileOf(column) { markDirty(tileOf(neighbour)); }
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
      if links[axis] != END { changed |= transferRoofedLinks(column, axis, links[axis]); }
    }
  }
  if changed != 0 { markDirty(tile); }
}
