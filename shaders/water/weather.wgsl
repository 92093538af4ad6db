// Rain, then evaporation, then what the ground soaks up, on each sky basin. A thread takes a column.
// Twin: packages/shared/src/water/step/weather.ts.

fn applyWeather(column: i32) {
  let soak = world.grounds[kindOf(column)].yz;
  let afterRain = supplied(after[column], amountNow(world.rain), roomIn(column));
  let left = max(0, max(0, afterRain - amountNow(world.evaporation)) - amountNow(soak));
  let isDrying = afterRain > 0 && any((soak | world.evaporation) != vec2(0));
  let isDrizzling = world.rain.y != 0 && afterRain < roomIn(column);
  if isDrizzling || afterRain != after[column] || isDrying { markDirty(tileOf(column)); }
  after[column] = left;
}

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
  applyWeather(columnOf(id));
}
