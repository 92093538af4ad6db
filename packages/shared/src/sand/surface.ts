import { bedSpan, sandDepthOf } from './layer';
import { clamp, type Vec3 } from '../vector';
import { ceilingOf, END, floorOf, type Slots } from '../water/slots';
import { ONE, SKY } from '../water/units';
import { type Grid, NONE } from '../world/grid';
import type { World } from '../world/world';

/** The largest step between the sand of two columns that counts as a slope, in voxels. A larger one is a cliff. */
const MAX_STEP = 4;
/** The least that the surface lies over the firm ground, so that a film of sand on a ridge is still found. */
const MIN_THICKNESS = 1 / 128;

/** The sand of one basin, as heights in voxels. */
export interface SandColumn {
  /** The top of the sand in the middle of the column, which is the bed that the water feels. */
  bed: number;
  /** The top of the sand at the very point that was asked about. */
  surface: number;
  ceiling: number;
}

/** A world's sand as a smooth surface through the middles of its columns, for picking and for export. */
export class SandSurface {
  private constructor(
    readonly grid: Grid,
    private readonly slots: Pick<Slots, 'shape' | 'next'>,
    private readonly words: Int32Array,
    private readonly cut: number,
  ) {}

  /** Returns null for a world that has no sand. What lies from the height `cut` up is left out. */
  static of({ grid, basins, water }: World, cut = SKY): SandSurface | null {
    return water.hasSand ? new SandSurface(grid, basins, water.sand, cut < grid.size[1] ? cut : SKY) : null;
  }

  /** The sand as it is now, however it moves later. */
  freeze(): SandSurface {
    const { grid, slots, words, cut } = this;
    return new SandSurface(
      grid,
      { shape: slots.shape.slice(), next: slots.next.slice() },
      words.slice(),
      cut,
    );
  }

  /** Returns the sand of the basin that holds a point, in cells; or null if it has none, or the point is in a voxel. */
  at([x, y, z]: Vec3): SandColumn | null {
    const { grid, slots, words } = this;
    if (!grid.contains(x, 0, z)) return null;
    const column = grid.columnAt(Math.floor(x), Math.floor(z));
    const basin = this.basinUnder(column, y);
    if (sandDepthOf(words[basin]) === 0) return null;
    const [floor, ceiling] = [floorOf(slots.shape[basin]) / ONE, ceilingOf(slots.shape[basin]) / ONE];
    if (y < Math.floor(floor) || y >= ceiling || floor >= this.cut) return null;
    const surface = this.heightIn(column, basin, (x % 1) - 0.5, (z % 1) - 0.5);
    return { bed: Math.min(this.bedOf(basin), this.cut), surface: Math.min(surface, this.cut), ceiling };
  }

  /** Whether a point, in cells, is inside the sand. */
  holds(point: Vec3): boolean {
    const { grid, words } = this;
    const [x, y, z] = point;
    if (y >= this.cut || !grid.contains(x, 0, z)) return false;
    // Nearly every point of a ray is far over the sand, and needs no look at the columns round it.
    const basin = this.basinUnder(grid.columnAt(Math.floor(x), Math.floor(z)), y);
    if (!words[basin] || y > this.bedOf(basin) + MAX_STEP) return false;
    return y < (this.at(point)?.surface ?? -Infinity);
  }

  /**
   * The height of a basin's sand at an offset of up to half a column from its middle. It is interpolated between the
   * basin's bed and those of the three columns on that side.
   */
  heightIn(column: number, basin: number, dx: number, dz: number): number {
    const [firm, bed] = [this.slots.shape[basin], this.bedOf(basin)];
    const bedBeside = (stepX: number, stepZ: number): number => {
      const other = this.grid.columnFrom(column, stepX, stepZ);
      if (other === NONE) return bed;
      const beside = this.basinUnder(other, Math.min(bed + 1, ceilingOf(firm) / ONE - 1));
      const step = this.bedOf(beside) - bed;
      // Sand runs out onto lower ground, and ends level against a wall.
      const isSlope = this.words[beside] ? Math.abs(step) <= MAX_STEP : step < 0 && step >= -1;
      return isSlope ? bed + step : bed;
    };
    const [stepX, stepZ, u, v] = [Math.sign(dx), Math.sign(dz), Math.abs(dx), Math.abs(dz)];
    const near = (1 - u) * bed + u * bedBeside(stepX, 0);
    const far = (1 - u) * bedBeside(0, stepZ) + u * bedBeside(stepX, stepZ);
    return clamp((1 - v) * near + v * far, floorOf(firm) / ONE + MIN_THICKNESS, ceilingOf(firm) / ONE);
  }

  /** The highest basin of a column whose lowest cell is not over a height, or else the lowest basin. */
  private basinUnder(column: number, y: number): number {
    const { shape, next } = this.slots;
    let basin = column;
    while (next[basin] !== END && Math.floor(floorOf(shape[basin]) / ONE) > y) basin = next[basin];
    return basin;
  }

  private bedOf(basin: number): number {
    return floorOf(bedSpan(this.slots.shape[basin], this.words[basin])) / ONE;
  }
}
