// Pass 2, for the links between two sky basins. A workgroup takes a tile, and a thread a strip of it along z.
// Twin: packages/shared/src/water/step/sky-links.ts.
//
// A link inside the tile is computed once, and workgroup memory carries its V_to to the far end. One that
// crosses an edge is computed by both tiles from the same inputs, so what one loses the other gains.

@group(0) @binding(5) var<storage> rest: array<i32>;
@group(0) @binding(6) var<storage> status: array<i32>;
@group(0) @binding(7) var<storage, read_write> after: array<i32>;

const STRIP = TILE_COLUMNS / WORKGROUP;

var<workgroup> gains: array<atomic<i32>, TILE_COLUMNS>;
var<workgroup> isDirty: atomic<i32>;
var<private> changed: i32;

// Where an array has only zeros to give, all threads read one word of it. That takes no bandwidth, and no branch.
fn skyEndOf(column: i32, prepared: bool) -> End {
  return endOf(column, rest[column & world.restMask], status[select(world.firstLink, column, prepared)]);
}

// Whether pass 1 runs for a column's tile. Where it does not, the status counts as 0.
fn isPrepared(column: i32) -> bool { return column != NONE && hasRoofs(tileOf(column)); }

fn addGain(column: i32, volume: i32) { atomicAdd(&gains[column & (TILE_COLUMNS - 1)], volume); }

// Computes a link that this tile owns, stores its flow, and returns its V_to.
fn transferOutward(link: i32, before: i32, a: End, b: End) -> i32 {
  let result = transfer(before, a, b);
  after[link] = result.flow;
  changed |= result.flow ^ before;
  return result.volume;
}

fn transferAlongStrip(first: i32) {
  let prepared = isPrepared(first);
  let alongX = sideOf(first, 0).column;
  let strideX = sideOf(first + TILE, 0).column - alongX;
  let preparedX = isPrepared(alongX);
  let last = first + (STRIP - 1) * TILE;
  let beyond = sideOf(last, 1).column;
  let preparedBeyond = isPrepared(beyond);

  var here = skyEndOf(first, prepared);
  var inflow = 0;
  for (var i = 0; i < STRIP; i++) {
    let column = first + i * TILE;
    let isLast = i == STRIP - 1;
    // Every read comes before the first branch, so that the thread waits for memory only once in a row.
    let flows = vec2(state[skyLink(column, 0)], state[skyLink(column, 1)]);
    let besideX = skyEndOf(alongX + i * strideX, preparedX);
    let besideZ = skyEndOf(select(column + TILE, beyond, isLast), select(prepared, preparedBeyond, isLast));
    var toX = 0;
    var toZ = 0;
    if alongX != NONE { toX = transferOutward(skyLink(column, 0), flows.x, here, besideX); }
    if !isLast || beyond != NONE { toZ = transferOutward(skyLink(column, 1), flows.y, here, besideZ); }
    addGain(column, inflow - toX - toZ);
    if (first & (TILE - 1)) != TILE - 1 { addGain(column + 1, toX); }
    changed |= here.status & TIMERS_CHANGED;
    inflow = toZ;
    here = besideZ;
  }
  if tileOf(last + TILE) == tileOf(last) { addGain(last + TILE, inflow); }
}

// Computes a link that a neighbouring tile owns, for the water that it brings.
fn transferInward(column: i32, direction: i32) {
  let side = sideOf(column, direction);
  if side.column == NONE { return; }
  let outside = skyEndOf(side.column, isPrepared(side.column));
  addGain(column, transfer(state[skyLink(side.owner, side.axis)], outside, skyEndOf(column, isPrepared(column))).volume);
}

fn transferSkyLinks(tile: i32, thread: i32) {
  let first = tile * TILE_COLUMNS;
  let along = thread & (TILE - 1);
  let row = thread >> 5;
  transferAlongStrip(first + row * STRIP * TILE + along);
  if row < 2 { transferInward(first + along * select(TILE, 1, row == 1), 2 + row); }
}

fn moveSkyWater(tile: i32, thread: i32) {
  let first = tile * TILE_COLUMNS;
  for (var i = thread; i < TILE_COLUMNS; i += WORKGROUP) {
    let gained = atomicLoad(&gains[i]);
    after[first + i] = state[first + i] + gained;
    changed |= gained;
  }
}

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) index: u32) {
  let tile = tileFor(group);
  let thread = i32(index);
  if tile == NONE { return; }
  if !isAwake(tile) {
    if thread == 0 { after[world.firstTile + tile] = 0; }
    return;
  }

  transferSkyLinks(tile, thread);
  workgroupBarrier();
  moveSkyWater(tile, thread);
  if changed != 0 { atomicStore(&isDirty, 1); }
  workgroupBarrier();
  if thread == 0 { after[world.firstTile + tile] = atomicLoad(&isDirty); }
}
