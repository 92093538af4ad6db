// Pass 1 for every sky link, as though the world were open and flat. A workgroup takes a tile, and a thread a strip
// of it along z. Twins: packages/shared/src/water/step/accelerate.ts, and move.ts there.
//
// A link reads the V_to of all the links of its two basins, so it finds their new water itself, and no pass has to
// move that first. `accelerate.wgsl` then replaces the links that a roof or a seam touches.

@group(0) @binding(6) var<storage> scratch: array<i32>;
@group(0) @binding(7) var<storage, read_write> after: array<i32>;

const IS_OPEN = true;
const STRIP = TILE_COLUMNS / WORKGROUP;

// The links of three columns side by side. A thread's own column is the middle one.
struct Row { columns: vec3i, velocityX: vec3i, velocityZ: vec3i, volumeX: vec3i, volumeZ: vec2i }

// A column's number is the sum of a part for x and a part for z. The world's opposite edges count as joined, so
// beyond a wall are the links of the opposite wall, which are as still as those that are missing.
fn partFor(at: i32, tiles: i32, tileStep: i32, step: i32) -> i32 {
  let tile = at >> 5;
  return select(select(tile, 0, tile == tiles), tiles - 1, tile < 0) * tileStep + (at & 31) * step;
}

fn readRow(partsX: vec3i, z: i32) -> Row {
  let columns = partsX + partFor(z, (world.size.z + 31) >> 5, world.tilesX * TILE_COLUMNS, TILE);
  let x = columns + world.firstLink;
  let y = x + world.firstLink;
  return Row(
    columns,
    vec3(state[x[0]], state[x[1]], state[x[2]]),
    vec3(state[y[0]], state[y[1]], state[y[2]]),
    vec3(scratch[x[0]], scratch[x[1]], scratch[x[2]]),
    vec2(scratch[y[1]], scratch[y[2]]),
  );
}

// The gains of a row's middle column and of the one after it.
fn gainsOf(before: Row, row: Row) -> vec2i { return row.volumeX.xy - row.volumeX.yz + before.volumeZ - row.volumeZ; }

fn openEnd(column: i32, gain: i32) -> End {
  let floor = floorOf(column);
  let water = bounded(state[column] + gain);
  return End(floor, SKY * ONE, kindOf(column), water, floor + water, water - bounded(state[column]), restOf(column), 0);
}

fn stencilAlongX(before: Row, row: Row, beyond: Row) -> Stencil {
  return Stencil(
    Inflow(meanInflow(row.volumeX[0] + row.volumeX[1]), row.velocityX[0], 0),
    Inflow(meanInflow(-row.volumeX[1] - row.volumeX[2]), row.velocityX[2], 0),
    Inflow(meanInflow(-row.volumeZ[0] - row.volumeZ[1]), beyond.velocityX[1], -row.velocityZ[1] - row.velocityZ[2]),
    Inflow(meanInflow(before.volumeZ[0] + before.volumeZ[1]), before.velocityX[1], before.velocityZ[1] + before.velocityZ[2]),
  );
}

fn stencilAlongZ(before: Row, row: Row, beyond: Row) -> Stencil {
  return Stencil(
    Inflow(meanInflow(before.volumeZ[0] + row.volumeZ[0]), before.velocityZ[1], 0),
    Inflow(meanInflow(-row.volumeZ[0] - beyond.volumeZ[0]), beyond.velocityZ[1], 0),
    Inflow(meanInflow(row.volumeX[0] + beyond.volumeX[0]), row.velocityZ[0], row.velocityX[0] + beyond.velocityX[0]),
    Inflow(meanInflow(-row.volumeX[1] - beyond.volumeX[1]), row.velocityZ[2], -row.velocityX[1] - beyond.velocityX[1]),
  );
}

// Returns the bits of the velocities, old and new, and those of the gains.
fn accelerateStrip(first: vec2i, movesWater: bool) -> vec2i {
  let partsX = vec3(
    partFor(first.x - 1, world.tilesX, TILE_COLUMNS, 1),
    partFor(first.x, world.tilesX, TILE_COLUMNS, 1),
    partFor(first.x + 1, world.tilesX, TILE_COLUMNS, 1),
  );
  var before = readRow(partsX, first.y - 1);
  var row = readRow(partsX, first.y);
  var here = openEnd(row.columns[1], gainsOf(before, row)[0]);
  var changed = vec2(0);
  for (var z = first.y; z < first.y + STRIP; z++) {
    let column = row.columns[1];
    let beyond = readRow(partsX, z + 1);
    let gains = gainsOf(before, row);
    let besideX = openEnd(row.columns[2], gains[1]);
    let besideZ = openEnd(beyond.columns[1], gainsOf(row, beyond)[0]);
    let turn = turnOf(column);
    var velocity = vec2(0);
    if isWet(here, besideX) && first.x + 1 < world.size.x {
      velocity.x = nextVelocity(row.velocityX[1], here, besideX, stencilAlongX(before, row, beyond), turn);
    }
    if isWet(here, besideZ) && z + 1 < world.size.z {
      velocity.y = nextVelocity(row.velocityZ[1], here, besideZ, stencilAlongZ(before, row, beyond), turn);
    }
    after[skyLink(column, 0)] = velocity.x;
    after[skyLink(column, 1)] = velocity.y;
    if movesWater { after[column] = state[column] + gains[0]; }
    changed |= vec2(velocity.x | velocity.y | row.velocityX[1] | row.velocityZ[1], gains[0]);
    before = row;
    row = beyond;
    here = besideZ;
  }
  return changed;
}

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) index: u32) {
  let tile = tileFor(group);
  if tile == NONE || !isAwake(tile) { return; }
  let thread = i32(index);
  let movesWater = !isIrregular(tile);
  let changed = accelerateStrip(cellOf(tile * TILE_COLUMNS) + vec2(thread & 31, (thread >> 5) * STRIP), movesWater);
  if (changed[0] != 0 && !needsGathering(tile)) || (changed[1] != 0 && movesWater) { after[world.firstTile + tile] = 1; }
}
