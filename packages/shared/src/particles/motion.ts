/** One tick of particle motion. Twin: `shaders/particles/motion.wgsl`. */
import { clamp } from '../vector';
import type { CpuWater } from '../water/cpu-water';
import { ceilingOf, END, floorOf, type Slots } from '../water/slots';
import { ONE } from '../water/units';
import { turned } from '../world/grid';
import type { Occupancy } from './occupancy';
import { GRAVITY, LIFE, PARTICLE_WORDS, SUBSTEPS, TOP_SPEED, TRAITS, VELOCITY } from './particle';

/**
 * The parts of the velocity that each collision mode tries, one after another. An octal digit is a part, lowest
 * first, and its bits are the axes x = 1, y = 2, z = 4. `stop` tries the whole velocity, `slide` the horizontal part
 * and then the vertical, and `follow` one axis at a time.
 */
export const MODE_PARTS = [0o007, 0o025, 0o241] as const;

/** A particle that comes this far under a fine bed or sand is put on top of it. A higher step is a wall. */
export const BED_STEP = ONE;

export function moveParticles(words: Int32Array, occupancy: Occupancy, water: CpuWater): void {
  for (let p = 0; p < words.length; p += PARTICLE_WORDS) {
    if (words[p + LIFE] !== 0) moveParticle(words, p, occupancy, water);
  }
}

/** Moves the particle whose first word is at `p`. */
function moveParticle(words: Int32Array, p: number, occupancy: Occupancy, water: CpuWater): void {
  const buried = occupancy.solid(words[p] >> 16, words[p + 1] >> 16, words[p + 2] >> 16) === 1;
  words[p + LIFE] = buried || hasSunk(words, p, water) ? 0 : words[p + LIFE] - 1;
  if (words[p + LIFE] === 0) return;

  words[p + VELOCITY + 1] -= GRAVITY;
  for (let v = p + VELOCITY; v < p + TRAITS; v++) words[v] = clamp(words[v], -TOP_SPEED, TOP_SPEED);
  for (let word = 0; word < PARTICLE_WORDS; word++) before[word] = words[p + word];
  moveBy(words, p, MODE_PARTS[(words[p + TRAITS] >> 28) & 3], occupancy);
  meetBed(words, p, water.slots);
}

/** The particle that is being moved, as it was before the move. */
const before = new Int32Array(PARTICLE_WORDS);

/** Takes a particle out of any fine bed or sand that its move has ended in, and bounces it. Neither is made of voxels. */
function meetBed(words: Int32Array, p: number, slots: Slots): void {
  const basin = basinOf(words, p, slots);
  const bed = floorOf(slots.shape[basin]);
  if (words[p + 1] >= bed) return;
  const isWall = bed - Math.max(before[1], words[p + 1]) > BED_STEP;
  if (isWall) {
    const isBuried = basinOf(before, 0, slots) === basin;
    words.set(before, p);
    if (isBuried) words[p + LIFE] = 0;
  } else words[p + 1] = bed;
  const stops = ((words[p + TRAITS] >> 28) & 3) === 0;
  const bounce = (words[p + TRAITS] >> 24) & 15;
  // A particle that a voxel under the bed has thrown back is already on its way up.
  if (!isWall && words[p + VELOCITY + 1] >= 0) return;
  for (let axis = 0; axis < 3; axis++) {
    const v = p + VELOCITY + axis;
    if (stops || isWall === (axis !== 1)) words[v] = (words[v] * -bounce) / 16;
  }
}

/** The basin that a particle is in, counting the part of it that a fine bed or sand fills. */
function basinOf(words: Int32Array, p: number, { grid, shape, next }: Slots): number {
  let basin = grid.columnAt(words[p] >> 16, words[p + 2] >> 16);
  while (next[basin] !== END && words[p + 1] < ceilingOf(shape[next[basin]])) basin = next[basin];
  return basin;
}

function moveBy(words: Int32Array, p: number, parts: number, occupancy: Occupancy): void {
  for (let substep = 0; substep < SUBSTEPS; substep++) {
    for (let left = parts; left !== 0; left >>= 3) movePart(words, p, left & 7, occupancy);
  }
}

/** Moves a particle by one substep along some axes. If that ends in a voxel, it stays and bounces. */
function movePart(words: Int32Array, p: number, axes: number, occupancy: Occupancy): void {
  let x = words[p] + Math.imul(axes & 1, words[p + VELOCITY] / SUBSTEPS);
  const y = words[p + 1] + Math.imul((axes >> 1) & 1, words[p + VELOCITY + 1] / SUBSTEPS);
  let z = words[p + 2] + Math.imul(axes >> 2, words[p + VELOCITY + 2] / SUBSTEPS);
  let turns = 0;
  const { grid } = occupancy;
  // The edges of a planet's faces are edges of tiles.
  if (((x ^ words[p]) | (z ^ words[p + 2])) >> 21 !== 0 && grid.globe) {
    const folded = grid.fold(grid.faceAt(words[p] >> 16, words[p + 2] >> 16), x / ONE, z / ONE);
    if (folded) [x, z, turns] = [folded.x * ONE, folded.z * ONE, folded.turns];
  }
  const hit = occupancy.solid(x >> 16, y >> 16, z >> 16);
  const bounce = (words[p + TRAITS] >> 24) & 15;
  words[p] += (1 - hit) * (x - words[p]);
  words[p + 1] += (1 - hit) * (y - words[p + 1]);
  words[p + 2] += (1 - hit) * (z - words[p + 2]);
  for (let axis = 0; axis < 3; axis++) {
    const v = p + VELOCITY + axis;
    words[v] = (words[v] * (16 - hit * ((axes >> axis) & 1) * (16 + bounce))) / 16;
  }
  if (turns !== 0 && hit === 0)
    [words[p + VELOCITY], words[p + VELOCITY + 2]] = turned(
      words[p + VELOCITY],
      words[p + VELOCITY + 2],
      turns,
    );
}

/** Whether a particle is falling, and under the surface of the basin that it is in. */
function hasSunk(words: Int32Array, p: number, { slots, state }: CpuWater): boolean {
  if (words[p + VELOCITY + 1] >= 0) return false;
  const basin = basinOf(words, p, slots);
  return words[p + 1] < floorOf(slots.shape[basin]) + state[basin];
}
