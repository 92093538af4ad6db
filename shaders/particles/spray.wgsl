// Particles from water that falls or breaks. A thread takes a column of the listed tiles.
// Twin: packages/shared/src/particles/spray.ts.

struct Spray { seed: i32, density: i32 }

@group(0) @binding(7) var<uniform> spray: Spray;
@group(0) @binding(8) var<storage> tiles: array<i32>;

const OUTWARD = array(vec2(1, 0), vec2(0, 1), vec2(-1, 0), vec2(0, -1));

fn sprayFromLink(column: i32, direction: i32, link: i32, own: i32, other: i32) {
  let speed = select(-state[link], state[link], direction < 2) >> 8;
  if speed <= 0 { return; }
  let sill = max(floorOf(own), floorOf(other));
  let falls = surfaceOf(other) < sill - SPRAY_FALL;
  let breaks = speed >= SPRAY_SPEED && surfaceOf(other) > surfaceOf(own) + SPRAY_RISE && !isPlanet();
  if !falls && !breaks { return; }
  let height = min(surfaceOf(own), ceilingOf(other)) - sill;
  if height < SPRAY_DEPTH { return; }

  let key = mix32(mix32(column * 4 + direction + shape[own]) + spray.seed);
  let expected = min(((min(height, 16 * ONE) >> 6) * speed) >> 10, ONE) * spray.density;
  let count = min((select(expected >> BREAKING_SHIFT, expected, falls) + (key & 0xffff)) >> 16, MAX_FROM_A_LINK);
  let forward = select(speed >> 1, speed, falls);
  let out = OUTWARD[direction];
  let bottom = max(sill, min(surfaceOf(other), sill + height));
  let half = (sill + height - bottom) >> 1;
  for (var i = 0; i < count; i++) {
    let random = mix32(key + i);
    let middle = cellOf(column) * ONE + ONE / 2;
    let lip = middle + out * (ONE / 2 + select(256, -256, isPlanet())) + out.yx * jitter(random, 0, ONE / 2);
    let position = vec3(lip.x, bottom + half + jitter(random, 1, half) + 256, lip.y);
    let scatter = vec3(jitter(random, 2, speed >> 2), jitter(random, 3, speed >> 2), jitter(random, 4, speed >> 2));
    let velocity = vec3(out.x * forward, select(speed >> 1, speed >> 3, falls), out.y * forward) + scatter;
    spawn(Particle(position, SPRAY_LIFE - 31 + (random & 31), velocity, SPRAY_TRAITS));
  }
}

fn sprayFromColumn(column: i32) {
  if state[column] == 0 && next[column] == END { return; }
  for (var direction = 0; direction < 4; direction++) {
    let side = sideOf(column, direction);
    if side.column == NONE { continue; }
    let first = skyLink(side.owner, side.axis);
    sprayFromLink(column, direction, first, column, side.column);
    for (var link = next[first]; link != END; link = next[link]) {
      sprayFromLink(column, direction, link, nearBasin(link, direction), farBasin(link, direction));
    }
  }
}

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
  sprayFromColumn(columnOf(vec3(id.x, u32(tiles[id.y]), 0)));
}
