/** How light spreads from glowing voxels and lamps, worked out for one chunk at a time. */
import type { Box, Vec3 } from '@spillway/shared/vector';
import { AIR } from '@spillway/shared/voxels/chunk';
import { voxelAt, type VoxelSource } from '@spillway/shared/voxels/voxels';
import { TILE } from '@spillway/shared/world/grid';

/** How far light reaches, in voxels. */
export const REACH = 13;
/** A brick holds the light of a chunk at every other corner of its voxels. It has this many samples along a side. */
export const BRICK = TILE / 2 + 1;
/** The least distance that a step along an axis can add to a straight line, which is 1/√3, rounded up. */
const STEP = 0.6;
/** The cells that matter to a chunk lie within this margin of it. */
export const MARGIN = REACH + 1;
const SIDE = TILE + 2 * MARGIN;
const STRIDES = [1, SIDE, SIDE * SIDE];
/** Marks a cell that light has not reached, and one that it cannot enter. Any other holds the index of its source. */
const [DARK, SOLID] = [-1, -2];

export interface Light {
  cell: Vec3;
  /** The light's colour as 0xrrggbb, which includes its brightness. */
  rgb: number;
}

const [sourceOf, queue] = [new Int32Array(SIDE ** 3), new Int32Array(SIDE ** 3)];
const stepsTo = new Uint8Array(SIDE ** 3);

/**
 * Returns the brick of the chunk whose lowest cell is `origin`, as RGBA with x the fastest and z the slowest. Light
 * floods through the air within `bounds`, and each cell is lit by the source that is the fewest steps away. It fades
 * with the straight distance, or with the length of its path if that leads round a wall.
 */
export function spreadLight(
  voxels: VoxelSource,
  isClear: (voxel: number) => boolean,
  lights: readonly Light[],
  origin: Vec3,
  bounds: Box,
): Uint8Array {
  const corner = origin.map((value) => value - MARGIN);
  const low = corner.map((value, axis) => Math.max(0, bounds[0][axis] - value));
  const high = corner.map((value, axis) => Math.min(SIDE - 1, bounds[1][axis] - value));
  let end = 0;
  sourceOf.fill(DARK);
  lights.forEach(({ cell }, index) => {
    const [x, y, z] = [cell[0] - corner[0], cell[1] - corner[1], cell[2] - corner[2]];
    const at = x + y * STRIDES[1] + z * STRIDES[2];
    if (x < low[0] || y < low[1] || z < low[2] || x > high[0] || y > high[1] || z > high[2]) return;
    if (sourceOf[at] !== DARK) return;
    [sourceOf[at], stepsTo[at], queue[end++]] = [index, 0, at];
  });

  const brick = new Uint8Array(4 * BRICK ** 3);
  const local = [0, 0, 0];
  for (let next = 0; next < end; next++) {
    const at = queue[next];
    for (let axis = 0; axis < 3; axis++) local[axis] = Math.floor(at / STRIDES[axis]) % SIDE;
    const { cell, rgb } = lights[sourceOf[at]];
    let squared = 0;
    for (let axis = 0; axis < 3; axis++) squared += (local[axis] + corner[axis] - cell[axis]) ** 2;
    const strength = 1 - Math.max(Math.sqrt(squared), STEP * stepsTo[at]) / REACH;
    if (strength <= 0) continue;
    deposit(brick, local, rgb, strength);
    for (let side = 0; side < 6; side++) {
      const [axis, sign] = [side >> 1, side & 1 ? 1 : -1];
      const beside = at + sign * STRIDES[axis];
      if (local[axis] === (sign > 0 ? high : low)[axis] || sourceOf[beside] !== DARK) continue;
      local[axis] += sign;
      const voxel = voxelAt(voxels, corner[0] + local[0], corner[1] + local[1], corner[2] + local[2]);
      local[axis] -= sign;
      sourceOf[beside] = voxel === AIR || isClear(voxel) ? sourceOf[at] : SOLID;
      if (sourceOf[beside] === SOLID) continue;
      stepsTo[beside] = stepsTo[at] + 1;
      queue[end++] = beside;
    }
  }
  return brick;
}

/** A sample takes the brightest of the eight cells round it. */
function deposit(brick: Uint8Array, local: readonly number[], rgb: number, strength: number): void {
  const x = (local[0] - MARGIN + 1) >> 1;
  const y = (local[1] - MARGIN + 1) >> 1;
  const z = (local[2] - MARGIN + 1) >> 1;
  if (Math.min(x, y, z) < 0 || Math.max(x, y, z) >= BRICK) return;
  const texel = 4 * ((z * BRICK + y) * BRICK + x);
  for (let channel = 0; channel < 3; channel++)
    brick[texel + channel] = Math.max(brick[texel + channel], ((rgb >> (16 - 8 * channel)) & 255) * strength);
}
