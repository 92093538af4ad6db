import { DIRECTIONS, type Grid, NONE } from '../world/grid';
import { FLOOR_STEPS, ONE, SKY, WALL_FLOOR } from './units';

/** Ends a chain. Slot 0 is a sky basin, which is never anything's `next`. */
export const END = 0;

/**
 * Packs a basin's floor and ceiling, both in voxels, and its kind of ground into one word:
 *
 *     bits 0-7     the ceiling, in voxels; 0 for open sky
 *     bits 8-10    the index in `GROUND_KINDS`
 *     bits 11-31   the floor, unsigned, in 1/4096 voxel
 */
export function spanOf(floor: number, ceiling: number, kind = 0): number {
  return ((floor * FLOOR_STEPS) << 11) | (kind << 8) | (ceiling === SKY ? 0 : ceiling);
}

/** A span's floor, in 1/65536 voxel. */
export function floorOf(span: number): number {
  return (span >>> 7) & ~15;
}

/** A span's ceiling, in 1/65536 voxel. */
export function ceilingOf(span: number): number {
  return (span & 0xff || SKY) << 16;
}

/** The index in `GROUND_KINDS` of the ground under a span. */
export function kindOf(span: number): number {
  return (span >> 8) & 7;
}

export function withKind(span: number, kind: number): number {
  return (span & ~(7 << 8)) | (kind << 8);
}

/** The layer of a span's lowest cell, which a fine bed fills in part. */
export function lowestLayerOf(span: number): number {
  return span >>> 23;
}

/** The span of a padding column. */
export const WALL_SPAN = spanOf(WALL_FLOOR / ONE, SKY);

/** The slot that holds a roofed basin's `tight` timer. */
export function timerOf(basin: number): number {
  return basin + 1;
}

/** Returns the array, or a longer copy if it is shorter than `length`. */
export function grown(array: Int32Array<ArrayBuffer>, length: number): Int32Array<ArrayBuffer> {
  if (length <= array.length) return array;
  const larger = new Int32Array(length);
  larger.set(array);
  return larger;
}

export type SlotCounts = Pick<Slots, 'grid' | 'capacity' | 'firstPair'>;

/**
 * How many slots to make room for, once all are in use. Growing copies every slot, in each back end too, so it takes large
 * steps. The largest is bounded, so that the most caves still fit a GPU's buffers.
 */
export function nextCapacity({ grid, capacity, firstPair }: SlotCounts): number {
  return capacity + Math.max(2048, grid.columnCount / 8, Math.min(capacity - firstPair, 1 << 20));
}

/**
 * The memory layout of the water. A slot is an index into three parallel arrays: `shape` and `next` here, which
 * only edits change, and the state, which each back end holds for itself.
 * Twins: `shaders/lib/slots.wgsl`, `wasm/lib/slots.ts`.
 *
 *     slots             one for each   state            shape                 next
 *     from 0            sky basin      water            span                  the basin below
 *     from firstLink    sky link       velocity         -                     the link below
 *     from firstTile    tile           dirty            roofed basins, links  -
 *     from firstPair    roofed basin   water, tight     span                  the basin below
 *       (two each)      or its link    velocity         basin a, basin b      the link below
 *
 * So a column is a chain of basins from the sky down, and a side between two columns is a chain of links. A
 * slot never moves, which lets an edit reshape some columns without reading anything back from the GPU.
 */
export class Slots {
  readonly firstLink: number;
  readonly firstTile: number;
  readonly firstPair: number;
  shape: Int32Array<ArrayBuffer>;
  next: Int32Array<ArrayBuffer>;

  constructor(readonly grid: Grid) {
    this.firstLink = grid.columnCount;
    this.firstTile = 3 * grid.columnCount;
    this.firstPair = this.firstTile + grid.tileCount;
    this.shape = new Int32Array(this.firstPair).fill(WALL_SPAN, 0, grid.columnCount);
    this.next = new Int32Array(this.firstPair);
  }

  get capacity(): number {
    return this.shape.length;
  }

  reserve(capacity: number): void {
    this.shape = grown(this.shape, capacity);
    this.next = grown(this.next, capacity);
  }

  /** The sky link that a column owns toward +x (axis 0) or +z (axis 1). */
  skyLink(column: number, axis: number): number {
    return this.firstLink + axis * this.grid.columnCount + column;
  }

  /** The sky link between a column and its neighbour in any direction, whichever owns it; or NONE at a wall. */
  skyLinkToward(column: number, direction: number): number {
    const side = this.grid.side(column, direction);
    return side === NONE ? NONE : this.firstLink + side;
  }

  isSkyLink(slot: number): boolean {
    return slot >= this.firstLink && slot < this.firstTile;
  }

  /** Visits each link of a basin, with its direction from this column and the basin at its other end. */
  forEachLink(
    column: number,
    basin: number,
    visit: (link: number, direction: number, other: number) => void,
  ): void {
    for (let direction = 0; direction < DIRECTIONS; direction++) {
      const skyLink = this.skyLinkToward(column, direction);
      if (skyLink === NONE) continue;
      if (basin === column) visit(skyLink, direction, this.grid.beside(column, direction));
      for (let link = this.next[skyLink]; link !== END; link = this.next[link])
        if (this.nearBasin(link, direction) === basin) visit(link, direction, this.farBasin(link, direction));
    }
  }

  /** The basin at this end of a roofed link, for the column that has the link in this direction. */
  nearBasin(link: number, direction: number): number {
    return this.shape[link + (direction >> 1)];
  }

  /** The basin at the other end of that link, in the neighbouring column. */
  farBasin(link: number, direction: number): number {
    return this.shape[link + 1 - (direction >> 1)];
  }

  /** The basins of a column, or the links of a side, from the sky down. */
  chain(first: number): number[] {
    const slots = [first];
    for (let slot = this.next[first]; slot !== END; slot = this.next[slot]) slots.push(slot);
    return slots;
  }

  /** The basin that holds the cell at this height or, if that is solid, the first one over it. */
  basinOver(column: number, y: number): number {
    return this.chain(column).findLast((basin) => y * ONE < ceilingOf(this.shape[basin])) ?? column;
  }

  /** The basin of a column that holds the cell at this height, if it is air. */
  basinAt(column: number, y: number): number | undefined {
    const { shape } = this;
    return this.chain(column).find(
      (basin) => lowestLayerOf(shape[basin]) <= y && y * ONE < ceilingOf(shape[basin]),
    );
  }
}
