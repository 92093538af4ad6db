// Pass 2 for the sky links of a tile and its halo, into workgroup memory. It is the first part of `step-open.wgsl`.
// Twin: packages/shared/src/water/step/transfer.ts.
//
// A link in the halo is computed by both tiles from the same inputs, so what one loses the other gains.

const HALO_ROW = TILE + 2;

// V_to along x and along z.
var<workgroup> volumes: array<vec2i, HALO_ROW * HALO_ROW>;

fn volumeIndex(inTile: vec2i) -> i32 { return (inTile.y + 1) * HALO_ROW + inTile.x + 1; }

// What a link needs of a sky basin.
struct Source { column: i32, floor: i32, water: i32 }

fn sourceAt(column: i32) -> Source { return Source(column, floorOf(column), bounded(state[column])); }

// A link's V_to if the basin that it leaves has enough, and that basin.
struct Wanted { volume: i32, source: Source }

fn wantedBy(link: i32, a: Source, b: Source, dither: u32) -> Wanted {
  let velocity = state[link];
  let isBackward = velocity < 0;
  let source = Source(
    select(a.column, b.column, isBackward),
    select(a.floor, b.floor, isBackward),
    select(a.water, b.water, isBackward),
  );
  let volume = volumeOf(abs(velocity), source.floor + source.water - max(a.floor, b.floor), dither);
  return Wanted(select(volume, -volume, isBackward), source);
}

// A link's V_to is cut if its source runs short, which depends on the source's other links too. While none of those is
// fast, each takes at most a quarter of the water, rounded up. So only a link that takes about as much can be cut.
fn mayRunShort(wanted: Wanted) -> bool {
  return (wanted.volume != 0) & (4 * abs(wanted.volume) + 9 > wanted.source.water);
}

// A quarter of a voxel a tick.
const FAST = 1 << 22;

// Whether there is a fast link at either end of any link of a run of columns along z.
fn isNearFastLink(first: vec2i, length: i32) -> bool {
  let alongX = world.firstLink + vec3(partForX(first.x - 1), partForX(first.x), partForX(first.x + 1));
  let alongZ = world.firstLink + alongX.yz;
  let before = alongZ + partForZ(first.y - 1);
  var fastest = max(abs(state[before[0]]), abs(state[before[1]]));
  for (var i = 0; i <= length; i++) {
    let part = select(partForZ(first.y) + i * TILE, partForZ(first.y + length), i == length);
    let x = alongX + part;
    let z = alongZ + part;
    fastest = max(fastest, max(abs(state[x[0]]), max(abs(state[x[1]]), abs(state[x[2]]))));
    fastest = max(fastest, max(abs(state[z[0]]), abs(state[z[1]])));
  }
  return fastest > FAST;
}

// Tries both links of a column, and returns whether either may be wrong.
fn tryColumn(index: i32, here: Source, besideX: Source, besideZ: Source, dither: u32) -> bool {
  let alongX = wantedBy(skyLink(here.column, 0), here, besideX, dither);
  let alongZ = wantedBy(skyLink(here.column, 1), here, besideZ, dither);
  volumes[index] = vec2(alongX.volume, alongZ.volume);
  return mayRunShort(alongX) | mayRunShort(alongZ);
}

fn sourceFor(at: vec2i) -> Source { return sourceAt(partForX(at.x) + partForZ(at.y)); }

fn tryHalo(corner: vec2i, at: vec2i, dither: u32) -> bool {
  let besideX = sourceFor(at + vec2(1, 0));
  return tryColumn(volumeIndex(at - corner), sourceFor(at), besideX, sourceFor(at + vec2(0, 1)), dither);
}

fn tryStrip(first: vec2i, dither: u32) -> bool {
  let toX = partForX(first.x + 1) - partForX(first.x);
  let beyond = partForX(first.x) + partForZ(first.y + STRIP);
  let index = volumeIndex(first & vec2(TILE - 1));
  var here = sourceFor(first);
  var mayBeWrong = false;
  for (var i = 0; i < STRIP; i++) {
    let besideZ = sourceAt(select(here.column + TILE, beyond, i == STRIP - 1));
    mayBeWrong |= tryColumn(index + i * HALO_ROW, here, sourceAt(here.column + toX), besideZ, dither);
    here = besideZ;
  }
  return mayBeWrong;
}

// What the sky links would carry out of a column, if its water were enough.
fn outflowOf(source: Source, dither: u32) -> i32 {
  var total = 0;
  for (var direction = 0; direction < 4; direction++) {
    let side = sideOf(source.column, direction);
    if side.column == NONE { continue; }
    let speed = max(0, outward(state[skyLink(side.owner, side.axis)], direction));
    total += volumeOf(speed, source.floor + source.water - max(source.floor, floorOf(side.column)), dither);
  }
  return total;
}

// `transfer.wgsl` has already found what leaves a joined basin. With `isKept`, the V_to of any other goes to `scratch`.
fn exactVolume(at: vec2i, axis: i32, isNearFast: bool, isKept: bool, dither: u32) -> i32 {
  let here = sourceFor(at);
  let link = skyLink(here.column, axis);
  let wanted = wantedBy(link, here, sourceFor(at + vec2(1 - axis, axis)), dither);
  let column = wanted.source.column;
  if world.hasIrregularTiles != 0 && (scratch[column] & IS_JOINED) != 0 { return scratch[link]; }
  var volume = wanted.volume;
  if mayRunShort(wanted) || (isNearFast && volume != 0) {
    let share = shareWithin(wanted.source.water, outflowOf(wanted.source, dither));
    volume = sign(volume) * shareOf(abs(volume), share);
  }
  if isKept { scratch[link] = volume; }
  return volume;
}

// The halo is four runs of 33 columns, each of which starts at a corner.
fn haloCell(index: i32) -> vec2i {
  let along = index % (TILE + 1);
  let run = index / (TILE + 1);
  let turned = select(vec2(along - 1, -1), vec2(TILE, along - 1), (run & 1) != 0);
  return select(turned, TILE - 1 - turned, run >= 2);
}

// A bit for each deferred column of a strip.
fn deferredIn(firstColumn: i32) -> i32 {
  var bits = 0;
  for (var i = 0; i < STRIP; i++) { bits |= select(0, 1 << u32(i), scratch[firstColumn + i * TILE] != 0); }
  return bits;
}

fn keepVolumes(firstColumn: i32, firstIndex: i32) {
  for (var i = 0; i < STRIP; i++) {
    let volume = volumes[firstIndex + i * HALO_ROW];
    scratch[skyLink(firstColumn + i * TILE, 0)] = volume.x;
    scratch[skyLink(firstColumn + i * TILE, 1)] = volume.y;
  }
}

// A thread takes its strip, and about every second one a column of the halo. The first try has no branch, so that
// the thread waits for memory only once. Away from joined basins it is nearly always right. Returns `deferredIn`.
fn transferSkyLinks(corner: vec2i, first: vec2i, thread: i32, isByJoined: bool, dither: u32) -> i32 {
  let hasHalo = thread < 4 * (TILE + 1);
  let halo = corner + haloCell(thread);
  var isHaloFast = false;
  var redoesHalo = false;
  if hasHalo {
    isHaloFast = isNearFastLink(halo, 1);
    redoesHalo = tryHalo(corner, halo, dither) | isHaloFast;
  }
  let isStripFast = isNearFastLink(first, STRIP);
  var redoesStrip = tryStrip(first, dither) | isStripFast;
  var deferred = 0;
  if isByJoined {
    deferred = deferredIn(columnAt(first));
    redoesHalo |= hasHalo && scratch[sourceFor(halo).column] != 0;
    redoesStrip |= deferred != 0;
    if !redoesStrip { keepVolumes(columnAt(first), volumeIndex(first - corner)); }
  }
  for (var i = select(2 * STRIP, 0, redoesStrip); i < 2 * (STRIP + i32(redoesHalo)); i++) {
    let isOwned = i < 2 * STRIP;
    let at = select(halo, first + vec2(0, i >> 1), isOwned);
    let isNearFast = select(isHaloFast, isStripFast, isOwned);
    volumes[volumeIndex(at - corner)][i & 1] = exactVolume(at, i & 1, isNearFast, isOwned && isByJoined, dither);
  }
  return deferred;
}
