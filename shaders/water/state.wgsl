// The water, timers and velocities before a step. Twin: packages/shared/src/water/step/state.ts.
//
// A step writes their new values to `after`, and hands its own results from pass to pass in `scratch`. Each pass
// declares those two with the access that it needs. `scratch` holds:
//
//     at a link's slot      V_to
//     at a basin's slot     its status: the number of wet links, plus the flags below
//     at a tile's slot      the last tick that it was awake for
//     after the slots       four outlets for each basin

@group(0) @binding(3) var<storage> state: array<i32>;

const IS_TIGHT = 1 << 16;
const WAS_TIGHT = 1 << 17;
const HAS_OUTLETS = 1 << 18;  // one of the basin's roofed links moves, so its outlets have been written
const IS_ON_SEAM = 1 << 19;

fn surfaceOf(basin: i32) -> i32 { return min(floorOf(basin) + state[basin], ceilingOf(basin)); }

fn firstOutletOf(basin: i32) -> i32 {
  let index = select(world.firstLink + ((basin - world.firstPair) >> 1), basin, basin < world.firstPair);
  return world.capacity + 4 * index;
}

// A tile that did not change, among tiles that did not, would only repeat its last step.
fn isAwake(tile: i32) -> bool {
  if state[world.firstTile + tile] != 0 || world.maySleep == 0 { return true; }
  return (anyDirty(tile, edges[tile] >> vec4(1)) | anyDirty(tile, cornersOf(tile))) != 0;
}

fn anyDirty(tile: i32, others: vec4i) -> i32 {
  let slots = select(others, vec4(tile), others == vec4(NONE)) + world.firstTile;
  return state[slots.x] | state[slots.y] | state[slots.z] | state[slots.w];
}

// Only in these tiles does `move` run, and a basin have a status.
fn isIrregular(tile: i32) -> bool {
  return world.hasIrregularTiles != 0 && (hasRoofs(tile) || any(seamsOf(tile) != vec4(0)));
}

// Whether any link that a tile owns may touch a roof or a seam.
fn needsGathering(tile: i32) -> bool {
  let beside = select(edges[tile].xy >> vec2(1), vec2(tile), edges[tile].xy == vec2(NONE));
  return isIrregular(tile) || hasRoofs(beside.x) || hasRoofs(beside.y);
}
