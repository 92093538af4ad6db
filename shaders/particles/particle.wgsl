// Twin: particles/particle.ts.

struct Particle { position: vec3i, life: i32, velocity: vec3i, traits: i32 }

@group(0) @binding(5) var<storage, read_write> particles: array<Particle>;
