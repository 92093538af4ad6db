// Turns the water into what is drawn: a texel for each basin. A thread takes a column of the listed tiles.
// Twin: packages/client/src/engine/surface.ts, which gives the layout of a texel.

struct Easing { eases: bool, ticks: f32 }

@group(0) @binding(5) var<uniform> priorityCount: u32;
@group(0) @binding(6) var<storage, read_write> texels: array<vec4f>;
@group(0) @binding(7) var<storage, read_write> tileFlags: array<atomic<i32>>;
// The texture that materials read. A pass cannot read it back, so `texels` holds the same.
@group(0) @binding(10) var surfaceTexture: texture_storage_2d<rgba32float, write>;

// A link's velocity times the depth that it carries, up to the depth of the basin.
fn flowOf(basin: i32, link: i32, direction: i32, other: i32) -> f32 {
  let upstream = select(other, basin, (state[link] > 0) == (direction < 2));
  let carried = carriedDepth(upstream, basin + other - upstream);
  return f32(state[link]) * f32(min(carried, surfaceOf(basin) - floorOf(basin)));
}

// A wet basin's velocity, in voxels a second.
fn velocityOf(column: i32, basin: i32) -> vec2f {
  var sum = vec2f(0);
  for (var direction = 0; direction < 4; direction++) {
    let side = sideOf(column, direction);
    if side.column == NONE { continue; }
    let first = skyLink(side.owner, side.axis);
    var flow = 0.0;
    if basin == column { flow = flowOf(basin, first, direction, side.column); }
    for (var link = next[first]; link != END; link = next[link]) {
      if nearBasin(link, direction) == basin { flow += flowOf(basin, link, direction, farBasin(link, direction)); }
    }
    sum += select(vec2(flow, 0), vec2(0, flow), (direction & 1) == 1);
  }
  return sum * (VELOCITY_UNIT / 2) / f32(surfaceOf(basin) - floorOf(basin));
}

// Updates the texel of a basin, and returns whether there is water to draw.
fn updateTexel(column: i32, basin: i32, easing: Easing) -> bool {
  let index = texelOf(basin);
  let before = texels[index];
  let ground = f32(floorOf(basin)) / ONE;
  let level = f32(surfaceOf(basin)) / ONE;
  let depth = level - ground;
  // A reshaped basin starts anew. Otherwise the level eases, which hides the jitter of the network.
  let kept = before.z == ground;
  let last = select(level, before.x, kept && easing.eases);
  foam[index].shown = foam[index].next;
  var bytes = select(0, min(0, select(before.w, -DRYING_TICKS, before.w > 0) + easing.ticks), kept);
  if depth > dampDepth() {
    let velocity = velocityOf(column, basin) / TOP_SHOWN_SPEED;
    let speed = 128 + round(127 * sign(velocity) * sqrt(min(abs(velocity), vec2(1))));
    bytes = speed.x + speed.y * 256 + round(255 * foam[index].shown) * 65536;
  }
  let eased = select(mix(level, last, pow(LAG, easing.ticks)), level, abs(level - last) < SNAP);
  let texel = vec4(eased, last, ground, bytes);
  if any(texel != before) {
    texels[index] = texel;
    textureStore(surfaceTexture, coordsOf(index), texel);
  }
  return max(eased, level) - ground > dampDepth();
}

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let column = columnOf(vec3(id.x, u32(turns[id.y].tile), 0));
  let easing = Easing(id.y < priorityCount, f32(turns[id.y].ticks));
  var wet = updateTexel(column, column, easing);
  for (var basin = next[column]; basin != END; basin = next[basin]) {
    wet |= updateTexel(column, basin, easing);
  }
  if wet { atomicOr(&tileFlags[tileOf(column)], flagsAt(column)); }
}
