/**
 * The quads of a patch of water. They say only which basins meet where: heights come from the GPU as they are
 * drawn, so the geometry lasts until an edit reshapes the patch.
 *
 * A coarse quad stands for the column at its middle. The border of a patch has a vertex at every column, whatever
 * the stride, so two patches meet with no crack and neither has to know the other's detail.
 */
import type { Task } from '@spillway/shared/task';
import { ceilingOf, END, floorOf, type Slots } from '@spillway/shared/water/slots';
import { ONE } from '@spillway/shared/water/units';
import { DIRECTIONS, type Grid, NONE, tileOf } from '@spillway/shared/world/grid';
import { texelOf } from '../../engine/surface';
import type { Extent } from './water-patches';

/**
 * The kinds of vertex: a corner of a basin's surface, the foot of a fall into the next basin, the foot of the cut at the
 * world's rim, or the lip of a fall.
 */
export const Vertex = { Corner: 0, FallFoot: 1, RimFoot: 2, FallLip: 3 } as const;
export const VERTEX_KINDS = 4;

export interface WaterQuads {
  /** Each vertex's x, the ceiling of its basin, and its z. */
  positions: Float32Array;
  /** The texels of the four basins at each vertex's corner: its own, across x, across z, and diagonal. */
  basins: Float32Array;
  /**
   * Four bytes for each vertex. The first two say which corner of its quad it is, as 0 or 1 along x and z. The third is
   * its kind, plus `VERTEX_KINDS` times the columns between its basins. In the fourth, bit 0 marks an upright quad, and
   * bits 2 to 7 hold two bits for each of the other three basins: the quarter turns of the edges on the way to it.
   */
  corners: Uint8Array;
  indices: Uint16Array | Uint32Array;
}

/** Corners run clockwise from above. The side toward a direction runs from its corner to the next. */
const [OUT_X, OUT_Z] = [
  [1, 1, 0, 0],
  [0, 1, 1, 0],
];

/**
 * How far out from its lip a fall lands, in columns, which keeps it clear of the wall. It is under a half, so that the
 * shader still finds the foot's own column.
 */
const FALL_THROW = 0.45;

export function* buildWaterQuads(slots: Slots, extent: Extent): Task<WaterQuads> {
  const builder = new QuadBuilder(slots, extent);
  const { stride, endX, endZ } = extent;
  if (!slots.grid.globe) builder.addRim();
  for (let z = extent.z; z < endZ; z += stride) {
    for (let x = extent.x; x < endX; x += stride) {
      builder.addSurfaces(x, z);
      if (stride === 1) builder.addFalls(x, z);
    }
    yield;
  }
  return builder.finish();
}

/** All builders share these arrays, because growing new ones would take longer than filling them. */
const scratch: Record<keyof WaterQuads, number[]> = { positions: [], basins: [], corners: [], indices: [] };

class QuadBuilder {
  private readonly grid: Grid;
  private vertexCount = 0;
  private indexCount = 0;

  constructor(
    private readonly slots: Slots,
    private readonly extent: Extent,
  ) {
    this.grid = slots.grid;
  }

  /** Adds a surface for each basin of the quad that starts at x and z. */
  addSurfaces(x: number, z: number): void {
    const { stride, endX, endZ } = this.extent;
    const [toX, toZ] = [Math.min(x + stride, endX), Math.min(z + stride, endZ)];
    let basin = this.middleOf(x, z);
    do {
      const first = this.vertexCount;
      // The fan starts from a corner inside the patch, where there is one, or it would have slivers.
      let hub = 0;
      for (let corner = 3; corner >= 0; corner--) {
        const [atX, atZ] = [OUT_X[corner] ? toX : x, OUT_Z[corner] ? toZ : z];
        if (stride === 1) this.addCorner(x, z, basin, corner, 0);
        else if (this.isOnBorder(atX, atZ)) this.addBorder(x, z, toX, toZ, basin, corner);
        else {
          hub = this.vertexCount - first;
          this.addCoarseCorner(x, z, basin, corner);
        }
      }
      this.addFan(first, hub);
      basin = this.slots.next[basin];
    } while (basin !== END);
  }

  /**
   * Adds a column's waterfalls. A neighbouring surface rises to meet a basin's, so a fall is needed only where the
   * neighbour is joined to a basin further down.
   */
  addFalls(x: number, z: number): void {
    const { grid, slots } = this;
    const column = grid.columnAt(x, z);
    if (slots.next[column] === END) return;
    for (const basin of slots.chain(column)) {
      for (let direction = 0; direction < DIRECTIONS; direction++) {
        const beside = this.joined(basin, grid.beside(column, direction));
        if (beside !== NONE && this.joined(beside, column) !== basin)
          this.addSide(x, z, basin, direction, Vertex.FallFoot, beside);
      }
    }
  }

  addRim(): void {
    const { x, z, endX, endZ } = this.extent;
    const [width, , depth] = this.grid.size;
    const cut = (atX: number, atZ: number, direction: number): void => {
      for (const basin of this.slots.chain(this.grid.columnAt(atX, atZ)))
        this.addSide(atX, atZ, basin, direction, Vertex.RimFoot, basin);
    };
    for (let along = z; along < endZ; along++) {
      if (endX === width) cut(width - 1, along, 0);
      if (x === 0) cut(0, along, 2);
    }
    for (let along = x; along < endX; along++) {
      if (endZ === depth) cut(along, depth - 1, 1);
      if (z === 0) cut(along, 0, 3);
    }
  }

  finish(): WaterQuads {
    const { vertexCount, indexCount } = this;
    const fill = <Typed extends WaterQuads[keyof WaterQuads]>(array: Typed, from: number[]): Typed => {
      for (let i = 0; i < array.length; i++) array[i] = from[i];
      return array;
    };
    return {
      positions: fill(new Float32Array(3 * vertexCount), scratch.positions),
      basins: fill(new Float32Array(4 * vertexCount), scratch.basins),
      corners: fill(new Uint8Array(4 * vertexCount), scratch.corners),
      indices: fill(new (vertexCount < 0xffff ? Uint16Array : Uint32Array)(indexCount), scratch.indices),
    };
  }

  private middleOf(x: number, z: number): number {
    const { stride, endX, endZ } = this.extent;
    return this.grid.columnAt(Math.min(x + (stride >> 1), endX - 1), Math.min(z + (stride >> 1), endZ - 1));
  }

  private isOnBorder(x: number, z: number): boolean {
    const { extent } = this;
    return x === extent.x || x === extent.endX || z === extent.z || z === extent.endZ;
  }

  /** Returns the basin that a surface joins in another column: the lowest one that it touches, or NONE. */
  private joined(basin: number, column: number): number {
    const { shape, next } = this.slots;
    let lowest = NONE;
    if (column === NONE) return lowest;
    do {
      if (overlap(shape[basin], shape[column])) lowest = column;
      column = next[column];
    } while (column !== END);
    return lowest;
  }

  private joinedOrSelf(basin: number, column: number): number {
    const other = this.joined(basin, column);
    return other === NONE ? basin : other;
  }

  /**
   * Adds a coarse quad's corner on the patch's border. If the side to the next corner is on the border too, it adds a
   * vertex for each column along it.
   */
  private addBorder(x: number, z: number, toX: number, toZ: number, basin: number, corner: number): void {
    const next = (corner + 3) & 3;
    const [stepX, stepZ] = [OUT_X[next] - OUT_X[corner], OUT_Z[next] - OUT_Z[corner]];
    const isShared = this.isOnBorder(
      stepX === 0 ? (OUT_X[corner] ? toX : x) : NONE,
      stepZ === 0 ? (OUT_Z[corner] ? toZ : z) : NONE,
    );
    const count = isShared ? (stepX === 0 ? toZ - z : toX - x) : 1;
    const isSky = basin < this.slots.firstLink;
    for (let i = 0; i < count; i++) {
      const atX = (OUT_X[corner] ? toX - 1 : x) + i * stepX;
      const atZ = (OUT_Z[corner] ? toZ - 1 : z) + i * stepZ;
      const column = this.grid.columnAt(atX, atZ);
      this.addCorner(atX, atZ, isSky ? column : this.joinedOrSelf(basin, column), corner, 0);
    }
  }

  private addCoarseCorner(x: number, z: number, basin: number, corner: number): void {
    const { stride } = this.extent;
    const [outX, outZ] = [OUT_X[corner], OUT_Z[corner]];
    const [otherX, otherZ] = [outX ? x + stride : x - stride, outZ ? z + stride : z - stride];
    this.setBasins(
      basin,
      this.joinedOrSelf(basin, this.middleOf(otherX, z)),
      this.joinedOrSelf(basin, this.middleOf(x, otherZ)),
      this.joinedOrSelf(basin, this.middleOf(otherX, otherZ)),
    );
    this.addVertex(x + outX * stride, z + outZ * stride, basin, corner, stride * VERTEX_KINDS, 0);
  }

  private addCorner(
    x: number,
    z: number,
    basin: number,
    corner: number,
    upright: number,
    kind: number = Vertex.Corner,
  ): void {
    const { grid } = this;
    const column = grid.columnAt(x, z);
    const [directionX, directionZ] = [OUT_X[corner] ? 0 : 2, OUT_Z[corner] ? 1 : 3];
    const [acrossX, turnsX] = [grid.beside(column, directionX), turnsOver(grid, column, directionX)];
    // Where three faces meet, this leads to the column across z again.
    const onward = (directionZ + turnsX) & 3;
    this.setBasins(
      basin,
      this.joinedOrSelf(basin, acrossX),
      this.joinedOrSelf(basin, grid.beside(column, directionZ)),
      this.joinedOrSelf(basin, acrossX === NONE ? NONE : grid.beside(acrossX, onward)),
    );
    const turnsDiagonal = (turnsX + turnsOver(grid, acrossX, onward)) & 3;
    const bits = upright | (turnsX << 2) | (turnsOver(grid, column, directionZ) << 4) | (turnsDiagonal << 6);
    this.addVertex(x + OUT_X[corner], z + OUT_Z[corner], basin, corner, kind + VERTEX_KINDS, bits);
  }

  private addSide(x: number, z: number, basin: number, direction: number, foot: number, below: number): void {
    const first = this.vertexCount;
    const ends = [direction, (direction + 1) & 3];
    const top = foot === Vertex.FallFoot ? Vertex.FallLip : Vertex.Corner;
    for (const corner of ends) this.addCorner(x, z, basin, corner, 1, top);
    const out = foot === Vertex.FallFoot ? FALL_THROW : 0;
    const footX = x + out * (OUT_X[ends[0]] + OUT_X[ends[1]] - 1);
    const footZ = z + out * (OUT_Z[ends[0]] + OUT_Z[ends[1]] - 1);
    for (const corner of ends.reverse()) {
      this.setBasins(basin, below, basin, basin);
      this.addVertex(footX + OUT_X[corner], footZ + OUT_Z[corner], basin, corner, foot + VERTEX_KINDS, 1);
    }
    this.addFan(first, 0);
  }

  /** Sets the basins of the vertex that is added next. */
  private setBasins(own: number, acrossX: number, acrossZ: number, diagonal: number): void {
    const { slots } = this;
    const { basins } = scratch;
    const at = 4 * this.vertexCount;
    basins[at] = texelOf(slots, own);
    basins[at + 1] = texelOf(slots, acrossX);
    basins[at + 2] = texelOf(slots, acrossZ);
    basins[at + 3] = texelOf(slots, diagonal);
  }

  private addVertex(x: number, z: number, basin: number, corner: number, kind: number, bits: number): void {
    const { positions, corners } = scratch;
    const vertex = this.vertexCount++;
    positions[3 * vertex] = x;
    positions[3 * vertex + 1] = ceilingOf(this.slots.shape[basin]) / ONE;
    positions[3 * vertex + 2] = z;
    corners[4 * vertex] = OUT_X[corner];
    corners[4 * vertex + 1] = OUT_Z[corner];
    corners[4 * vertex + 2] = kind;
    corners[4 * vertex + 3] = bits;
  }

  /** Fills the polygon of the vertices from `first` on with a fan of triangles round the nth of them. */
  private addFan(first: number, nth: number): void {
    const { indices } = scratch;
    const count = this.vertexCount - first;
    for (let i = 1; i < count - 1; i++) {
      indices[this.indexCount++] = first + nth;
      indices[this.indexCount++] = first + ((nth + i) % count);
      indices[this.indexCount++] = first + ((nth + i + 1) % count);
    }
  }
}

/** Returns the quarter turns of a step from a column, as `Grid.fold` counts them. */
function turnsOver(grid: Grid, column: number, direction: number): number {
  if (!grid.globe || tileOf(grid.beside(column, direction)) === tileOf(column)) return 0;
  return (grid.edges[tileOf(column) * DIRECTIONS + direction] & 1) * (direction & 1 ? 3 : 1);
}

function overlap(a: number, b: number): boolean {
  return Math.max(floorOf(a), floorOf(b)) < Math.min(ceilingOf(a), ceilingOf(b));
}
