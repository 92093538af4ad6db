// Turns the water into what is drawn: a texel for each basin. A thread takes a column of the listed tiles.
// Twin: packages/client/src/engine/surface.ts, which gives the layout of a texel.

struct Easing { eases: bool, ticks: f32 }

@group(0) @binding(5) var<uniform> priorityCount: u32;
@group(0) @binding(6) var<storage, read_write> texels: array<vec4f>;
@group(0) @binding(7) var<storage, read_write> wetTiles: array<atomic<i32>>;
@group(0) @binding(8) var<storage> tiles: array<i32>;
@group(0) @binding(9) var<storage> waited: array<i32>;
// The texture that materials read. A pass cannot read it back, so `texels` holds the same.
@group(0) @binding(10) var surfaceTexture: texture_storage_2d<rgba32float, write>;

const OUTWARD = array(vec2f(1, 0), vec2f(0, 1), vec2f(-1, 0), vec2f(0, -1));

// The mean of the flows through a basin's opposite sides, in voxels a second.
fn velocityOf(column: i32, basin: i32, depth: f32) -> vec2f {
  var sum = vec2f(0);
  for (var direction = 0; direction < 4; direction++) {
    let side = sideOf(column, direction);
    if side.column == NONE { continue; }
    let first = skyLink(side.owner, side.axis);
    var flow = select(0.0, f32(state[first]), basin == column);
    for (var link = next[first]; link != END; link = next[link]) {
      flow += select(0.0, f32(state[link]), nearBasin(link, direction) == basin);
    }
    sum += abs(OUTWARD[direction]) * flow;
  }
  return sum * (TICKS_PER_SECOND / (2.0 * 256 * ONE)) / depth;
}

// Updates the texel of a basin, and returns whether there is water to draw.
fn updateTexel(column: i32, basin: i32, index: i32, easing: Easing) -> bool {
  let before = texels[index];
  let ground = f32(floorOf(basin)) / ONE;
  let level = f32(surfaceOf(basin)) / ONE;
  let depth = level - ground;
  // A reshaped basin starts anew. Otherwise the level eases, which hides the jitter of the network.
  let kept = before.z == ground;
  let last = select(level, before.x, kept && easing.eases);
  var speed = vec2f(0);
  var damp = select(0.0, max(0, floor(before.w / 65536) - easing.ticks), kept);
  if depth > DAMP_DEPTH {
    let velocity = velocityOf(column, basin, depth) / TOP_SHOWN_SPEED;
    speed = round(127 * sign(velocity) * sqrt(min(abs(velocity), vec2(1))));
    damp = 255;
  }
  let eased = select(mix(level, last, pow(LAG, easing.ticks)), level, abs(level - last) < 1.0 / 1024);
  let texel = vec4(eased, last, ground, damp * 65536 + (speed.y + 128) * 256 + speed.x + 128);
  if any(texel != before) {
    texels[index] = texel;
    textureStore(surfaceTexture, vec2(index % ROW, index / ROW), texel);
  }
  return max(eased, level) - ground > DAMP_DEPTH;
}

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let column = columnOf(vec3(id.x, u32(tiles[id.y]), 0));
  let easing = Easing(id.y < priorityCount, f32(waited[id.y]));
  var wet = updateTexel(column, column, column, easing);
  for (var basin = next[column]; basin != END; basin = next[basin]) {
    wet |= updateTexel(column, basin, world.firstLink + (basin - world.firstPair) / 2, easing);
  }
  if !wet { return; }
  let cell = cellOf(column) & vec2(31);
  let nearEdges = select(vec4(0), vec4(2, 4, 8, 16), vec4(31 - cell, cell) < vec4(WET_MARGIN));
  atomicOr(&wetTiles[tileOf(column)], 1 + dot(nearEdges, vec4(1)));
}
