// The second pass of the sand's step: each basin takes the sand that it was given, and gets the span of its new bed.
// A thread takes a column. Twin: packages/shared/src/sand/step/settle.ts.

@group(0) @binding(2) var<storage> next: array<i32>;
@group(0) @binding(4) var<storage> edges: array<vec4i>;
@group(0) @binding(8) var<storage, read_write> gains: array<i32>;

fn hasGiven(tile: i32) -> bool { return tile != NONE && gains[world.firstTile + tile] == state[world.capacity] + 1; }

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let tile = i32(id.y);
  let beside = edges[tile] >> vec4(1);
  if !(hasGiven(tile) || hasGiven(beside.x) || hasGiven(beside.y) || hasGiven(beside.z) || hasGiven(beside.w)) { return; }
  var hasChanged = id.x == 0 && hasGiven(tile);
  for (var basin = columnOf(id);;) {
    let gain = gains[basin];
    let word = sand[basin] + gain;
    if gain != 0 {
      sand[basin] = word;
      gains[basin] = 0;
      hasChanged |= !hasGiven(tile);
    }
    shape[basin] = bedSpan(firm[basin], word);
    if shape[world.firstTile + tile] == 0 || next[basin] == END { break; }
    basin = next[basin];
  }
  if hasChanged { markDirty(tile); }
}
