// The hash of each tile. A thread takes a column. Twin: packages/shared/src/water/step/hash.ts.

@group(0) @binding(5) var<storage, read_write> sums: array<atomic<i32>>;
@group(0) @binding(6) var<storage> sand: array<i32>;

fn term(key: i32, value: i32) -> i32 {
  return select(mix32(mix32(key) ^ value), 0, value == 0);
}

fn hashBasin(key: i32, basin: i32) -> i32 {
  // In a world with no sand, that buffer is a single 0.
  let word = sand[min(u32(basin), arrayLength(&sand) - 1)];
  return term(key + shape[basin], state[basin]) + term(key ^ shape[basin], word);
}

fn hashColumn(column: i32) -> i32 {
  let key = mix32(column);
  var sum = hashBasin(key, column);
  for (var basin = next[column]; basin != END; basin = next[basin]) {
    sum += hashBasin(key, basin) + term(key - shape[basin], state[timerOf(basin)]);
  }
  for (var axis = 0; axis < 2; axis++) {
    var position = axis;
    for (var link = skyLink(column, axis); link != END; link = next[link]) {
      sum += term(key + position, state[link]);
      position += 2;
    }
  }
  return sum;
}

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let column = columnOf(id);
  let sum = hashColumn(column);
  if sum != 0 { atomicAdd(&sums[tileOf(column)], sum); }
}
