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
    if (words[p + LIFE] !== 0 && !fly(words, p, water)) moveParticle(words, p, occupancy, water);
  }
}

/**
 * Moves a particle that stays above all ground and water for the whole tick, as most do, and returns whether it was one.
 * This gives what `moveParticle` would, with no substeps and no look at a voxel.
 */
function fly(words: Int32Array, p: number, water: CpuWater): boolean {
  const vx = words[p + VELOCITY];
  const vy = words[p + VELOCITY + 1] - GRAVITY;
  const vz = words[p + VELOCITY + 2];
  if (words[p + LIFE] === 1 || (Math.abs(vx) | Math.abs(vz)) >= ONE || Math.abs(vy) > TOP_SPEED) return false;
  const x = words[p] + wholeSubsteps(vx);
  const y = words[p + 1] + wholeSubsteps(vy);
  const z = words[p + 2] + wholeSubsteps(vz);
  // Only a move out of a tile can cross the edge of a planet's face.
  if (((x ^ words[p]) | (z ^ words[p + 2])) >> 21 !== 0) return false;
  const lowest = Math.min(y, words[p + 1]);
  if (!isAbove(water, words[p], lowest, words[p + 2])) return false;
  if (((x ^ words[p]) | (z ^ words[p + 2])) >> 16 !== 0) {
    const isClear =
      isAbove(water, x, lowest, z) &&
      isAbove(water, x, lowest, words[p + 2]) &&
      isAbove(water, words[p], lowest, z);
    if (!isClear) return false;
  }
  words[p] = x;
  words[p + 1] = y;
  words[p + 2] = z;
  words[p + LIFE]--;
  words[p + VELOCITY + 1] = vy;
  return true;
}

/** How far the substeps of a tick go together, each of which is rounded toward zero. */
function wholeSubsteps(velocity: number): number {
  return (velocity + ((velocity >> 31) & (SUBSTEPS - 1))) & -SUBSTEPS;
}

/** Whether a point is within the world's sides, and not under the surface of its column's sky basin. */
function isAbove({ slots, state }: CpuWater, x: number, y: number, z: number): boolean {
  const { grid, shape } = slots;
  if (x >>> 16 >= grid.size[0] || z >>> 16 >= grid.size[2]) return false;
  const column = grid.columnAt(x >> 16, z >> 16);
  return y >= floorOf(shape[column]) + state[column];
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
  // A particle that a voxel under the bed has thrown back is already on its way up.
  if (!isWall && words[p + VELOCITY + 1] >= 0) return;
  const stops = ((words[p + TRAITS] >> 28) & 3) === 0;
  bounce(words, p, stops ? 7 : isWall ? 5 : 2);
}

/** The basin that a particle is in, counting the part of it that a fine bed or sand fills. */
function basinOf(words: Int32Array, p: number, { grid, shape, next }: Slots): number {
  let basin = grid.columnAt(words[p] >> 16, words[p + 2] >> 16);
  while (next[basin] !== END && words[p + 1] < ceilingOf(shape[next[basin]])) basin = next[basin];
  return basin;
}

/** Moves a particle part by part. A part that would end in a voxel is not taken, and the particle bounces. */
function moveBy(words: Int32Array, p: number, parts: number, occupancy: Occupancy): void {
  let x = words[p];
  let y = words[p + 1];
  let z = words[p + 2];
  for (let substep = 0; substep < SUBSTEPS; substep++) {
    for (let axes = parts; axes !== 0; axes >>= 3) {
      let toX = axes & 1 ? x + ((words[p + VELOCITY] / SUBSTEPS) | 0) : x;
      const toY = axes & 2 ? y + ((words[p + VELOCITY + 1] / SUBSTEPS) | 0) : y;
      let toZ = axes & 4 ? z + ((words[p + VELOCITY + 2] / SUBSTEPS) | 0) : z;
      // The cell that a particle is in is empty, so only a move into another can hit anything.
      if (((toX ^ x) | (toY ^ y) | (toZ ^ z)) >> 16 !== 0) {
        const { grid } = occupancy;
        // The edges of a planet's faces are edges of tiles.
        const mayFold = ((toX ^ x) | (toZ ^ z)) >> 21 !== 0 && grid.globe !== null;
        const folded = mayFold ? grid.fold(grid.faceAt(x >> 16, z >> 16), toX / ONE, toZ / ONE) : null;
        if (folded) [toX, toZ] = [(folded.x * ONE) | 0, (folded.z * ONE) | 0];
        if (occupancy.solid(toX >> 16, toY >> 16, toZ >> 16) === 1) {
          bounce(words, p, axes);
          continue;
        }
        if (folded) turn(words, p, folded.turns);
      }
      x = toX;
      y = toY;
      z = toZ;
    }
  }
  words[p] = x;
  words[p + 1] = y;
  words[p + 2] = z;
}

/** Reverses the velocity along some axes, and keeps the particle's share of it. */
function bounce(words: Int32Array, p: number, axes: number): void {
  const sixteenths = (words[p + TRAITS] >> 24) & 15;
  for (let axis = 0; axis < 3; axis++) {
    const v = p + VELOCITY + axis;
    if ((axes >> axis) & 1) words[v] = (Math.imul(words[v], -sixteenths) / 16) | 0;
  }
}

function turn(words: Int32Array, p: number, turns: number): void {
  const [x, z] = [p + VELOCITY, p + VELOCITY + 2];
  [words[x], words[z]] = turned(words[x], words[z], turns);
}

/** Whether a particle is falling, and under the surface of the basin that it is in. */
function hasSunk(words: Int32Array, p: number, { slots, state }: CpuWater): boolean {
  if (words[p + VELOCITY + 1] >= 0) return false;
  const basin = basinOf(words, p, slots);
  return words[p + 1] < floorOf(slots.shape[basin]) + state[basin];
}
