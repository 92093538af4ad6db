// Particles from boxes. A row of threads takes a burst. Twin: packages/shared/src/particles/bursts.ts.

struct Burst {
  position: vec3i, count: i32,
  positionSpread: vec3i, life: i32,
  velocity: vec3i, traits: i32,
  velocitySpread: vec3i, seed: i32,
}

@group(0) @binding(0) var<storage> bursts: array<Burst>;

fn scatter(random: i32, nth: i32, spread: vec3i) -> vec3i {
  return vec3(jitter(random, nth, spread.x), jitter(random, nth + 1, spread.y), jitter(random, nth + 2, spread.z));
}

fn emitParticle(burst: Burst, index: i32) {
  let random = mix32(burst.seed + index);
  let position = burst.position + scatter(random, 0, burst.positionSpread);
  let velocity = burst.velocity + scatter(random, 8, burst.velocitySpread);
  spawn(Particle(position, burst.life - ((burst.life * (random & 63)) >> 8), velocity, burst.traits));
}

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let burst = bursts[id.y];
  for (var i = i32(id.x); i < burst.count; i += ROW) { emitParticle(burst, i); }
}
