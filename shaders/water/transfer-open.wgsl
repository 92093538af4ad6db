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

// A basin with four links can run short only if one of them takes over a quarter of it.
fn mayRunShort(wanted: Wanted) -> bool { return 4 * abs(wanted.volume) > wanted.source.water; }

// Where there are roofs or seams, `transfer.wgsl` has gone first, and later passes read V_to from `scratch`.
fn transferSkyLink(link: i32, wanted: Wanted, isOwned: bool, dither: u32) -> i32 {
  let column = wanted.source.column;
  if isIrregular(tileOf(column)) { return scratch[link]; }
  var volume = wanted.volume;
  if mayRunShort(wanted) {
    let share = shareWithin(wanted.source.water, dot(outflowsOf(column, sidesOf(column), dither), vec4(1)));
    volume = sign(volume) * shareOf(abs(volume), share);
  }
  if isOwned && world.hasIrregularTiles != 0 { scratch[link] = volume; }
  return volume;
}

fn transferSkyLinks(at: vec2i, isOwned: bool, dither: u32) -> vec2i {
  let here = sourceAt(partForX(at.x) + partForZ(at.y));
  let besideX = sourceAt(partForX(at.x + 1) + partForZ(at.y));
  let besideZ = sourceAt(partForX(at.x) + partForZ(at.y + 1));
  let links = vec2(skyLink(here.column, 0), skyLink(here.column, 1));
  let alongX = wantedBy(links.x, here, besideX, dither);
  let alongZ = wantedBy(links.y, here, besideZ, dither);
  return vec2(transferSkyLink(links.x, alongX, isOwned, dither), transferSkyLink(links.y, alongZ, isOwned, dither));
}

// The first try has no branch, so that the thread waits for memory only once. It is nearly always right.
fn transferStrip(first: vec2i, dither: u32) {
  let start = partForX(first.x) + partForZ(first.y);
  let toX = partForX(first.x + 1) - partForX(first.x);
  let beyond = partForX(first.x) + partForZ(first.y + STRIP);
  let index = volumeIndex(first & vec2(TILE - 1));
  var here = sourceAt(start);
  var mayBeWrong = world.hasIrregularTiles != 0;
  for (var i = 0; i < STRIP; i++) {
    let besideZ = sourceAt(select(here.column + TILE, beyond, i == STRIP - 1));
    let alongX = wantedBy(skyLink(here.column, 0), here, sourceAt(here.column + toX), dither);
    let alongZ = wantedBy(skyLink(here.column, 1), here, besideZ, dither);
    volumes[index + i * HALO_ROW] = vec2(alongX.volume, alongZ.volume);
    mayBeWrong |= mayRunShort(alongX) | mayRunShort(alongZ);
    here = besideZ;
  }
  for (var i = 0; i < STRIP && mayBeWrong; i++) {
    volumes[index + i * HALO_ROW] = transferSkyLinks(first + vec2(0, i), true, dither);
  }
}

// The halo is four runs of 33 columns, each of which starts at a corner.
fn transferHalo(corner: vec2i, index: i32, dither: u32) {
  let along = index % (TILE + 1);
  let run = index / (TILE + 1);
  let turned = select(vec2(along - 1, -1), vec2(TILE, along - 1), (run & 1) != 0);
  let inTile = select(turned, TILE - 1 - turned, run >= 2);
  volumes[volumeIndex(inTile)] = transferSkyLinks(corner + inTile, false, dither);
}
