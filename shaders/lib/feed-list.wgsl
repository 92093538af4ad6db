// The springs, sinks and sides of a world. Twin: `FeedList` in packages/shared/src/water/sources.ts.

struct Feed { basin: i32, tile: i32, rate: i32, boundary: i32, level: i32, sand: i32, fraction: i32 }

@group(0) @binding(5) var<storage> feeds: array<Feed>;
