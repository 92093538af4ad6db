// Rain and then evaporation, on each sky basin. A thread takes a column.
// Twin: packages/shared/src/water/step/weather.ts.

fn applyWeather(column: i32) {
  let afterRain = supplied(after[column], world.rain, roomIn(column));
  let afterEvaporation = max(0, afterRain - world.evaporation);
  // Even where the two cancel, the ledger has something to count, so the tile stays awake.
  if afterRain != after[column] || afterEvaporation != afterRain { markDirty(tileOf(column)); }
  after[column] = afterEvaporation;
}

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
  applyWeather(columnOf(id));
}
