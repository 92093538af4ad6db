// The current that the picture follows. Twin: packages/shared/src/water/current.ts.

// The depth of the water that a link carries out of a basin, toward another.
fn carriedDepth(basin: i32, other: i32) -> i32 {
  let depth = min(surfaceOf(basin), ceilingOf(other)) - max(floorOf(basin), floorOf(other));
  return select(min(depth, world.deep), 0, depth < world.film);
}

// A link's outward velocity, spread over the whole depth of the basin that it leaves.
fn averaged(outward: i32, basin: i32, other: i32, depth: i32) -> i32 {
  let velocity = outward / 256;
  let upstream = select(other, basin, velocity > 0);
  let carried = carriedDepth(upstream, basin + other - upstream);
  return select(velocity * (carried * 1024 / depth) / 1024, velocity, carried >= depth);
}

// The velocity with which a basin's water leaves by one side, averaged over its depth, in 1/65536 voxel a tick.
fn outflowOf(column: i32, basin: i32, direction: i32) -> i32 {
  let depth = surfaceOf(basin) - floorOf(basin);
  let side = sideOf(column, direction);
  if depth <= 0 || side.column == NONE { return 0; }
  let first = skyLink(side.owner, side.axis);
  let outward = select(-1, 1, direction < 2);
  var outflow = 0;
  if basin == column { outflow = averaged(outward * state[first], basin, side.column, depth); }
  for (var link = next[first]; link != END; link = next[link]) {
    if nearBasin(link, direction) != basin { continue; }
    outflow += averaged(outward * state[link], basin, farBasin(link, direction), depth);
  }
  return outflow;
}
