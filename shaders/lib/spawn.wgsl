// New particles take the place of the oldest in the ring. Twin: particles/particle.ts.

@group(0) @binding(6) var<storage, read_write> born: atomic<u32>;

fn spawn(particle: Particle) {
  particles[atomicAdd(&born, 1) % arrayLength(&particles)] = particle;
}

fn jitter(seed: i32, nth: i32, range: i32) -> i32 {
  return (((mix32(seed + nth) >> 24) & 255) - 128) * (range >> 7);
}
