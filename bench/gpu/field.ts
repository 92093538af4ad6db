/** Water with no world around it, so that it can be larger than any world: a sea over a rough bed. */
import { mix } from '@spillway/shared/mix';
import { CHUNK_VOXELS, columnOffset } from '@spillway/shared/voxels/chunk';
import { Basins } from '@spillway/shared/water/basins';
import { ceilingOf, END, floorOf, spanOf } from '@spillway/shared/water/slots';
import { ONE, SKY } from '@spillway/shared/water/units';
import { Grid, TILE, TILE_COLUMNS } from '@spillway/shared/world/grid';

export const SEA_LEVEL = 20;
const SWELL = Array.from({ length: 64 }, (_, i) => Math.cos((Math.PI * i) / 32));

/** About half of all links cross a step. */
export function bedAt(x: number, z: number): number {
  return 10 + (mix((x >> 1) * 8191 + (z >> 1)) & 7);
}

export function swellAt(x: number, z: number): number {
  return SWELL[x & 63] + SWELL[z & 63];
}

export interface FieldSpec {
  side: number;
  /** The tilt of gravity. With a tilt, as on a planet, the kernel reads a rest level for each column. */
  slope?: [number, number];
  /** Where there is a swell. The rest is still, and asleep. */
  moves?: (x: number, z: number) => boolean;
  /** The depth of sand on every column, in voxels. The water stands on top of it. */
  sand?: number;
  /** Where a cave runs under the bed, half full. */
  hasCave?: (x: number, z: number) => boolean;
}

export interface Field {
  basins: Basins;
  state: Int32Array<ArrayBuffer>;
}

function digCaves(basins: Basins, tile: number, hasCave: NonNullable<FieldSpec['hasCave']>): void {
  const { grid } = basins;
  const columns = grid.columnsOf(tile).filter((column) => hasCave(grid.xOf(column), grid.zOf(column)));
  const chunk = new Uint8Array(columns.length > 0 ? CHUNK_VOXELS : 0);
  for (const column of columns) {
    const [at, bed] = [columnOffset(column), bedAt(grid.xOf(column), grid.zOf(column))];
    chunk.fill(1, at, at + bed).fill(0, at + 1 + (bed & 1), at + 9);
  }
  basins.reshape(columns, { grid, chunk: () => chunk, bed: () => null });
}

export function createField({ side, moves = () => true, hasCave }: FieldSpec): Field {
  const grid = new Grid([side, TILE, side]);
  const basins = new Basins(grid);
  for (let column = 0; column < grid.columnCount; column++)
    basins.shape[column] = spanOf(bedAt(grid.xOf(column), grid.zOf(column)), SKY);
  for (let tile = 0; hasCave && tile < grid.tileCount; tile++) digCaves(basins, tile, hasCave);

  const { shape, next, firstTile } = basins;
  const state = new Int32Array(basins.capacity);
  for (let column = 0; column < grid.columnCount; column++) {
    const [x, z] = [grid.xOf(column), grid.zOf(column)];
    const swell = moves(x, z) ? Math.round(swellAt(x, z) * ONE) : 0;
    state[column] = SEA_LEVEL * ONE + swell - floorOf(shape[column]);
    const cave = next[column];
    if (cave !== END) state[cave] = ceilingOf(shape[cave]) - 4 * ONE + swell - floorOf(shape[cave]);
    if (swell !== 0) state[firstTile + Math.floor(column / TILE_COLUMNS)] = 1;
  }
  return { basins, state };
}

export function volumeOf({ grid, next }: Basins, state: Int32Array): number {
  let volume = 0;
  for (let column = 0; column < grid.columnCount; column++)
    volume += state[column] + (next[column] === END ? 0 : state[next[column]]);
  return volume;
}
