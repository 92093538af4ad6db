// Water, pass 2: transfer. One thread for each column. Twin: water/plain-water.ts.
//
// Both ends of a link work out its V_to from the same inputs, so what one loses the other gains.

@group(0) @binding(5) var<storage> crosses: array<i32>;
@group(0) @binding(6) var<storage, read_write> after: array<i32>;

var<private> changed: i32;

fn degreeOf(basin: i32) -> i32 { return max(4, crosses[basin] >> 16); }
fn isTight(basin: i32) -> bool { return basin >= world.firstPair && after[basin + 1] > 0; }
fn wasTight(basin: i32) -> bool { return basin >= world.firstPair && state[basin + 1] > 0; }

// The link's new flow, and the water that crosses from a to b.
fn transfer(flowBefore: i32, a: i32, b: i32, hTo: i32) -> vec2i {
  if (state[a] | state[b]) == 0 { return vec2(0); }
  let sill = sillOf(a, b);
  let gap = min(ceilingOf(a), ceilingOf(b)) - sill;
  let ha = max(0, headOf(a) - sill);
  let hb = max(0, headOf(b) - sill);
  let tight = isTight(a) || isTight(b);
  let slammed = tight && !(wasTight(a) || wasTight(b));

  let c = conductance(min(max(ha, hb), gap), max(degreeOf(a), degreeOf(b)), tight);
  let flow = accelerate(select(flowBefore, flowBefore / 4, slammed), c, hTo);
  let vTo = flow + directFlow(c, hTo);
  let most = 256 * outflowCap(ha, state[a], degreeOf(a), gap, floorOf(b) < sill);
  let least = -256 * outflowCap(hb, state[b], degreeOf(b), gap, floorOf(a) < sill);
  return vec2(clamp(flow, least, most), clamp(vTo, least, most) / 256);
}

// The water that this column gains through a link. Its owner also stores the flow.
fn inflow(link: i32, a: i32, b: i32, hTo: i32, owned: bool) -> i32 {
  let result = transfer(state[link], a, b, hTo);
  if !owned { return result.y; }
  after[link] = result.x;
  changed |= result.x ^ state[link];
  return -result.y;
}

fn moveUnderRoofs(column: i32) {
  for (var basin = next[column]; basin != END; basin = next[basin]) {
    after[basin] = state[basin];
    changed |= after[basin + 1] ^ state[basin + 1];
  }
  for (var direction = 0; direction < 4; direction++) {
    let side = sideOf(column, direction);
    if side.column == NONE { continue; }
    for (var link = next[skyLink(side.owner, side.axis)]; link != END; link = next[link]) {
      let gain = inflow(link, shape[link], shape[link + 1], crosses[link], direction < 2);
      after[shape[link + (direction >> 1)]] += gain;
      changed |= gain;
    }
  }
}

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let column = columnOf(id);
  let tile = tileOf(column);
  if !isAwake(tile) { return; }

  var gain = 0;
  for (var direction = 0; direction < 4; direction++) {
    let side = sideOf(column, direction);
    if side.column == NONE { continue; }
    let owned = direction < 2;
    let hTo = (crosses[side.owner] >> u32(8 * side.axis)) & 255;
    gain += inflow(skyLink(side.owner, side.axis), side.owner, select(column, side.column, owned), hTo, owned);
  }
  after[column] = state[column] + gain;
  if hasRoofs(tile) { moveUnderRoofs(column); }
  if (changed | gain) != 0 { after[world.firstTile + tile] = 1; }
}
