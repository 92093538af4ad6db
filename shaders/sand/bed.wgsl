// The buffers of the two passes that change a bed. They run before a tick's water, and so mark tiles in `state`.

@group(0) @binding(1) var<storage, read_write> shape: array<i32>;
@group(0) @binding(3) var<storage, read_write> state: array<i32>;
@group(0) @binding(6) var<storage> firm: array<i32>;
@group(0) @binding(7) var<storage, read_write> sand: array<i32>;

fn markDirty(tile: i32) { state[world.firstTile + tile] = 1; }
