// The peer: virtual pipes in floats, on a staggered grid, as shallow water is usually done on a GPU.

const G_DT = 9.81 / 30;
const DT = 1.0 / 30;
const DAMPING = 0.996;

override SIDE: u32;

@group(0) @binding(0) var<storage, read_write> bed: array<f32>;
@group(0) @binding(1) var<storage, read_write> depth: array<f32>;
// The flow into each cell from the one before it. The first flow of a row or column is a wall, and also closes its far end.
@group(0) @binding(2) var<storage, read_write> flowX: array<f32>;
@group(0) @binding(3) var<storage, read_write> flowZ: array<f32>;

fn cellOf(id: vec3u) -> u32 { return id.y * SIDE + id.x; }
fn nextCells(id: vec3u) -> vec2u { return vec2(id.y * SIDE + (id.x + 1) % SIDE, ((id.y + 1) % SIDE) * SIDE + id.x); }
fn level(cell: u32) -> f32 { return bed[cell] + depth[cell]; }

@compute @workgroup_size(128)
fn accelerate(@builtin(global_invocation_id) id: vec3u) {
  let cell = cellOf(id);
  let here = level(cell);
  if id.x > 0 { flowX[cell] = flowX[cell] * DAMPING + (level(cell - 1) - here) * G_DT; }
  if id.y > 0 { flowZ[cell] = flowZ[cell] * DAMPING + (level(cell - SIDE) - here) * G_DT; }
}

// No cell gives more than it holds.
@compute @workgroup_size(128)
fn limit(@builtin(global_invocation_id) id: vec3u) {
  let cell = cellOf(id);
  let far = nextCells(id);
  let outward = vec4(-flowX[cell], -flowZ[cell], flowX[far.x], flowZ[far.y]);
  let share = depth[cell] / (DT * dot(max(outward, vec4(0)), vec4(1)) + 1e-20);
  if share >= 1 { return; }
  if outward.x > 0 { flowX[cell] *= share; }
  if outward.y > 0 { flowZ[cell] *= share; }
  if outward.z > 0 { flowX[far.x] *= share; }
  if outward.w > 0 { flowZ[far.y] *= share; }
}

@compute @workgroup_size(128)
fn moveWater(@builtin(global_invocation_id) id: vec3u) {
  let cell = cellOf(id);
  let far = nextCells(id);
  depth[cell] += (flowX[cell] + flowZ[cell] - flowX[far.x] - flowZ[far.y]) * DT;
}
