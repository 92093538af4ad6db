import { areJoined } from '@spillway/shared/meshing/bed-patch';
import type { SandSurface } from '@spillway/shared/sand/surface';
import { AIR } from '@spillway/shared/voxels/chunk';
import { chunkIndex, fineBedIn, voxelIn, type VoxelSource } from '@spillway/shared/voxels/voxels';
import { type Grid, NONE, TILE } from '@spillway/shared/world/grid';
import type { Space } from '@spillway/shared/world/space';

/** A ceiling that is further than this over the height asked about is not looked for. */
const CEILING_REACH = 5;

/** The room between a floor and the ceiling over it. */
export interface Gap {
  floor: number;
  ceiling: number;
  /** Whether any of the area is past the edge of a flat world. That part has neither floor nor ceiling. */
  isPastEdge: boolean;
}

/** A level square, by its middle in cells. Its `face` is that of a planet on which x and z are measured. */
export interface Footprint {
  x: number;
  z: number;
  radius: number;
  face: number;
}

/**
 * All that is solid, as it is drawn: voxels, the fine bed and sand. Cameras and bodies collide with it. Heights are
 * measured from the world's floor, in multiples of `unit`, which is a length in drawn space.
 */
export class Ground {
  readonly grid: Grid;
  /** The height of a layer, which on a planet is thin. */
  readonly layer: number;

  constructor(
    private readonly voxels: VoxelSource,
    private readonly sand: SandSurface | null,
    readonly space: Space,
    readonly unit = 1,
  ) {
    this.grid = voxels.grid;
    this.layer = space.thickness / unit;
  }

  measuredIn(unit: number): Ground {
    return new Ground(this.voxels, this.sand, this.space, unit);
  }

  faceAt(x: number, z: number): number {
    return this.grid.globe ? this.grid.faceAt(x, z) : 0;
  }

  /**
   * Returns the highest floor and the lowest ceiling over a footprint. In each column these are of the air that holds
   * the height or, if that is solid, of the first air over it.
   */
  gapAt({ x, z, radius, face }: Footprint, height: number): Gap {
    const gap = { floor: -Infinity, ceiling: Infinity, isPastEdge: false };
    // The samples are less than a column apart, so none is missed.
    const spans = Math.floor(2 * radius) + 1;
    for (let i = 0; i <= spans; i++) {
      for (let j = 0; j <= spans; j++)
        this.narrow(
          gap,
          face,
          x + radius * ((2 * i) / spans - 1),
          z + radius * ((2 * j) / spans - 1),
          height,
        );
    }
    this.narrow(gap, face, x, z, height);
    return gap;
  }

  private narrow(gap: Gap, face: number, atX: number, atZ: number, height: number): void {
    const { voxels, grid, layer } = this;
    const point = grid.fold(face, atX, atZ);
    if (!point) return void (gap.isPastEdge = true);
    const { x, z } = point;
    const column = grid.columnAt(Math.floor(x), Math.floor(z));
    const top = grid.size[1];

    let start = Math.min(Math.max(Math.floor(height / layer), 0), top);
    while (start < top && voxelIn(voxels, column, start) !== AIR) start++;
    let [low, high] = [start, start];
    while (low > 0 && voxelIn(voxels, column, low - 1) === AIR)
      low = voxels.chunk(chunkIndex(grid, column, low - 1)) === AIR ? (low - 1) & -TILE : low - 1;
    const last = Math.min(top, start + Math.ceil(CEILING_REACH / layer) + 1);
    while (high < last && voxelIn(voxels, column, high) === AIR) high++;

    const bed = fineBedIn(voxels, column);
    const firm = bed > 0 && Math.floor(bed) === low ? this.smoothBed(column, bed, x, z) : low;
    const floor = Math.max(firm, this.sand?.at([x, low + 0.5, z])?.surface ?? 0);
    gap.floor = Math.max(gap.floor, floor * layer);
    if (high < last) gap.ceiling = Math.min(gap.ceiling, high * layer);
  }

  /** Interpolates a fine bed between the middles of the columns that the mesher joins. */
  private smoothBed(column: number, bed: number, x: number, z: number): number {
    const bedBeside = (stepX: number, stepZ: number): number => {
      const other = this.grid.columnFrom(column, stepX, stepZ);
      const beside = other === NONE ? 0 : fineBedIn(this.voxels, other);
      return areJoined(bed, beside) ? beside : bed;
    };
    const [dx, dz] = [(x % 1) - 0.5, (z % 1) - 0.5];
    const [stepX, stepZ, u, v] = [Math.sign(dx), Math.sign(dz), Math.abs(dx), Math.abs(dz)];
    const near = (1 - u) * bed + u * bedBeside(stepX, 0);
    const far = (1 - u) * bedBeside(0, stepZ) + u * bedBeside(stepX, stepZ);
    return (1 - v) * near + v * far;
  }
}
