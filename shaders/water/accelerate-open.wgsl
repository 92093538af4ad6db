// Pass 1 for the sky links of a strip. It is the second part of `step-open.wgsl`.
// Twins: packages/shared/src/water/step/accelerate.ts, and move.ts there.
//
// A link reads the V_to of all the links of its two basins, so it finds their new water itself.

const IS_OPEN = true;

// The links of three columns side by side. A thread's own column is the middle one.
struct Row { velocityX: vec3i, velocityZ: vec3i, volumeX: vec3i, volumeZ: vec2i }

fn readRow(columns: vec3i, index: i32) -> Row {
  let x = columns + world.firstLink;
  let y = x + world.firstLink;
  return Row(
    vec3(state[x[0]], state[x[1]], state[x[2]]),
    vec3(state[y[0]], state[y[1]], state[y[2]]),
    vec3(volumes[index - 1].x, volumes[index].x, volumes[index + 1].x),
    vec2(volumes[index].y, volumes[index + 1].y),
  );
}

// The gains of a row's middle column and of the one after it.
fn gainsOf(before: Row, row: Row) -> vec2i { return row.volumeX.xy - row.volumeX.yz + before.volumeZ - row.volumeZ; }

fn openEnd(column: i32, at: vec2i, gain: i32) -> End {
  let floor = floorOf(column);
  let water = bounded(state[column] + select(gain, 0, isOnRim(at)));
  let head = floor + water;
  let pushingHead = head + leadOf(water - bounded(state[column]));
  return End(floor, SKY * ONE, kindOf(column), min(water, world.deep), head, pushingHead, restOf(column), 0);
}

fn stencilAlongX(before: Row, row: Row, beyond: Row) -> Stencil {
  return Stencil(
    Inflow(meanInflow(row.volumeX[0] + row.volumeX[1]), row.velocityX[0], 0),
    Inflow(meanInflow(-row.volumeX[1] - row.volumeX[2]), row.velocityX[2], 0),
    Inflow(meanInflow(-row.volumeZ[0] - row.volumeZ[1]), beyond.velocityX[1], -row.velocityZ[1] - row.velocityZ[2]),
    Inflow(
      meanInflow(before.volumeZ[0] + before.volumeZ[1]),
      before.velocityX[1],
      before.velocityZ[1] + before.velocityZ[2],
    ),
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

// Returns a bit for each column of the strip whose water changed, or that has a link that moves.
fn accelerateStrip(first: vec2i) -> i32 {
  let partsX = vec3(partForX(first.x - 1), partForX(first.x), partForX(first.x + 1));
  var columns = partsX + partForZ(first.y);
  var index = volumeIndex(first & vec2(TILE - 1));
  var before = readRow(partsX + partForZ(first.y - 1), index - HALO_ROW);
  var row = readRow(columns, index);
  var here = openEnd(columns[1], first, gainsOf(before, row)[0]);
  var changed = 0;
  for (var i = 0; i < STRIP; i++) {
    let z = first.y + i;
    let column = columns[1];
    let gains = gainsOf(before, row);
    let besideX = openEnd(columns[2], vec2(first.x + 1, z), gains[1]);
    columns = partsX + partForZ(z + 1);
    index += HALO_ROW;
    let beyond = readRow(columns, index);
    let besideZ = openEnd(columns[1], vec2(first.x, z + 1), gainsOf(row, beyond)[0]);
    var velocity = vec2(0);
    // One branch for both links lets their arithmetic overlap. A link that is dry gets no velocity.
    if max(here.depth, max(besideX.depth, besideZ.depth)) >= world.film {
      velocity.x = nextVelocity(row.velocityX[1], here, besideX, stencilAlongX(before, row, beyond), column);
      velocity.y = nextVelocity(row.velocityZ[1], here, besideZ, stencilAlongZ(before, row, beyond), column);
      velocity = select(vec2(0), velocity, vec2(first.x, z) + 1 < world.size.xz);
    }
    after[skyLink(column, 0)] = velocity.x;
    after[skyLink(column, 1)] = velocity.y;
    after[column] = state[column] + gains[0];
    changed |= select(0, 1 << u32(i), (velocity.x | velocity.y | row.velocityX[1] | row.velocityZ[1] | gains[0]) != 0);
    before = row;
    row = beyond;
    here = besideZ;
  }
  return changed;
}
