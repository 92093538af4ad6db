import { classOf } from '@spillway/shared/flood/layers';
import { rgbFromHex } from '@spillway/shared/voxels/palette';
import { type Grid, TILE_COLUMNS } from '@spillway/shared/world/grid';
import { textureLoad, uniform } from 'three/tsl';
import { DataTexture, type Node } from 'three/webgpu';
import type { FloodView } from '../../state/flood-view';
import { texelCoords } from '../water/surface-sampler';

/** The colour of each column's class in a flood layer. Nothing is smoothed, so a stream of one column keeps its class. */
export class FloodPaint {
  /** This is 1 while a flood is shown, and otherwise 0. */
  readonly shown = uniform(0);
  private readonly pixels: DataView;
  private readonly texture: DataTexture;
  private flood: FloodView | null = null;

  constructor(private readonly grid: Grid) {
    const bytes = new Uint8Array(4 * grid.columnCount);
    this.pixels = new DataView(bytes.buffer);
    this.texture = new DataTexture(bytes, TILE_COLUMNS, grid.tileCount);
    this.texture.needsUpdate = true;
  }

  /** Shows a flood, or none. Returns whether the picture has changed. */
  update(flood: FloodView | null): boolean {
    if (flood === this.flood) return false;
    this.flood = flood;
    this.shown.value = Number(flood?.values.length === this.grid.columnCount);
    if (!flood || !this.shown.value) return true;
    const { values, classes } = flood;
    const rgbas = classes.map(({ color }) => (color ? rgbFromHex(color) * 256 + 255 : 0));
    values.forEach((value, column) => this.pixels.setUint32(4 * column, rgbas[classOf(classes, value)] ?? 0));
    this.texture.needsUpdate = true;
    return true;
  }

  /** The alpha is 0 where the land shows through. */
  at(column: Node<'int'>): Node<'vec4'> {
    return textureLoad(this.texture, texelCoords(column));
  }

  dispose(): void {
    this.texture.dispose();
  }
}
