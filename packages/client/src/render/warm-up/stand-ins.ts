import { Group, type Mesh } from 'three/webgpu';

/**
 * Returns a hidden group of meshes that stand in for those that a part of the scene makes only when they are needed.
 * The warm-up compiles their shaders, and three keeps a shader for as long as any mesh has it. A stand-in must match
 * the real meshes in its material, its vertex attributes, `castShadow` and `receiveShadow`.
 */
export function standIns(...meshes: Mesh[]): Group {
  return Object.assign(new Group().add(...meshes), { visible: false });
}
