// What a pass knows about the world as a whole, and how its threads are numbered. `GpuWater` writes the uniform.

struct World {
  size: vec3i,
  tilesX: i32,
  firstLink: i32,  // also the number of columns
  firstTile: i32,
  firstPair: i32,
  capacity: i32,  // the number of slots; the state holds the tick after them
  maySleep: i32,
  restMask: i32,  // 0 while every rest level is 0, and otherwise −1
  isSpinning: i32,
  hasIrregularTiles: i32,  // whether there may be roofs or seams
  rain: vec2i,  // a rate is whole units and a fraction
  evaporation: vec2i,
  tideRange: i32,
  tidePeriod: i32,
  tidePhase: i32,
  swellHeight: i32,
  swellPeriod: i32,
  swellPhase: i32,
  // These are `Coefficients` in TypeScript.
  fluidity: i32,
  threshold: i32,
  inertia: i32,
  deep: i32,
  perFluidity: i32,
  critical: i32,
  cling: i32,
  film: i32,
  fall: i32,
  isStiff: i32,
  carrying: i32,  // this and `strengths` are `SandCoefficients`
  grounds: array<vec4i, 8>,  // for each kind of ground: its friction, and the rate that it soaks up
  rim: vec4i,
  strengths: array<vec4i, 3>,
}

@group(0) @binding(0) var<uniform> world: World;

// The depth above which water is drawn, in voxels. Twin: packages/client/src/engine/surface.ts.
fn dampDepth() -> f32 { return DAMP_DEPTH * f32(world.film) / f32(FILM); }

// A pass over columns runs one row of workgroups for each tile.
fn columnOf(id: vec3u) -> i32 { return i32(id.y) * TILE_COLUMNS + i32(id.x); }

// A pass over tiles runs one workgroup for each. Its last row may be short.
fn tileFor(group: vec3u) -> i32 {
  let tile = i32(group.y * (ROW / WORKGROUP) + group.x);
  return select(NONE, tile, tile * TILE_COLUMNS < world.firstLink);
}

// value / 2^bits, toward zero. WGSL's own division guards against a zero, and is slow.
fn shiftTowardZero(value: i32, bits: u32) -> i32 { return (value + i32(u32(value >> 31) >> (32 - bits))) >> bits; }
