// The peer: Spillway's equations for open sky, in floats, with one dispatch a tick. It keeps every term of the step,
// and leaves out what only exact bits, roofs, tilt or sleep need. Lengths are in voxels and times in ticks.
//
// A workgroup takes a block of WIDTH × HEIGHT cells, and a thread a strip of them along z. The field is stored row by
// row inside a margin of high, dry ground, so no cell is a special case. `fused.ts` supplies the constants.

const HEIGHT = ROWS * STRIP;
const HALO_ROW = WIDTH + 2;
const HALO_CELLS = 2 * (HALO_ROW + HEIGHT);
const_assert HALO_CELLS <= WIDTH * ROWS;

@group(0) @binding(0) var<storage> bed: array<f32>;
@group(0) @binding(1) var<storage> depth: array<f32>;
@group(0) @binding(2) var<storage> velocity: array<vec2f>;
@group(0) @binding(3) var<storage, read_write> nextDepth: array<f32>;
@group(0) @binding(4) var<storage, read_write> nextVelocity: array<vec2f>;

// What leaves each cell of the block and its halo, toward +x and +z.
var<workgroup> volumes: array<vec2f, HALO_ROW * (HEIGHT + 2)>;

struct Cell { floor: f32, depth: f32 }

fn cellAt(cell: i32) -> Cell { return Cell(bed[cell], depth[cell]); }

// A link's volume, if the cell that it leaves has enough.
fn wanted(speed: f32, a: Cell, b: Cell) -> f32 {
  let source = select(vec2(a.floor, a.depth), vec2(b.floor, b.depth), speed < 0);
  let height = source.x - max(a.floor, b.floor) + source.y;
  return speed * select(min(height, DEEP), 0, height < FILM);
}

// The share of its outflow that a cell can supply.
fn shareOf(cell: i32) -> f32 {
  let speeds = max(vec4(velocity[cell], -velocity[cell - 1].x, -velocity[cell - PITCH].y), vec4f(0));
  let sills = max(vec4(bed[cell + 1], bed[cell + PITCH], bed[cell - 1], bed[cell - PITCH]), vec4(bed[cell]));
  let heights = bed[cell] - sills + depth[cell];
  let total = dot(speeds, select(min(heights, vec4(DEEP)), vec4f(0), heights < vec4(FILM)));
  return select(1, depth[cell] / total, total > max(0, depth[cell]));
}

// Stores the volumes of a run of cells along z. A cell can run short only if one of its links flows at over a quarter
// of a voxel a tick, so the limit is seldom worked out.
fn transferRun(first: i32, firstIndex: i32, length: i32) {
  var here = cellAt(first);
  let last = first + length * PITCH;
  var fastest = max(abs(velocity[last]), abs(vec2(velocity[last - 1].x, velocity[first - PITCH].y)));
  fastest.y = max(fastest.y, abs(velocity[first - PITCH + 1].y));
  for (var i = 0; i < length; i++) {
    let cell = first + i * PITCH;
    let besideZ = cellAt(cell + PITCH);
    let u = velocity[cell];
    volumes[firstIndex + i * HALO_ROW] = vec2(wanted(u.x, here, cellAt(cell + 1)), wanted(u.y, here, besideZ));
    fastest = max(fastest, max(abs(u), abs(velocity[cell + 1])));
    fastest.x = max(fastest.x, abs(velocity[cell - 1].x));
    here = besideZ;
  }
  if all(fastest <= vec2(0.25)) { return; }
  for (var i = 0; i < length; i++) {
    let volume = volumes[firstIndex + i * HALO_ROW];
    let sources = first + i * PITCH + select(vec2(0), vec2(1, PITCH), volume < vec2f(0));
    volumes[firstIndex + i * HALO_ROW] = volume * vec2(shareOf(sources.x), shareOf(sources.y));
  }
}

fn haloOffset(i: i32) -> vec2i {
  let side = i - 2 * HALO_ROW;
  let inRow = select(vec2(i - 1, -1), vec2(i - 1 - HALO_ROW, HEIGHT), i >= HALO_ROW);
  return select(inRow, vec2(select(-1, WIDTH, (side & 1) != 0), side >> 1), side >= 0);
}

fn indexOf(offset: vec2i) -> i32 { return (offset.y + 1) * HALO_ROW + offset.x + 1; }

// A cell after the transfer. `pushingHead` is its head, looked ahead by half a tick.
struct End { floor: f32, depth: f32, head: f32, pushingHead: f32 }

fn endAt(cell: i32, gain: f32) -> End {
  let water = max(0, depth[cell] + gain);
  let head = bed[cell] + water;
  return End(bed[cell], water, head, head + clamp(gain / 2, -MAX_LEAD, MAX_LEAD));
}

// The four sides of a link's stretch are the back, the front, the right and the left. `inflows` are twice what enters
// by each, and `brought` the velocities that come with it. `inward` sums the velocities that point in on the right and
// left.
struct Stencil { inflows: vec4f, brought: vec4f, inward: vec2f }

fn advection(along: f32, stencil: Stencil, meanDepth: f32) -> f32 {
  let isBackward = along < 0;
  let sign = select(1.0, -1.0, isBackward);
  let speed = abs(along);
  var inflows = max(vec4f(0), select(stencil.inflows, stencil.inflows.yxzw, isBackward));
  let brought = sign * select(stencil.brought, stencil.brought.yxzw, isBackward);
  let turned = clamp(max(stencil.inward.x, stencil.inward.y), 0, speed);
  let velocities = select(brought, vec4(turned, 0, turned, turned), brought == vec4f(0));
  let lossless = meanDepth * (speed + velocities.x);
  let speedsUp = (velocities.x >= 0) & (velocities.x < speed);
  inflows.x = select(inflows.x, clamp(inflows.x, lossless, 1.125 * lossless), speedsUp);
  return sign * dot(inflows, velocities - speed) / max(2 * max(MIN_MIXED_DEPTH, meanDepth), dot(inflows, vec4f(1)));
}

fn accelerate(along: f32, a: End, b: End, stencil: Stencil) -> f32 {
  let sill = max(a.floor, b.floor);
  let drop = max(a.pushingHead, sill - FALL) - max(b.pushingHead, sill - FALL);
  let mixed = advection(along, stencil, (min(a.depth, DEEP) + min(b.depth, DEEP)) / 2);
  let driven = along + MIXING * mixed + GRAVITY * clamp(drop, -MAX_H_TO, MAX_H_TO);
  let across = abs(stencil.inward.y - stencil.inward.x) / 4;

  let isForward = driven > 0;
  let height = max(select(b.head, a.head, isForward) - sill, FILM / 2);
  let together = COURANT_LIMIT - COURANT_PER_DEPTH * min(height, DEEP);
  let top = min(TOP_VELOCITY, together - min(across, together / 2));
  let drag = FRICTION * sqrt(along * along + across * across) * pow(height, -4.0 / 3);
  var speed = min(clamp(abs(driven) - max(STICKING, CLING / height), 0, top), abs(driven) / (1 + drag));

  // The limit is never under three quarters of CRITICAL × √height, so slower water skips it.
  let rise = sill - select(b.floor, a.floor, isForward);
  if rise > 0 && speed * speed > 0.5625 * CRITICAL * CRITICAL * height {
    let approach = max(0, select(-stencil.brought.y, stencil.brought.x, isForward));
    let energy = height + approach * approach * (0.5 / GRAVITY);
    let critical = CRITICAL * energy * sqrt(energy) / height;
    speed = min(speed, critical - select(0, clamp(across - critical / 8, 0, critical / 4), 10 * rise > height));
  }
  return select(select(-speed, speed, isForward), 0, height < FILM);
}

// The links of three cells side by side. A thread's own cell is the middle one.
struct Row { velocityX: vec3f, velocityZ: vec3f, volumeX: vec3f, volumeZ: vec2f }

fn readRow(cell: i32, index: i32) -> Row {
  let u = transpose(mat3x2(velocity[cell - 1], velocity[cell], velocity[cell + 1]));
  let volume = transpose(mat3x2(volumes[index - 1], volumes[index], volumes[index + 1]));
  return Row(u[0], u[1], volume[0], volume[1].yz);
}

// The gains of a row's middle cell and of the one after it.
fn gainsOf(before: Row, row: Row) -> vec2f { return row.volumeX.xy - row.volumeX.yz + before.volumeZ - row.volumeZ; }

fn stencilAlongX(before: Row, row: Row, beyond: Row) -> Stencil {
  let sideways = vec2(-row.volumeZ[0] - row.volumeZ[1], before.volumeZ[0] + before.volumeZ[1]);
  return Stencil(
    vec4(row.volumeX[0] + row.volumeX[1], -row.volumeX[1] - row.volumeX[2], sideways),
    vec4(row.velocityX[0], row.velocityX[2], beyond.velocityX[1], before.velocityX[1]),
    vec2(-row.velocityZ[1] - row.velocityZ[2], before.velocityZ[1] + before.velocityZ[2]),
  );
}

fn stencilAlongZ(before: Row, row: Row, beyond: Row) -> Stencil {
  let sideways = vec2(row.volumeX[0] + beyond.volumeX[0], -row.volumeX[1] - beyond.volumeX[1]);
  return Stencil(
    vec4(before.volumeZ[0] + row.volumeZ[0], -row.volumeZ[0] - beyond.volumeZ[0], sideways),
    vec4(before.velocityZ[1], beyond.velocityZ[1], row.velocityZ[0], row.velocityZ[2]),
    vec2(row.velocityX[0] + beyond.velocityX[0], -row.velocityX[1] - beyond.velocityX[1]),
  );
}

@compute @workgroup_size(WIDTH, ROWS)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) id: vec3u) {
  let corner = ORIGIN + i32(group.y) * HEIGHT * PITCH + i32(group.x) * WIDTH;
  let first = vec2i(id.xy) * vec2(1, STRIP);
  var cell = corner + first.y * PITCH + first.x;
  var index = indexOf(first);
  let thread = i32(id.y * WIDTH + id.x);
  let halo = haloOffset(thread);
  if thread < HALO_CELLS { transferRun(corner + halo.y * PITCH + halo.x, indexOf(halo), 1); }
  transferRun(cell, index, STRIP);
  workgroupBarrier();

  var before = readRow(cell - PITCH, index - HALO_ROW);
  var row = readRow(cell, index);
  var here = endAt(cell, gainsOf(before, row)[0]);
  for (var i = 0; i < STRIP; i++) {
    let beyond = readRow(cell + PITCH, index + HALO_ROW);
    let besideX = endAt(cell + 1, gainsOf(before, row)[1]);
    let besideZ = endAt(cell + PITCH, gainsOf(row, beyond)[0]);
    nextDepth[cell] = here.depth;
    nextVelocity[cell] = vec2(
      accelerate(row.velocityX[1], here, besideX, stencilAlongX(before, row, beyond)),
      accelerate(row.velocityZ[1], here, besideZ, stencilAlongZ(before, row, beyond)),
    );
    cell += PITCH;
    index += HALO_ROW;
    before = row;
    row = beyond;
    here = besideZ;
  }
}
