// The ring that new particles go into. Twin: `ParticleRing` in packages/shared/src/particles/particle.ts.

@group(0) @binding(6) var<storage, read_write> born: atomic<u32>;

// A new particle takes the place of the oldest.
fn spawn(particle: Particle) {
  particles[atomicAdd(&born, 1) % arrayLength(&particles)] = particle;
}
