import type { Box, Vec3 } from '../vector';
import { type Face, FLAT } from './faces';
import { type Chart, Globe } from './globe';

/** How many columns lie along a tile's side, and how many voxels along a chunk's. */
export const TILE = 32;
export const TILE_COLUMNS = TILE * TILE;

/** Directions are 0 to 3: +x, +z, −x, −z. A column owns its sides in the first two. */
export const DIRECTIONS = 4;
export const NONE = -1;

/** A point, and the quarter turns that the edges on the way to it gave. */
export interface FoldedPoint {
  x: number;
  z: number;
  turns: number;
}

/** The smallest distance that a particle can move. */
const EPSILON = 1 / 65536;

/** Measures a position from the other end of an edge. It falls EPSILON short, or 0 would map to just outside. */
function mirror(along: number, length: number): number {
  return length - EPSILON - (along < length ? Math.min(along, length - EPSILON) : along);
}

const COLUMN_STEP = [1, TILE, -1, -TILE];

/** A vector in x and z, after the turns of a fold. */
export function turned(x: number, z: number, turns: number): [x: number, z: number] {
  return turns === 0 ? [x, z] : turned(0 - z, x, turns - 1);
}

/** Whether a column owns its side in a direction. The links of that side then lead away from the column. */
export function ownsSide(direction: number): boolean {
  return direction < 2;
}

export function tileOf(column: number): number {
  return column >> 10;
}

/** Whether a column is the last of its tile in a direction. */
function isOnEdge(column: number, direction: number): boolean {
  return ((column >> (direction & 1 ? 5 : 0)) & 31) === (direction < 2 ? 31 : 0);
}

/**
 * Numbers the tiles and columns of a world, and knows which touch. Columns are numbered tile by tile, so
 * a world whose size is no multiple of 32 has padding columns, which are wall. The faces of a planet lie side by
 * side in x and z, three by two, so that a cell is [x, y, z] in any world. Only what is across an edge differs.
 */
export class Grid {
  readonly tilesX: number;
  readonly tilesZ: number;
  readonly tileCount: number;
  readonly columnCount: number;
  /** How many chunks are stacked in a tile. */
  readonly layers: number;
  /** Holds a word for each tile and direction: twice the tile beyond, plus 1 if the edge is turned; or NONE. */
  readonly edges: Int32Array<ArrayBuffer>;
  /** Holds a word for each tile and direction: the tile reached by going that way and then turning right; or NONE. */
  readonly corners: Int32Array<ArrayBuffer>;
  /** The size of a face along x and z. Joined faces are square, and a whole number of tiles. */
  readonly faceSize: readonly [number, number];
  /** Where a planet's columns are in space. A flat world has none. */
  readonly globe: Globe | null;
  private readonly facesAlongX: number;

  constructor(
    readonly size: Vec3,
    readonly faces: readonly Face[] = FLAT,
  ) {
    this.tilesX = Math.ceil(size[0] / TILE);
    this.layers = Math.ceil(size[1] / TILE);
    this.tilesZ = Math.ceil(size[2] / TILE);
    this.facesAlongX = Math.min(faces.length, 3);
    this.faceSize = [size[0] / this.facesAlongX, (size[2] * this.facesAlongX) / faces.length];
    this.tileCount = this.tilesX * this.tilesZ;
    this.columnCount = this.tileCount * TILE_COLUMNS;
    this.edges = Int32Array.from({ length: this.tileCount * DIRECTIONS }, (_, i) =>
      this.findEdge(i >> 2, i & 3),
    );
    this.corners = this.edges.map((edge, i) =>
      edge === NONE ? NONE : this.tileBeside(edge >> 1, (((i & 3) ^ (edge & 1)) + 1) & 3),
    );
    this.globe = faces.length > 1 ? new Globe(this) : null;
  }

  tileAt(tileX: number, tileZ: number): number {
    return tileZ * this.tilesX + tileX;
  }

  columnAt(x: number, z: number): number {
    return this.tileAt(x >> 5, z >> 5) * TILE_COLUMNS + (z & 31) * TILE + (x & 31);
  }

  xOf(column: number): number {
    return (tileOf(column) % this.tilesX) * TILE + (column & 31);
  }

  zOf(column: number): number {
    return Math.floor(tileOf(column) / this.tilesX) * TILE + ((column >> 5) & 31);
  }

  faceAt(x: number, z: number): number {
    return Math.floor(z / this.faceSize[1]) * this.facesAlongX + Math.floor(x / this.faceSize[0]);
  }

  /** The lowest x and z of a face. */
  cornerOf(face: number): [x: number, z: number] {
    return [
      (face % this.facesAlongX) * this.faceSize[0],
      Math.floor(face / this.facesAlongX) * this.faceSize[1],
    ];
  }

  /**
   * Carries a point that lies past the edge of a face over to the face that it is really on; null past a wall.
   * A direction d on the first face becomes d + turns, and a velocity turns likewise.
   * Twin: `shaders/particles/motion.wgsl`.
   */
  fold(face: number, x: number, z: number): FoldedPoint | null {
    const [width, depth] = this.faceSize;
    const [left, near] = this.cornerOf(face);
    let [u, v, turns] = [x - left, z - near, 0];
    for (;;) {
      const direction = u >= width ? 0 : u < 0 ? 2 : v >= depth ? 1 : v < 0 ? 3 : NONE;
      if (direction === NONE) break;
      const join = this.faces[face].joins[direction];
      if (!join) return null;
      if (direction & 1) v += direction === 1 ? -depth : depth;
      else u += direction === 0 ? -width : width;
      if (join.turned) [u, v] = direction & 1 ? [v, mirror(u, width)] : [mirror(v, depth), u];
      if (join.turned) turns += direction & 1 ? 3 : 1;
      ({ face } = join);
    }
    const [toX, toZ] = this.cornerOf(face);
    return { x: toX + u, z: toZ + v, turns: turns & 3 };
  }

  /** The column that is so many along x and z from another, over any edges; or NONE. */
  columnFrom(column: number, dx: number, dz: number): number {
    const [x, z] = [this.xOf(column), this.zOf(column)];
    const folded = this.fold(this.faceAt(x, z), x + dx + 0.5, z + dz + 0.5);
    return folded ? this.columnAt(Math.floor(folded.x), Math.floor(folded.z)) : NONE;
  }

  chartAround(middle: number): Chart {
    const [x, z] = [this.xOf(middle), this.zOf(middle)];
    return this.globe?.chartAround(middle) ?? ((column) => [this.xOf(column) - x, this.zOf(column) - z]);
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

  /** The column next to this one, or NONE. Twins: `shaders/lib/grid.wgsl`, `wasm/lib/grid.ts`. */
  beside(column: number, direction: number): number {
    if (!isOnEdge(column, direction)) return column + COLUMN_STEP[direction];
    const edge = this.edges[tileOf(column) * DIRECTIONS + direction];
    if (edge === NONE) return NONE;
    const isTurned = edge & 1;
    const along = ((column >> (direction & 1 ? 0 : 5)) & 31) ^ (isTurned * 31);
    const entry = direction < 2 ? 0 : 31;
    return (
      (edge >> 1) * TILE_COLUMNS + ((direction & 1) ^ isTurned ? entry * TILE + along : along * TILE + entry)
    );
  }

  /** Whether an edge of a tile leads anywhere but straight on to the next tile in x and z. Only a planet has seams. */
  isSeam(tile: number, direction: number): boolean {
    const edge = this.edges[tile * DIRECTIONS + direction];
    if (edge === NONE) return false;
    const [dx, dz] = turned(TILE, 0, direction);
    const [from, to] = [tile * TILE_COLUMNS, (edge >> 1) * TILE_COLUMNS];
    return (edge & 1) !== 0 || this.xOf(to) !== this.xOf(from) + dx || this.zOf(to) !== this.zOf(from) + dz;
  }

  /** The up to eight tiles that touch a tile, by an edge or a corner. */
  tilesAround(tile: number): number[] {
    const around: number[] = [];
    for (let i = tile * DIRECTIONS; i < (tile + 1) * DIRECTIONS; i++)
      around.push(this.edges[i] >> 1, this.corners[i]);
    return around.filter((other) => other !== NONE);
  }

  /** The direction that carries straight on from the next column. A turned edge swaps the axes. */
  directionBeyond(column: number, direction: number): number {
    return isOnEdge(column, direction)
      ? direction ^ (this.edges[tileOf(column) * DIRECTIONS + direction] & 1)
      : direction;
  }

  /** The side between a column and its neighbour, the same number from both: axis × columns + owner. */
  side(column: number, direction: number): number {
    const other = this.beside(column, direction);
    if (other === NONE) return NONE;
    if (direction < 2) return direction * this.columnCount + column;
    return (this.directionBeyond(column, direction) & 1) * this.columnCount + other;
  }

  private findEdge(tile: number, direction: number): number {
    const [x, z] = [this.xOf(tile * TILE_COLUMNS), this.zOf(tile * TILE_COLUMNS)];
    const [dx, dz] = turned(TILE, 0, direction);
    const folded = this.fold(this.faceAt(x, z), x + dx + 0.5, z + dz + 0.5);
    return folded ? this.tileAt(folded.x >> 5, folded.z >> 5) * 2 + (folded.turns & 1) : NONE;
  }
}
