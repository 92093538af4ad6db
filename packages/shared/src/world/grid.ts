import type { Box, Vec3 } from '../vector';

/** Columns along a tile's side, and voxels along a chunk's. */
export const TILE = 32;
export const TILE_COLUMNS = TILE * TILE;

/** Directions are 0 to 3: +x, +z, −x, −z. A column owns its sides in the first two. */
export const DIRECTIONS = 4;
export const NONE = -1;

/**
 * What lies across a face's edge. An edge in a + direction always meets one in a − direction, so every side
 * has one owner. A turned join swaps the axes (+x meets −z), and runs backwards along the edge.
 */
export type Join = { face: number; turned: boolean } | null;

export interface Face {
  /** By direction. Null is a wall. */
  joins: readonly [Join, Join, Join, Join];
}

export const FLAT: readonly Face[] = [{ joins: [null, null, null, null] }];

const COLUMN_STEP = [1, TILE, -1, -TILE];

export function tileOf(column: number): number {
  return column >> 10;
}

/**
 * Numbers the tiles and columns of a world, and knows which touch. Columns are numbered tile by tile, so
 * a world whose size is no multiple of 32 has padding columns, which are wall.
 */
export class Grid {
  readonly tilesX: number;
  readonly tilesZ: number;
  readonly tileCount: number;
  readonly columnCount: number;
  /** Chunks in a tile's stack. */
  readonly layers: number;
  /** For each tile and direction: twice the tile beyond, plus 1 if the edge is turned; or NONE. */
  readonly edges: Int32Array<ArrayBuffer>;

  /** Every face has the same size. Joined faces must be square, and a whole number of tiles. */
  constructor(
    readonly size: Vec3,
    readonly faces: readonly Face[] = FLAT,
  ) {
    this.tilesX = Math.ceil(size[0] / TILE);
    this.layers = Math.ceil(size[1] / TILE);
    this.tilesZ = Math.ceil(size[2] / TILE);
    this.tileCount = faces.length * this.tilesX * this.tilesZ;
    this.columnCount = this.tileCount * TILE_COLUMNS;
    this.edges = Int32Array.from({ length: this.tileCount * DIRECTIONS }, (_, i) =>
      this.findEdge(i >> 2, i & 3),
    );
  }

  tileAt(tileX: number, tileZ: number, face = 0): number {
    return (face * this.tilesZ + tileZ) * this.tilesX + tileX;
  }

  columnAt(x: number, z: number, face = 0): number {
    return this.tileAt(x >> 5, z >> 5, face) * TILE_COLUMNS + (z & 31) * TILE + (x & 31);
  }

  xOf(column: number): number {
    return (tileOf(column) % this.tilesX) * TILE + (column & 31);
  }

  zOf(column: number): number {
    return (Math.floor(tileOf(column) / this.tilesX) % this.tilesZ) * TILE + ((column >> 5) & 31);
  }

  contains(x: number, y: number, z: number): boolean {
    const { size } = this;
    return x >= 0 && y >= 0 && z >= 0 && x < size[0] && y < size[1] && z < size[2];
  }

  isPadding(column: number): boolean {
    return this.xOf(column) >= this.size[0] || this.zOf(column) >= this.size[2];
  }

  /** The part of a box that is in the world, or null. */
  clip([low, high]: Box): Box | null {
    const from: Vec3 = [Math.max(low[0], 0), Math.max(low[1], 0), Math.max(low[2], 0)];
    const [x, y, z] = high.map((value, axis) => Math.min(value, this.size[axis] - 1));
    return from[0] <= x && from[1] <= y && from[2] <= z ? [from, [x, y, z]] : null;
  }

  /** The columns of a tile, less its padding. */
  columnsOf(tile: number): number[] {
    const columns: number[] = [];
    const first = tile * TILE_COLUMNS;
    const across = Math.min(TILE, this.size[0] - this.xOf(first));
    const rows = Math.min(TILE, this.size[2] - this.zOf(first));
    for (let z = 0; z < rows; z++) for (let x = 0; x < across; x++) columns.push(first + z * TILE + x);
    return columns;
  }

  tileBeside(tile: number, direction: number): number {
    return this.edges[tile * DIRECTIONS + direction] >> 1;
  }

  /** The column next to this one, or NONE. Twin: `shaders/lib/grid.wgsl`. */
  beside(column: number, direction: number): number {
    const across = (column >> (direction & 1 ? 5 : 0)) & 31;
    if (across !== (direction < 2 ? 31 : 0)) return column + COLUMN_STEP[direction];
    const edge = this.edges[tileOf(column) * DIRECTIONS + direction];
    if (edge === NONE) return NONE;
    const turned = edge & 1;
    const along = ((column >> (direction & 1 ? 0 : 5)) & 31) ^ (turned * 31);
    const entry = 31 - across;
    return (
      (edge >> 1) * TILE_COLUMNS + ((direction & 1) ^ turned ? entry * TILE + along : along * TILE + entry)
    );
  }

  /** The side between a column and its neighbour, the same number from both: axis × columns + owner. */
  side(column: number, direction: number): number {
    const other = this.beside(column, direction);
    if (other === NONE) return NONE;
    if (direction < 2) return direction * this.columnCount + column;
    const turned =
      tileOf(other) === tileOf(column) ? 0 : this.edges[tileOf(column) * DIRECTIONS + direction] & 1;
    return ((direction & 1) ^ turned) * this.columnCount + other;
  }

  private findEdge(tile: number, direction: number): number {
    const { tilesX, tilesZ } = this;
    const face = Math.floor(tile / (tilesX * tilesZ));
    const x = (tile % tilesX) + [1, 0, -1, 0][direction];
    const z = (Math.floor(tile / tilesX) % tilesZ) + [0, 1, 0, -1][direction];
    if (x >= 0 && x < tilesX && z >= 0 && z < tilesZ) return this.tileAt(x, z, face) * 2;
    const join = this.faces[face].joins[direction];
    if (!join) return NONE;
    const [wrappedX, wrappedZ] = [(x + tilesX) % tilesX, (z + tilesZ) % tilesZ];
    if (!join.turned) return this.tileAt(wrappedX, wrappedZ, join.face) * 2;
    const last = tilesX - 1;
    const [turnedX, turnedZ] = direction & 1 ? [wrappedZ, last - wrappedX] : [last - wrappedZ, wrappedX];
    return this.tileAt(turnedX, turnedZ, join.face) * 2 + 1;
  }
}
