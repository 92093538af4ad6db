/** Water with no world around it, so that it can be larger than any world: a sea over a rough bed. */
import { mix } from '@spillway/shared/mix';
import { CHUNK_VOXELS, columnOffset } from '@spillway/shared/voxels/chunk';
import { Basins } from '@spillway/shared/water/basins';
import { ceilingOf, END, floorOf, spanOf } from '@spillway/shared/water/slots';
import { ONE, SKY } from '@spillway/shared/water/units';
import { Grid, TILE, tileOf } from '@spillway/shared/world/grid';

/** A velocity of one voxel a tick. */
export const FULL_SPEED = 1 << 24;

const SEA_LEVEL = 20;
/** The layer of a bridge's deck. Only the highest crests touch it. */
const DECK = 22;
const SWELL = Array.from({ length: 64 }, (_, i) => Math.cos((Math.PI * i) / 32));

/** About half of all links cross a step. */
export function bedAt(x: number, z: number): number {
  return 10 + (mix((x >> 1) * 8191 + (z >> 1)) & 7);
}

/** The swell's height, in 1/65536 voxel. */
function swellAt(x: number, z: number): number {
  return Math.round((SWELL[x & 63] + SWELL[z & 63]) * ONE);
}

/** The depth, in voxels, that an open field with a swell starts from. */
export function startDepthAt(x: number, z: number, level = SEA_LEVEL): number {
  return Math.max(0, level + swellAt(x, z) / ONE - bedAt(x, z));
}

/** The water of an open field, in voxels and ticks, whichever solver it came from. */
export interface Flow {
  field: OpenField;
  depthAt(x: number, z: number): number;
  velocityAt(x: number, z: number, axis: number): number;
}

export interface OpenField {
  side: number;
  /** The sea's mean level, in voxels. By default it covers the whole bed. */
  level?: number;
}

export interface FieldSpec extends OpenField {
  /** The tilt of gravity. With a tilt, as on a planet, the kernel reads a rest level for each column. */
  slope?: [number, number];
  /** Where there is a swell. The rest is still, and asleep. */
  moves?: (x: number, z: number) => boolean;
  /** The depth of sand on every column, in voxels. The water stands on top of it. */
  sand?: number;
  /** Where a cave runs under the bed, half full. */
  hasCave?: (x: number, z: number) => boolean;
  /** Where a deck stands over the sea, which flows under it. A field has caves or bridges, and not both. */
  hasBridge?: (x: number, z: number) => boolean;
}

export interface Field {
  basins: Basins;
  state: Int32Array<ArrayBuffer>;
}

function buildRoofs(basins: Basins, tile: number, { hasCave, hasBridge }: FieldSpec): void {
  const { grid } = basins;
  const hasRoof = hasCave ?? hasBridge;
  if (!hasRoof) return;
  const columns = grid.columnsOf(tile).filter((column) => hasRoof(grid.xOf(column), grid.zOf(column)));
  const chunk = new Uint8Array(columns.length > 0 ? CHUNK_VOXELS : 0);
  for (const column of columns) {
    const [at, bed] = [columnOffset(column), bedAt(grid.xOf(column), grid.zOf(column))];
    chunk.fill(1, at, at + bed);
    if (hasCave) chunk.fill(0, at + 1 + (bed & 1), at + 9);
    else chunk[at + DECK] = 1;
  }
  basins.reshape(columns, { grid, chunk: () => chunk, bed: () => null });
}

export function createField(spec: FieldSpec): Field {
  const { side, level = SEA_LEVEL, moves = () => true, hasCave } = spec;
  const grid = new Grid([side, TILE, side]);
  const basins = new Basins(grid);
  for (let z = 0; z < side; z++)
    for (let x = 0; x < side; x++) basins.shape[grid.columnAt(x, z)] = spanOf(bedAt(x, z), SKY);
  for (let tile = 0; tile < grid.tileCount; tile++) buildRoofs(basins, tile, spec);

  const { shape, next, firstTile } = basins;
  const state = new Int32Array(basins.capacity);
  for (let z = 0; z < side; z++) {
    for (let x = 0; x < side; x++) {
      const column = grid.columnAt(x, z);
      const below = next[column];
      const swell = moves(x, z) ? swellAt(x, z) : 0;
      const sea = below === END || hasCave ? column : below;
      state[sea] = Math.max(0, level * ONE + swell - floorOf(shape[sea]));
      if (below !== END && hasCave)
        state[below] = ceilingOf(shape[below]) - 4 * ONE + swell - floorOf(shape[below]);
      if (swell !== 0) state[firstTile + tileOf(column)] = 1;
    }
  }
  return { basins, state };
}

export function flowOf(field: OpenField, basins: Basins, state: Int32Array): Flow {
  const { grid } = basins;
  return {
    field,
    depthAt: (x, z) => state[grid.columnAt(x, z)] / ONE,
    velocityAt: (x, z, axis) => state[basins.skyLink(grid.columnAt(x, z), axis)] / FULL_SPEED,
  };
}

export function volumeOf({ grid, next }: Basins, state: Int32Array): number {
  let volume = 0;
  for (let column = 0; column < grid.columnCount; column++)
    volume += state[column] + (next[column] === END ? 0 : state[next[column]]);
  return volume;
}
