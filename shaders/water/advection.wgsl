// Carries momentum with the water. Twin: packages/shared/src/water/step/advection.ts, which explains each term.

// Water that enters a link's stretch by one side. Only the left and the right have `inward`.
struct Inflow { volume: i32, velocity: i32, inward: i32 }
struct Stencil { back: Inflow, ahead: Inflow, right: Inflow, left: Inflow }

// The mean of two inward inflows, if it enters.
fn meanInflow(sum: i32) -> i32 { return max(0, sum) >> 1; }

fn advection(velocity: i32, stencil: Stencil, depth: i32, isOpening: bool) -> i32 {
  let isBackward = velocity < 0;
  let sign = select(1, -1, isBackward);
  let speed = abs(velocity);
  let along = vec4(stencil.back.volume, stencil.back.velocity, stencil.ahead.volume, stencil.ahead.velocity);
  let upstream = select(along.xy, along.zw, isBackward);
  let downstream = select(along.zw, along.xy, isBackward);

  // Each vector of three holds the upstream side, the right and the left.
  let turned = clamp(max(stencil.right.inward, stencil.left.inward), 0, speed);
  let brought = sign * vec3(upstream.y, stencil.right.velocity, stencil.left.velocity);
  let velocities = select(brought, vec3(turned), brought == vec3(0));
  let speedsUp = u32(velocities.x) < u32(speed);
  let inflows = vec3(
    select(upstream.x, nearBernoulli(upstream.x, speed + velocities.x, depth), speedsUp),
    select(vec2(stencil.right.volume, stencil.left.volume), vec2(0), isOpening),
  );

  let total = max(max(MIN_MIXED_DEPTH, depth), inflows.x + inflows.y + inflows.z + downstream.x);
  // Only thin water has a reciprocal too long for `mulDiv`, and needs the slow division of integers.
  var perVolume = mulDiv(1 << 14, 1 << 14, total);
  if total < (1 << 28) / WHOLE { perVolume = (1 << 28) / total; }
  let shares = (vec4(inflows, downstream.x) * perVolume) >> vec4(14);
  let differences = (vec4(velocities, sign * downstream.y) + (128 - speed)) >> vec4(8);
  return sign * ((dot(shares, differences) + 32) >> 6);
}

fn nearBernoulli(volume: i32, velocitySum: i32, depth: i32) -> i32 {
  let lossless = i32((u32(depth) * u32(velocitySum >> 13)) >> 12);
  return clamp(volume, lossless, lossless + (lossless >> 3));
}
