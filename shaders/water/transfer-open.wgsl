// Pass 2 for the sky links of a tile and its halo, into workgroup memory. It is the first part of `step-open.wgsl`.
// Twin: packages/shared/src/water/step/transfer.ts.
//
// A link in the halo is computed by both tiles from the same inputs, so what one loses the other gains.
// The outer ring of the halo is there only to find fast links.

const HALO = 2;
const HALO_ROW = TILE + 2 * HALO;
// A thread takes a run of this many columns along z. The runs leave out the last row, and read only its velocities.
const RUN = 5;
const RUN_COUNT = HALO_ROW * (HALO_ROW - 1) / RUN;
const_assert HALO_ROW % RUN == 1;
const_assert RUN_COUNT <= TILE_COLUMNS / STRIP;

// V_to along x and along z.
var<workgroup> volumes: array<vec2i, RUN_COUNT * RUN>;
// Whether any link of the tile or its halo flows at a quarter of a voxel a tick, or faster.
var<workgroup> hasFastLink: atomic<i32>;
const FAST = 1 << 22;

fn volumeIndex(inTile: vec2i) -> i32 { return (inTile.y + HALO) * HALO_ROW + inTile.x + HALO; }

// What a link needs of a sky basin.
struct Source { floor: i32, head: i32 }

fn sourceAt(column: i32) -> Source { return Source(floorOf(column), floorOf(column) + bounded(state[column])); }

// A link's V_to if the basin that it leaves has enough, and whether that is in doubt.
struct Wanted { volume: i32, mayRunShort: bool }

// While none of a basin's links is fast, each takes at most a quarter of its water, rounded up. So only a link that
// takes about as much can be cut.
fn wantedBy(velocity: i32, a: Source, b: Source, dither: u32) -> Wanted {
  let height = select(a.head, b.head, velocity < 0) - max(a.floor, b.floor);
  let volume = volumeOf(abs(velocity), height, dither);
  return Wanted(select(volume, -volume, velocity < 0), (volume != 0) & (4 * volume + 9 > height));
}

fn velocitiesOf(column: i32) -> vec2i { return vec2(state[skyLink(column, 0)], state[skyLink(column, 1)]); }

// Stores a run's V_to as though no basin ran short, and returns whether one may.
fn tryRun(first: vec2i, firstIndex: i32, dither: u32) -> bool {
  let partsX = vec2(partForX(first.x), partForX(first.x + 1));
  var columns = partsX + partForZ(first.y);
  var here = sourceAt(columns[0]);
  // FAST is a power of two, so the speeds' bits will do for their maximum.
  var speedBits = 0;
  var mayRunShort = false;
  for (var i = 0; i < RUN; i++) {
    let velocity = velocitiesOf(columns[0]);
    let alongX = wantedBy(velocity.x, here, sourceAt(columns[1]), dither);
    columns = partsX + partForZ(first.y + i + 1);
    let besideZ = sourceAt(columns[0]);
    let alongZ = wantedBy(velocity.y, here, besideZ, dither);
    volumes[firstIndex + i * HALO_ROW] = vec2(alongX.volume, alongZ.volume);
    mayRunShort |= alongX.mayRunShort | alongZ.mayRunShort;
    speedBits |= abs(velocity.x) | abs(velocity.y);
    here = besideZ;
  }
  let beyond = velocitiesOf(columns[0]);
  if u32(speedBits | abs(beyond.x) | abs(beyond.y)) >= FAST { atomicStore(&hasFastLink, 1); }
  return mayRunShort;
}

// The share of its outflow that the sky basin at a cell can supply.
fn shareAt(at: vec2i, dither: u32) -> i32 {
  let x = vec3(partForX(at.x - 1), partForX(at.x), partForX(at.x + 1));
  let z = vec3(partForZ(at.y - 1), partForZ(at.y), partForZ(at.y + 1));
  let column = x[1] + z[1];
  let beside = x.zyxy + z.yzyx;
  let source = sourceAt(column);
  let speeds = vec4(velocitiesOf(column), -state[skyLink(beside[2], 0)], -state[skyLink(beside[3], 1)]);
  var total = 0;
  for (var i = 0; i < 4; i++) {
    total += volumeOf(max(0, speeds[i]), source.head - max(source.floor, floorOf(beside[i])), dither);
  }
  return shareWithin(source.head - source.floor, total);
}

// Cuts the V_to of a run's links to what their sources can supply.
fn limitRun(first: vec2i, firstIndex: i32, dither: u32) {
  for (var i = 0; i < RUN; i++) {
    let at = first + vec2(0, i);
    let wanted = volumes[firstIndex + i * HALO_ROW];
    if all(wanted == vec2(0)) { continue; }
    let isBackward = vec2i(wanted < vec2(0));
    volumes[firstIndex + i * HALO_ROW] = sign(wanted) * vec2(
      shareOf(abs(wanted.x), shareAt(at + vec2(isBackward.x, 0), dither)),
      shareOf(abs(wanted.y), shareAt(at + vec2(0, isBackward.y), dither)),
    );
  }
}

// Takes the V_to out of joined basins from `transfer.wgsl`, and keeps the tile's other V_to for the later passes.
fn exchangeRun(corner: vec2i, first: vec2i) {
  for (var i = 0; i < RUN; i++) {
    let at = first + vec2(0, i);
    let column = wrappedColumn(at);
    let beside = vec2(wrappedColumn(at + vec2(1, 0)), wrappedColumn(at + vec2(0, 1)));
    let sources = select(vec2(column), beside, velocitiesOf(column) < vec2(0));
    let flags = vec2(scratch[sources.x], scratch[sources.y]);
    let isOwned = all(vec2u(at - corner) < vec2(TILE));
    let index = volumeIndex(at - corner);
    for (var axis = 0; axis < 2; axis++) {
      if (flags[axis] & IS_JOINED) != 0 {
        volumes[index][axis] = scratch[skyLink(column, axis)];
      } else if isOwned {
        scratch[skyLink(column, axis)] = volumes[index][axis];
      }
    }
  }
}

fn transferSkyLinks(corner: vec2i, thread: u32, isByJoined: bool, dither: u32) {
  let hasRun = thread < RUN_COUNT;
  let inTile = vec2i(vec2(thread % HALO_ROW, thread / HALO_ROW * RUN)) - HALO;
  var mayRunShort = false;
  if hasRun { mayRunShort = tryRun(corner + inTile, volumeIndex(inTile), dither); }
  workgroupBarrier();
  if !hasRun { return; }
  if mayRunShort || atomicLoad(&hasFastLink) != 0 { limitRun(corner + inTile, volumeIndex(inTile), dither); }
  if isByJoined { exchangeRun(corner, corner + inTile); }
}
