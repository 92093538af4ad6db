// The first pass of the sand's step: each basin gives sand to its neighbours. A thread takes a column.
// Twin: packages/shared/src/sand/step/carry.ts.
//
// At a tile's slot, `gains` holds 1 more than the last tick in which the tile's sand moved.

@group(0) @binding(5) var<storage> rest: array<i32>;
@group(0) @binding(6) var<storage> scratch: array<i32>;
@group(0) @binding(7) var<storage, read_write> sand: array<i32>;
@group(0) @binding(8) var<storage, read_write> gains: array<atomic<i32>>;

fn roomOver(basin: i32) -> i32 { return min(ceilingOf(basin), world.size.y * ONE) - floorOf(basin); }

// Returns whether the basin gave any sand.
fn carryFrom(column: i32, basin: i32, around: Sides, isRoofed: bool) -> bool {
  let word = sand[basin];
  if word == 0 { return false; }
  let floor = floorOf(basin);
  let depth = min(bounded(state[basin]), ceilingOf(basin) - floor);
  var sides: SandSides;
  var beyond = vec4(basin);
  for (var direction = 0; direction < 4; direction++) {
    // Sand takes the lowest link that has room beyond it.
    var lowest = around.links[direction];
    var other = select(basin, around.columns[direction], basin == column);
    if isRoofed && !around.isWall[direction] {
      for (var link = next[lowest]; link != END; link = next[link]) {
        if nearBasin(link, direction) != basin || roomOver(farBasin(link, direction)) <= 0 { continue; }
        lowest = link;
        other = farBasin(link, direction);
      }
    }
    if other == basin || roomOver(other) <= 0 { continue; }
    let tilt = rest[around.columns[direction] & world.restMask] - rest[column & world.restMask];
    let speed = max(0, outward(state[lowest], direction)) >> 8;
    let passing = min(floor + depth, ceilingOf(other)) - max(floor, floorOf(other));
    beyond[direction] = other;
    sides.drops[direction] = clamp(floor - floorOf(other) + tilt, -MAX_DROP, MAX_DROP);
    sides.outflows[direction] = mulDiv(speed, max(0, passing), max(1, depth));
    sides.waters[direction] = bounded(state[other]);
    sides.rooms[direction] = roomOver(other);
    // Only a bank, which is out of the water itself, feels the current beyond.
    if depth <= SOAKING_DEPTH && other < world.firstLink && state[other] != 0 {
      sides.currents[direction] = hypot(state[skyLink(other, 0)], state[skyLink(other, 1)]) >> 8;
    }
  }

  let amounts = sandLeaving(word, depth, sides);
  let given = dot(amounts, vec4(1));
  if given == 0 { return false; }
  for (var direction = 0; direction < 4; direction++) {
    if amounts[direction] != 0 { atomicAdd(&gains[beyond[direction]], amounts[direction]); }
  }
  sand[basin] = select(word, sandDepthOf(word), depth > SOAKING_DEPTH || given == sandDepthOf(word)) - given;
  return true;
}

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let column = columnOf(id);
  let tile = tileOf(column);
  let isRoofed = hasRoofs(tile);
  if sand[column] == 0 && !isRoofed { return; }
  let tick = state[world.capacity];
  if tick - scratch[world.firstTile + tile] > SAND_TICKS && !isAwake(tile) { return; }
  let around = sidesOf(column);
  var hasMoved = false;
  for (var basin = column;;) {
    hasMoved |= carryFrom(column, basin, around, isRoofed);
    if !isRoofed || next[basin] == END { break; }
    basin = next[basin];
  }
  if hasMoved { atomicStore(&gains[world.firstTile + tile], tick + 1); }
}
