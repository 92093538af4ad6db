import type { Box, Vec3 } from '@spillway/shared/vector';
import { AIR } from '@spillway/shared/voxels/chunk';
import { voxelAt, type VoxelSource } from '@spillway/shared/voxels/voxels';

/** The furthest that a bank may be, to each side. */
const REACH = 40;
/** To each side, for a gate in the open. */
const FREE_REACH = 5;

/** A gate through a cell of air, from bank to bank the shorter way, and as high as asked if the banks are. */
export function fitGate(voxels: VoxelSource, [x, y, z]: Vec3, height: number): Box {
  const { grid } = voxels;
  // A gate lies on one face of a planet, so a seam is a rim to it.
  const reach = grid.globe ? Math.min(REACH, grid.globe.side / 4) : REACH;
  const face = grid.faceAt(x, z);
  const isAir = (cell: Vec3): boolean =>
    grid.contains(...cell) && grid.faceAt(cell[0], cell[2]) === face && voxelAt(voxels, ...cell) === AIR;
  const cellAt = (axis: number, offset: number, layer: number): Vec3 =>
    axis === 0 ? [x + offset, layer, z] : [x, layer, z + offset];
  const airToward = (axis: number, step: number, layer: number): number => {
    let count = 0;
    while (count < reach && isAir(cellAt(axis, step * (count + 1), layer))) count++;
    return count;
  };
  const across = (axis: number, from: number, to: number, top: number): Box => {
    let bottom = y;
    for (let offset = from; offset <= to; offset++) {
      let bed = top;
      while (isAir(cellAt(axis, offset, bed - 1))) bed--;
      bottom = Math.min(bottom, bed);
    }
    return [cellAt(axis, from, bottom), cellAt(axis, to, top)];
  };

  let highest = y;
  while (highest < y + height - 1 && isAir([x, highest + 1, z])) highest++;
  for (let top = highest; top >= y; top--) {
    const spans = [0, 2]
      .map((axis) => ({ axis, back: airToward(axis, -1, top), on: airToward(axis, 1, top) }))
      // The world's rim is a bank only for a channel that has one real bank.
      .filter(({ axis, back, on }) => Math.max(back, on) < reach && back + on + 1 < grid.faceSize[axis / 2])
      .sort((a, b) => a.back + a.on - b.back - b.on);
    if (spans.length > 0) return across(spans[0].axis, -spans[0].back, spans[0].on, top);
  }
  const along = x - grid.cornerOf(face)[0];
  return across(0, -Math.min(FREE_REACH, along), Math.min(FREE_REACH, grid.faceSize[0] - 1 - along), highest);
}
