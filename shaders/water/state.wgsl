// The water, timers and flows before a step. Twin: packages/shared/src/water/step/state.ts.
//
// A step writes their new values to `after`, which each pass declares with the access that it needs.

@group(0) @binding(3) var<storage> state: array<i32>;

// Pass 1 writes a word of `status` for each basin: its number of wet links, plus these flags.
const IS_TIGHT = 1 << 16;
const WAS_TIGHT = 1 << 17;
const TIMERS_CHANGED = 1 << 18;  // on a sky basin, if the timer of any basin under it changed

fn surfaceOf(basin: i32) -> i32 { return min(floorOf(basin) + state[basin], ceilingOf(basin)); }

// A tile that did not change, beside tiles that did not, would only repeat its last step.
fn isAwake(tile: i32) -> bool {
  let beside = select(edges[tile] >> vec4(1), vec4(tile), edges[tile] == vec4(NONE)) + world.firstTile;
  let dirty = state[world.firstTile + tile] | state[beside.x] | state[beside.y] | state[beside.z] | state[beside.w];
  return dirty != 0 || world.maySleep == 0;
}
