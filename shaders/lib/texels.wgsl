// What the passes that prepare the drawn water share. Twin: packages/client/src/engine/surface.ts.

// A tile to update, and the ticks since its last update.
struct Turn { tile: i32, ticks: i32 }
// Neighbours read the foam that is shown, so the foam pass writes the next apart from it.
struct Foam { shown: f32, next: f32 }

@group(0) @binding(8) var<storage> turns: array<Turn>;
@group(0) @binding(9) var<storage, read_write> foam: array<Foam>;

fn texelOf(basin: i32) -> i32 {
  return select(world.firstLink + (basin - world.firstPair) / 2, basin, basin < world.firstPair);
}
