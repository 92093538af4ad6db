// Turns the sand into what is drawn: a second texel for each basin. It runs after the mud pass and before the surface
// pass. A thread takes a column of the listed tiles.
// Twin: packages/client/src/engine/sand-surface.ts, which gives the layout of a texel.

@group(0) @binding(1) var<storage> firm: array<i32>;
@group(0) @binding(2) var<storage> next: array<i32>;
@group(0) @binding(3) var<storage> sand: array<i32>;
@group(0) @binding(4) var<storage> nextMud: array<f32>;
@group(0) @binding(5) var<uniform> priorityCount: u32;
@group(0) @binding(6) var<storage, read_write> texels: array<vec4f>;
@group(0) @binding(7) var<storage, read_write> tileFlags: array<atomic<i32>>;
@group(0) @binding(9) var<storage, read_write> sandTexels: array<vec4f>;
@group(0) @binding(10) var surfaceTexture: texture_storage_2d<rgba32float, write>;
@group(0) @binding(11) var sandTexture: texture_storage_2d<rgba32float, write>;

fn heightOf(span: i32) -> f32 { return f32((u32(span) >> 7) & ~15u) / ONE; }

// Updates the texel of a basin, and returns its flags.
fn updateTexel(column: i32, basin: i32, lag: f32) -> i32 {
  let index = texelOf(basin);
  let before = sandTexels[index];
  let floor = heightOf(firm[basin]);
  let depth = heightOf(bedSpan(firm[basin], sand[basin])) - floor;
  let kept = texels[index].z - before.y == floor;
  if kept && depth != before.y {
    texels[index] += vec4(vec3(depth - before.y), 0);
    textureStore(surfaceTexture, coordsOf(index), texels[index]);
  }
  let behind = select(0, (before.x - depth) * lag, kept);
  let drawn = select(depth + behind, depth, abs(behind) < SNAP);
  let texel = vec4(drawn, depth, nextMud[index], select(before.w, f32(bindingOf(sand[basin])), depth > 0));
  if any(texel != before) {
    sandTexels[index] = texel;
    textureStore(sandTexture, coordsOf(index), texel);
  }
  return select(0, SAND_MOVING, drawn != before.x) | select(0, flagsAt(column) << SAND_FLAGS, drawn > 0);
}

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let turn = turns[id.y];
  let column = columnOf(vec3(id.x, u32(turn.tile), 0));
  let lag = select(0, pow(SAND_LAG, f32(turn.ticks)), id.y < priorityCount);
  var flags = updateTexel(column, column, lag);
  for (var basin = next[column]; basin != END; basin = next[basin]) { flags |= updateTexel(column, basin, lag); }
  if flags != 0 { atomicOr(&tileFlags[turn.tile], flags); }
}
