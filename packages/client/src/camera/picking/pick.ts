import { add, type Vec3 } from '@spillway/shared/vector';
import { AIR } from '@spillway/shared/voxels/chunk';
import { chunkIndex, fineBedIn, voxelAt, type VoxelSource } from '@spillway/shared/voxels/voxels';
import { TILE, tileOf } from '@spillway/shared/world/grid';
import { Box3, type Ray, Vector3 } from 'three/webgpu';

export interface Hit {
  /** The voxel that was hit. On the bare floor it is just under the world. */
  cell: Vec3;
  /** The cell of air in front of that voxel. */
  air: Vec3;
  /** The normal of the face that was hit. */
  normal: Vec3;
  point: Vector3;
  /**
   * If sand was hit, its height in that column, in voxels. `air` is then the cell that holds this height, and `cell` the
   * one under it, which may have no voxel.
   */
  sand?: number;
}

/**
 * Finds the first voxel or fine bed along a ray, or the floor under the world. It visits the cells on the way one by one, but skips
 * empty chunks.
 */
export function pick(voxels: VoxelSource, ray: Ray): Hit | null {
  const [width, height, depth] = voxels.grid.size;
  // The box has a margin of air, so that the ray always enters a voxel through a face.
  const around = new Box3(new Vector3(-0.5, 0, -0.5), new Vector3(width + 0.5, height + 0.5, depth + 0.5));
  const start = around.containsPoint(ray.origin) ? ray.origin : ray.intersectBox(around, new Vector3());
  if (!start) return null;

  const [origin, direction] = [start.toArray(), ray.direction.toArray()];
  const cell = origin.map(Math.floor);
  const toNext = direction.map((along, axis) =>
    along === 0 ? Infinity : (cell[axis] + (along > 0 ? 1 : 0) - origin[axis]) / along,
  );
  // An eye inside the ground sees out of it, because back faces are not drawn.
  let inAir = voxelAt(voxels, cell[0], cell[1], cell[2]) === AIR;
  for (let entered = 0; ;) {
    if (inAir) crossEmptyChunk(voxels, cell, toNext, direction);
    const axis = toNext.indexOf(Math.min(...toNext));
    const [distance, step] = [toNext[axis], Math.sign(direction[axis])];
    const onBed = inAir ? meetBed(voxels, cell, origin[1], direction[1], entered, distance) : null;
    if (onBed !== null) {
      const air: Vec3 = [cell[0], cell[1], cell[2]];
      const point = start.clone().addScaledVector(ray.direction, onBed);
      return { cell: add(air, [0, -1, 0]), air, normal: [0, 1, 0], point };
    }
    entered = distance;
    cell[axis] += step;
    toNext[axis] += step / direction[axis];
    const [x, y, z] = cell;
    const solid =
      y === -1 ? axis === 1 && step < 0 && voxels.grid.contains(x, 0, z) : voxelAt(voxels, x, y, z) !== AIR;
    if (solid && inAir) {
      const normal: Vec3 = [axis === 0 ? -step : 0, axis === 1 ? -step : 0, axis === 2 ? -step : 0];
      const point = start.clone().addScaledVector(ray.direction, distance);
      return { cell: [x, y, z], air: add([x, y, z], normal), normal, point };
    }
    inAir ||= !solid;
    if (x < -1 || y < 0 || z < -1 || x > width || y > height || z > depth) return null;
  }
}

/**
 * If a cell holds the fraction of a fine bed, gives the distance at which a ray meets it between entering the cell and
 * leaving it. The ray starts at height `y`, and climbs by `rise` over a distance of 1.
 */
function meetBed(
  voxels: VoxelSource,
  [x, layer, z]: number[],
  y: number,
  rise: number,
  entered: number,
  left: number,
): number | null {
  const { grid } = voxels;
  const bed = grid.contains(x, layer, z) ? fineBedIn(voxels, grid.columnAt(x, z)) : 0;
  if (bed <= layer || bed >= layer + 1) return null;
  // An eye under the bed sees out of it.
  if (y + entered * rise < bed) return entered > 0 ? entered : null;
  return y + left * rise < bed ? (bed - y) / rise : null;
}

/** If a ray's cell is in a chunk that is all air, in a tile with no fine bed, moves it on to the last cell that it visits there. */
function crossEmptyChunk(voxels: VoxelSource, cell: number[], toNext: number[], direction: number[]): void {
  const { grid } = voxels;
  const [x, y, z] = cell;
  if (!grid.contains(x, y, z) || voxels.chunk(chunkIndex(grid, grid.columnAt(x, z), y)) !== AIR) return;
  if (voxels.bed(tileOf(grid.columnAt(x, z)))) return;
  const ahead = cell.map((at, axis) =>
    direction[axis] > 0 ? Math.min(at | (TILE - 1), grid.size[axis] - 1) - at : at % TILE,
  );
  const exit = Math.min(
    ...ahead.map((cells, axis) => toNext[axis] + (cells && cells / Math.abs(direction[axis]))),
  );
  direction.forEach((along, axis) => {
    if (toNext[axis] >= exit) return;
    const steps = Math.min(ahead[axis], Math.ceil((exit - toNext[axis]) * Math.abs(along)));
    cell[axis] += steps * Math.sign(along);
    toNext[axis] += steps / Math.abs(along);
  });
}
