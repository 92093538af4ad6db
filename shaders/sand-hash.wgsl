// The hash of each tile's sand, by which a page finds the tiles to read back. A thread takes a column.
// Twin: `hashSandTile` in packages/client/src/engine/sand-follower.ts.

@group(0) @binding(5) var<storage, read_write> sums: array<atomic<i32>>;
@group(0) @binding(6) var<storage> sand: array<i32>;

fn term(basin: i32) -> i32 {
  return select(mix32(mix32(basin) ^ sand[basin]), 0, sand[basin] == 0);
}

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let column = columnOf(id);
  var sum = term(column);
  for (var basin = next[column]; basin != END; basin = next[basin]) { sum += term(basin); }
  if sum != 0 { atomicAdd(&sums[tileOf(column)], sum); }
}
