// Springs, sinks, the world's edges and showers. A thread takes a feed.
// Twin: packages/shared/src/water/step/feeds.ts.

struct Feed { basin: i32, tile: i32, rate: i32, held: i32 }

@group(0) @binding(5) var<storage> feeds: array<Feed>;

fn applyFeed(feed: Feed) {
  let water = select(feed.held, supplied(after[feed.basin], feed.rate, roomIn(feed.basin)), feed.held == FREE);
  if water != after[feed.basin] { markDirty(feed.tile); }
  after[feed.basin] = water;
}

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let index = id.y * ROW + id.x;
  if index < arrayLength(&feeds) { applyFeed(feeds[index]); }
}
