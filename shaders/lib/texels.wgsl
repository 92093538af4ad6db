// What the passes that prepare the drawn water and sand share. Twin: packages/client/src/engine/texels.ts.

// A tile to update, and the ticks since its last update.
struct Turn { tile: i32, ticks: i32 }

@group(0) @binding(8) var<storage> turns: array<Turn>;

fn texelOf(basin: i32) -> i32 {
  return select(world.firstLink + (basin - world.firstPair) / 2, basin, basin < world.firstPair);
}

fn coordsOf(texel: i32) -> vec2i { return vec2(texel % ROW, texel / ROW); }

// The flags that a column gives its tile, for the water or the sand in it.
fn flagsAt(column: i32) -> i32 {
  let cell = vec2(column, column >> 5) & vec2(31);
  return 1 + dot(select(vec4(0), vec4(2, 4, 8, 16), vec4(31 - cell, cell) < vec4(WET_MARGIN)), vec4(1));
}
