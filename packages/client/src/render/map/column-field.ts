import { type Grid, TILE_COLUMNS } from '@spillway/shared/world/grid';
import { textureLoad } from 'three/tsl';
import { DataTexture, FloatType, type Node, RedFormat } from 'three/webgpu';
import { texelCoords } from '../water/surface-sampler';

/** The least and the greatest of a field's values, and the sums of those under and over 0. */
export interface FieldTotals {
  min: number;
  max: number;
  below: number;
  above: number;
}

const NO_TOTALS: FieldTotals = { min: 0, max: 0, below: 0, above: 0 };

/** A number for each column, which is worked out on the CPU tile by tile, for the map's shader to read. */
export class ColumnField {
  private readonly texture: DataTexture;
  private readonly values: Float32Array;
  private readonly versions: Float64Array;
  private readonly totalsByTile: FieldTotals[];

  constructor(private readonly grid: Grid) {
    this.values = new Float32Array(grid.columnCount);
    this.texture = new DataTexture(this.values, TILE_COLUMNS, grid.tileCount, RedFormat, FloatType);
    this.texture.needsUpdate = true;
    this.versions = new Float64Array(grid.tileCount).fill(NaN);
    this.totalsByTile = new Array<FieldTotals>(grid.tileCount).fill(NO_TOTALS);
  }

  get totals(): FieldTotals {
    return this.totalsByTile.reduce((all, each) => ({
      min: Math.min(all.min, each.min),
      max: Math.max(all.max, each.max),
      below: all.below + each.below,
      above: all.above + each.above,
    }));
  }

  /** Makes the next `update` work out every tile. */
  forget(): void {
    this.versions.fill(NaN);
  }

  /** Works out each tile whose version has changed. Returns whether there was any. */
  update(versionOf: (tile: number) => number, valueAt: (column: number) => number): boolean {
    let changed = false;
    for (let tile = 0; tile < this.grid.tileCount; tile++)
      if (this.updateTile(tile, versionOf(tile), valueAt)) changed = true;
    return changed;
  }

  /** Works out one tile if its version has changed, and returns whether it has. */
  updateTile(tile: number, version: number, valueAt: (column: number) => number): boolean {
    if (this.versions[tile] === version) return false;
    this.versions[tile] = version;
    const totals = (this.totalsByTile[tile] = { ...NO_TOTALS });
    for (const column of this.grid.columnsOf(tile)) {
      const value = (this.values[column] = valueAt(column));
      totals.min = Math.min(totals.min, value);
      totals.max = Math.max(totals.max, value);
      if (value < 0) totals.below += value;
      else totals.above += value;
    }
    this.texture.needsUpdate = true;
    return true;
  }

  at(column: Node<'int'>): Node<'float'> {
    return textureLoad(this.texture, texelCoords(column)).x;
  }

  dispose(): void {
    this.texture.dispose();
  }
}
