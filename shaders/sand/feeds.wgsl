// The sand that springs bring and open sides take. A thread takes a feed.
// Twin: packages/shared/src/sand/step/feeds.ts.

fn roomOver(span: i32) -> i32 {
  let ceiling = select(span & 0xff, world.size.y, (span & 0xff) == 0);
  return max(0, ceiling * ONE - (i32(u32(span) >> 7) & ~15));
}

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let index = id.y * ROW + id.x;
  if index >= arrayLength(&feeds) { return; }
  let feed = feeds[index];
  let before = sand[feed.basin];
  let word = select(0, before + min(feed.sand * SAND_TICKS, roomOver(shape[feed.basin])), feed.boundary == INLAND);
  if word == before { return; }
  sand[feed.basin] = word;
  shape[feed.basin] = bedSpan(firm[feed.basin], word);
  markDirty(feed.tile);
}
