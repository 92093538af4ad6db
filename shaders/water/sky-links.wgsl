// Water, pass 2, under the open sky: h_to, V_to and the new water. A workgroup for each tile, and a thread for
// each strip of it along z. Twin: water/plain-water.ts.
//
// A link inside the tile is worked out once, and workgroup memory carries its V_to to the far end. One that
// crosses an edge is worked out by both tiles from the same inputs, so what one loses the other gains.

@group(0) @binding(5) var<storage> rest: array<i32>;
@group(0) @binding(6) var<storage> traits: array<i32>;
@group(0) @binding(7) var<storage, read_write> after: array<i32>;

const STRIP = TILE_COLUMNS / WORKGROUP;

var<workgroup> gains: array<atomic<i32>, TILE_COLUMNS>;
var<workgroup> stirred: atomic<i32>;
var<private> changed: i32;

// Where an array has only zeros to give, all read one word of it. That takes no bandwidth, and no branch.
fn skyOf(column: i32, surveyed: bool) -> End {
  return endOf(column, rest[column & world.restMask], traits[select(world.firstLink, column, surveyed)]);
}

fn isSurveyed(column: i32) -> bool { return column != NONE && hasRoofs(tileOf(column)); }

fn gain(column: i32, volume: i32) { atomicAdd(&gains[column & (TILE_COLUMNS - 1)], volume); }

// The water that leaves by a link of this tile's own.
fn outflow(link: i32, before: i32, a: End, b: End) -> i32 {
  let result = transfer(before, a, b);
  after[link] = result.flow;
  changed |= result.flow ^ before;
  return result.volume;
}

fn transferAlongStrip(first: i32) {
  let surveyed = isSurveyed(first);
  let alongX = sideOf(first, 0).column;
  let strideX = sideOf(first + TILE, 0).column - alongX;
  let surveyedX = isSurveyed(alongX);
  let last = first + (STRIP - 1) * TILE;
  let beyond = sideOf(last, 1).column;
  let surveyedBeyond = isSurveyed(beyond);

  var here = skyOf(first, surveyed);
  var inflow = 0;
  for (var i = 0; i < STRIP; i++) {
    let column = first + i * TILE;
    let isLast = i == STRIP - 1;
    // All that a row reads is asked for at once, before any branch, so that it waits for memory only once.
    let flows = vec2(state[skyLink(column, 0)], state[skyLink(column, 1)]);
    let besideX = skyOf(alongX + i * strideX, surveyedX);
    let besideZ = skyOf(select(column + TILE, beyond, isLast), select(surveyed, surveyedBeyond, isLast));
    var toX = 0;
    var toZ = 0;
    if alongX != NONE { toX = outflow(skyLink(column, 0), flows.x, here, besideX); }
    if !isLast || beyond != NONE { toZ = outflow(skyLink(column, 1), flows.y, here, besideZ); }
    gain(column, inflow - toX - toZ);
    if (first & (TILE - 1)) != TILE - 1 { gain(column + 1, toX); }
    changed |= here.traits & TIMERS_RAN;
    inflow = toZ;
    here = besideZ;
  }
  if tileOf(last + TILE) == tileOf(last) { gain(last + TILE, inflow); }
}

fn transferInward(column: i32, direction: i32) {
  let side = sideOf(column, direction);
  if side.column == NONE { return; }
  let outside = skyOf(side.column, isSurveyed(side.column));
  gain(column, transfer(state[skyLink(side.owner, side.axis)], outside, skyOf(column, isSurveyed(column))).volume);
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

  let first = tile * TILE_COLUMNS;
  let along = thread & (TILE - 1);
  let row = thread >> 5;
  transferAlongStrip(first + row * STRIP * TILE + along);
  if row < 2 { transferInward(first + along * select(TILE, 1, row == 1), 2 + row); }
  workgroupBarrier();

  for (var i = thread; i < TILE_COLUMNS; i += WORKGROUP) {
    let gained = atomicLoad(&gains[i]);
    after[first + i] = state[first + i] + gained;
    changed |= gained;
  }
  if changed != 0 { atomicStore(&stirred, 1); }
  workgroupBarrier();
  if thread == 0 { after[world.firstTile + tile] = atomicLoad(&stirred); }
}
