// A particle, and the buffer that holds them all. Twin: packages/shared/src/particles/particle.ts.

struct Particle { position: vec3i, life: i32, velocity: vec3i, traits: i32 }

@group(0) @binding(5) var<storage, read_write> particles: array<Particle>;

fn jitter(seed: i32, nth: i32, range: i32) -> i32 {
  return (((mix32(seed + nth) >> 24) & 255) - 128) * (range >> 7);
}
