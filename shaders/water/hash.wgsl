// The hash of each tile. One thread for each column. Twin: water/hash.ts.

@group(0) @binding(4) var<storage, read_write> sums: array<atomic<i32>>;

fn term(key: i32, value: i32) -> i32 {
  return select(mix32(mix32(key) ^ value), 0, value == 0);
}

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let column = columnOf(id);
  let key = mix32(column);
  var sum = term(key + shape[column], state[column]);
  for (var basin = next[column]; basin != END; basin = next[basin]) {
    sum += term(key + shape[basin], state[basin]) + term(key - shape[basin], state[basin + 1]);
  }
  for (var axis = 0; axis < 2; axis++) {
    var place = axis;
    for (var link = skyLink(column, axis); link != END; link = next[link]) {
      sum += term(key + place, state[link]);
      place += 2;
    }
  }
  if sum != 0 { atomicAdd(&sums[tileOf(column)], sum); }
}
