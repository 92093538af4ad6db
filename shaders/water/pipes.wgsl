// Pumps and valves. A thread takes a group of pipes that share basins, and runs them in order.
// Twin: packages/shared/src/water/step/pipes.ts.

struct Pipe {
  fromBasin: i32, fromColumn: i32, toBasin: i32, toColumn: i32,
  rate: i32, fraction: i32, drive: i32, left: i32, machine: i32, groupLength: i32,
}

@group(0) @binding(5) var<storage> pipes: array<Pipe>;
@group(0) @binding(7) var<storage> rest: array<i32>;

fn levelOf(basin: i32, column: i32) -> i32 { return headOf(basin, after[basin]) - rest[column]; }

fn runPipes(first: u32) {
  var volume = 0;
  var work = 0;
  var isFirst = true;
  for (var at = first; at < first + u32(pipes[first].groupLength); at++) {
    let pipe = pipes[at];
    if isFirst {
      volume = amountNow(vec2(pipe.rate, pipe.fraction));
      work = pipe.drive;
    }
    isFirst = pipe.left == 1;

    let rise = levelOf(pipe.toBasin, pipe.toColumn) - levelOf(pipe.fromBasin, pipe.fromColumn);
    let room = roomIn(pipe.toBasin) - bounded(after[pipe.toBasin]);
    var possible = max(0, min(bounded(after[pipe.fromBasin]), room));
    if pipe.drive == VALVE { possible = min(possible, max(0, -rise) / VALVE_SHARE); }
    var amount = min(possible, (volume + pipe.left - 1) / pipe.left);
    if pipe.drive >= 0 {
      let share = work / pipe.left;
      let least = (max(0, rise) >> 8) + PIPE_LOSS;
      let lift = least + (min(amount, share / least) >> 8);
      possible = min(possible, share / lift);
      amount = min(amount, possible);
      work -= amount * lift;
    }
    if amount > 0 || (pipe.fraction != 0 && possible > 0) { markDirty(pipe.fromColumn / TILE_COLUMNS); }
    if amount == 0 { continue; }
    volume -= amount;
    after[pipe.fromBasin] -= amount;
    after[pipe.toBasin] += amount;
    markDirty(pipe.toColumn / TILE_COLUMNS);
  }
}

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let index = id.y * ROW + id.x;
  if index < arrayLength(&pipes) { runPipes(index); }
}
