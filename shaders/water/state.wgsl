// The water, timers and velocities before a step. Twin: packages/shared/src/water/step/state.ts.
//
// A step writes their new values to `after`, and hands its own results from pass to pass in `scratch`. Each pass
// declares those two with the access that it needs. `scratch` holds:
//
//     at a link's slot      V_to, if the link is roofed or near a joined basin (see `lists.wgsl`)
//     at a basin's slot     its status: the number of wet links, plus the flags below
//     at a tile's slot      the last tick that it was awake for
//     after the slots       four outlets for each basin

@group(0) @binding(3) var<storage> state: array<i32>;

const IS_TIGHT = 1 << 16;
const WAS_TIGHT = 1 << 17;
const HAS_OUTLETS = 1 << 18;  // one of the basin's roofed links moves, so its outlets have been written
const IS_ON_SEAM = 1 << 19;
const IS_JOINED = 1 << 20;
const IS_DEFERRED = 1 << 21;  // one of the column's sky links has a joined end, so `step-open.wgsl` may get it wrong
// These change only with an edit. A sky basin that is not joined has no other status.
const LISTED_FLAGS = IS_ON_SEAM | IS_JOINED | IS_DEFERRED;

fn surfaceOf(basin: i32) -> i32 { return min(floorOf(basin) + state[basin], ceilingOf(basin)); }

fn firstOutletOf(basin: i32) -> i32 {
  let index = select(world.firstLink + ((basin - world.firstPair) >> 1), basin, basin < world.firstPair);
  return world.capacity + 4 * index;
}

// A tile that did not change, among tiles that did not, would only repeat its last step.
fn isAwake(tile: i32) -> bool {
  let dirty = state[world.firstTile + tile] | anyDirty(tilesBeside(tile)) | anyDirty(tilesAtCorners(tile));
  return dirty != 0 || world.maySleep == 0;
}

fn anyDirty(tiles: vec4i) -> i32 {
  let slots = tiles + world.firstTile;
  return state[slots.x] | state[slots.y] | state[slots.z] | state[slots.w];
}
