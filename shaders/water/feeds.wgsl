// Springs, sinks, the rim and showers. One thread for each feed. Twin: water/cpu-water.ts.

struct Feed { basin: i32, tile: i32, rate: i32, held: i32 }

@group(0) @binding(5) var<storage> feeds: array<Feed>;

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let index = id.y * ROW + id.x;
  if index >= arrayLength(&feeds) { return; }
  let feed = feeds[index];
  let water = select(feed.held, supplied(feed.basin, feed.rate), feed.held == FREE);
  if water != after[feed.basin] { after[world.firstTile + feed.tile] = 1; }
  after[feed.basin] = water;
}
