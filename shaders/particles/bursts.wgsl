// Particles from boxes. One row of threads for each burst. Twin: particles/bursts.ts.

struct Burst {
  position: vec3i, count: i32,
  positionSpread: vec3i, life: i32,
  velocity: vec3i, traits: i32,
  velocitySpread: vec3i, seed: i32,
}

@group(0) @binding(0) var<storage> bursts: array<Burst>;

fn scatter(dice: i32, nth: i32, spread: vec3i) -> vec3i {
  return vec3(jitter(dice, nth, spread.x), jitter(dice, nth + 1, spread.y), jitter(dice, nth + 2, spread.z));
}

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let burst = bursts[id.y];
  for (var i = i32(id.x); i < burst.count; i += ROW) {
    let dice = mix32(burst.seed + i);
    let position = burst.position + scatter(dice, 0, burst.positionSpread);
    let velocity = burst.velocity + scatter(dice, 8, burst.velocitySpread);
    spawn(Particle(position, burst.life - ((burst.life * (dice & 63)) >> 8), velocity, burst.traits));
  }
}
