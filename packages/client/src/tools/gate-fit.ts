import { enclose } from '@spillway/shared/edits/shapes';
import type { Box, Vec3 } from '@spillway/shared/vector';
import { AIR } from '@spillway/shared/voxels/chunk';
import { voxelAt, type VoxelSource } from '@spillway/shared/voxels/voxels';
import { NONE } from '@spillway/shared/world/grid';

/** The furthest that a bank may be, to each side. */
const REACH = 40;
/** To each side, for a gate in the open. */
const FREE_REACH = 5;
const OUTSIDE: Vec3 = [-1, 0, 0];

/**
 * A gate through a cell of air, from bank to bank the shorter way, and as high as asked if the banks are. A box lies
 * on one face of a planet, so a gate that crosses a seam is one box on each side of it.
 */
export function fitGate(voxels: VoxelSource, [x, y, z]: Vec3, height: number): Box[] {
  const { grid } = voxels;
  const reach = grid.globe ? Math.min(REACH, grid.globe.side / 4) : REACH;
  const isAir = (cell: Vec3): boolean => grid.contains(...cell) && voxelAt(voxels, ...cell) === AIR;
  const cellAt = (axis: number, offset: number, layer: number): Vec3 => {
    const column = grid.columnFrom(grid.columnAt(x, z), axis === 0 ? offset : 0, axis === 0 ? 0 : offset);
    return column === NONE ? OUTSIDE : [grid.xOf(column), layer, grid.zOf(column)];
  };
  const airToward = (axis: number, step: number, layer: number): number => {
    let count = 0;
    while (count < reach && isAir(cellAt(axis, step * (count + 1), layer))) count++;
    return count;
  };
  const across = (axis: number, from: number, to: number, top: number): Box[] => {
    let bottom = y;
    const topsByFace = new Map<number, Vec3[]>();
    for (let offset = from; offset <= to; offset++) {
      const cell = cellAt(axis, offset, top);
      if (!grid.contains(...cell)) continue;
      const face = grid.faceAt(cell[0], cell[2]);
      topsByFace.set(face, [...(topsByFace.get(face) ?? []), cell]);
      let bed = top;
      while (isAir(cellAt(axis, offset, bed - 1))) bed--;
      bottom = Math.min(bottom, bed);
    }
    return [...topsByFace.values()].map((tops) => enclose([...tops, [tops[0][0], bottom, tops[0][2]]]));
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
  return across(0, -FREE_REACH, FREE_REACH, highest);
}
