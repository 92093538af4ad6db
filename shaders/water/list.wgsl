// Writes the lists of `lists.wgsl`, and the flags of a sky basin's status that only an edit changes. A workgroup takes
// a tile. An edit marks each tile whose chains it changed as dirty, so a tile that sleeps has the right list already.

@group(0) @binding(6) var<storage, read_write> scratch: array<i32>;
@group(0) @binding(8) var<storage, read_write> lists: array<i32>;

var<workgroup> count: atomic<i32>;
var<workgroup> hasJoined: atomic<i32>;

fn flagsOf(column: i32) -> i32 {
  let cell = vec2(column, column >> 5) & vec2(31);
  if any((seamsOf(tileOf(column)) != vec4(0)) & (vec4(31 - cell, cell) == vec4(0))) { return IS_JOINED | IS_ON_SEAM; }
  let links = firstRoofedLinks(sidesOf(column));
  var flags = 0;
  for (var direction = 0; direction < 4; direction++) {
    if links[direction] != END && nearBasin(links[direction], direction) == column { flags = IS_JOINED; }
  }
  return flags;
}

fn listColumn(column: i32) {
  // The column itself comes last, after those at the far ends of its sky links.
  var flags = 0;
  for (var i = 0; i < 3; i++) {
    let end = select(sideOf(column, i).column, column, i == 2);
    if end == NONE { continue; }
    let found = flagsOf(end);
    if found != 0 { flags = select(IS_DEFERRED, IS_DEFERRED | found, i == 2); }
  }
  scratch[column] = flags;
  if (flags & IS_JOINED) != 0 { atomicStore(&hasJoined, 1); }
  if flags != 0 || next[column] != END { lists[listSlot(tileOf(column), atomicAdd(&count, 1))] = column; }
}

fn mayHaveList(tile: i32) -> bool {
  let beside = tilesBeside(tile);
  return hasRoofs(tile) || hasRoofs(beside.x) || hasRoofs(beside.y) || any(seamsOf(tile) != vec4(0));
}

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
  let tile = tileFor(group);
  if tile == NONE || !isAwake(tile) { return; }
  if mayHaveList(tile) || lists[countSlot(tile)] != 0 {
    for (var i = i32(thread); i < TILE_COLUMNS; i += WORKGROUP) { listColumn(tile * TILE_COLUMNS + i); }
  }
  storageBarrier();
  workgroupBarrier();
  if thread != 0 { return; }
  lists[countSlot(tile)] = atomicLoad(&count);
  lists[firstJoinedSlot() + tile] = atomicLoad(&hasJoined);
}
