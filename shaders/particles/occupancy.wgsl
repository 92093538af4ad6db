// What particles collide with. Twin: packages/shared/src/particles/occupancy.ts.

// Each voxel is one bit: texel (x, z, y / 32) holds 32 voxels of a column.
@group(0) @binding(7) var occupancy: texture_3d<u32>;

// The texel that was read last. Most moves stay in it, and scattered reads are what this pass waits for.
var<private> texel = vec3(NONE);
var<private> word = ~0u;

// Returns 1 inside a voxel, under the world and beyond its sides, and else 0.
fn solid(position: vec3i) -> i32 {
  let cell = position >> vec3(16);
  let wanted = vec3(cell.xz, cell.y >> 5);
  if any(wanted != texel) {
    texel = wanted;
    let outside = any(vec2u(cell.xz) >= vec2u(world.size.xz)) | (cell.y < 0);
    word = select(0u, ~0u, outside);
    if !outside & (wanted.z * TILE < world.size.y) { word = textureLoad(occupancy, wanted, 0).x; }
  }
  return i32(word >> u32(cell.y & 31)) & 1;
}
