// Rain and evaporation, after a transfer. One thread for each column. Twin: water/cpu-water.ts.

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let column = columnOf(id);
  let wetted = supplied(column, world.rain);
  let left = max(0, wetted - world.evaporation);
  // Even where the two cancel, the ledger has something to count, so the tile stays awake.
  if wetted != after[column] || left != wetted { after[world.firstTile + tileOf(column)] = 1; }
  after[column] = left;
}
