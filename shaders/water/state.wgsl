// The chains of basins and links, and the water in them. Twin: water/slots.ts.

@group(0) @binding(2) var<storage> next: array<i32>;
@group(0) @binding(3) var<storage> state: array<i32>;

fn surfaceOf(basin: i32) -> i32 { return min(floorOf(basin) + state[basin], ceilingOf(basin)); }
