// Springs, sinks, the world's sides and showers. A thread takes a feed.
// Twin: packages/shared/src/water/step/feeds.ts.

fn applyFeed(feed: Feed) {
  var water = supplied(after[feed.basin], amountNow(vec2(feed.rate, feed.fraction)), roomIn(feed.basin));
  if feed.boundary == DRAIN { water = 0; }
  if feed.boundary == HELD_SEA { water = heldBySea(feed.basin, feed.level); }
  if feed.boundary == OPEN_SEA { water = openToSea(feed.basin, water, feed.level); }
  if feed.boundary >= HELD_SEA && isWashed(feed.basin, feed.level) { markDirty(feed.tile); }
  let canAct = select(water, roomIn(feed.basin) - water, feed.rate >= 0) > 0;
  if water != after[feed.basin] || (feed.fraction != 0 && canAct) { markDirty(feed.tile); }
  after[feed.basin] = water;
}

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let index = id.y * ROW + id.x;
  if index < arrayLength(&feeds) { applyFeed(feeds[index]); }
}
