// Replaces each slot in a list by its word in a buffer, so that a few scattered words are read back at once.
// Twin: `readSlots` and `readSand` in packages/client/src/engine/cpu/cpu-engine.ts.

@group(0) @binding(0) var<storage> source: array<i32>;
@group(0) @binding(1) var<storage, read_write> words: array<i32>;

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let index = id.y * ROW + id.x;
  if index < arrayLength(&words) { words[index] = source[words[index]]; }
}
