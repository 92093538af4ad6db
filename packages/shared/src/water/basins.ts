import { forEachTask, runToEnd, type Task } from '../task';
import { AIR, solidBits, writeSolidBits } from '../voxels/chunk';
import { layerOfBed, storedBed } from '../voxels/fine-bed';
import type { Palette } from '../voxels/palette';
import { chunkIndex, voxelIn, type VoxelSource } from '../voxels/voxels';
import { DIRECTIONS, NONE, TILE, TILE_COLUMNS, tileOf } from '../world/grid';
import { KEEP_STATE, Patch } from './backend';
import {
  ceilingOf,
  END,
  floorOf,
  kindOf,
  lowestLayerOf,
  nextCapacity,
  Slots,
  spanOf,
  timerOf,
  WALL_SPAN,
  withKind,
} from './slots';
import { TIGHT_TICKS } from './step/constants';
import { FLOOR_STEPS, SKY } from './units';

/** The kind of the voxel under a layer. The bare floor is plain. */
function kindUnder(voxels: VoxelSource, palette: Palette, column: number, layer: number): number {
  return palette.kindOf(layer > 0 ? voxelIn(voxels, column, layer - 1) : AIR);
}

/**
 * The runs of air in a column, from the sky down. The first is its sky basin, even if the column is full. With no
 * palette, all ground is plain. `knownBits` has the `solidBits` of each chunk of the column's tile, if they are at hand.
 */
export function findSpans(
  voxels: VoxelSource,
  column: number,
  palette?: Palette,
  knownBits?: readonly Int32Array[],
): number[] {
  const { grid } = voxels;
  const bed = storedBed(voxels, column);
  const spans: number[] = [];
  let ceiling = SKY;
  let solid = false;
  for (let base = (grid.layers - 1) * TILE; base >= 0; base -= TILE) {
    const bits = knownBits
      ? knownBits[base >> 5][column & (TILE_COLUMNS - 1)]
      : solidBits(voxels.chunk(chunkIndex(grid, column, base)), column);
    // A set bit marks a cell that differs from the one above it.
    let changes = bits ^ ((bits >>> 1) | (solid ? 1 << 31 : 0));
    while (changes !== 0) {
      const y = 31 - Math.clz32(changes);
      changes ^= 1 << y;
      solid = !solid;
      if (solid) {
        const layer = base + y + 1;
        spans.push(
          spanOf(floorAt(layer, bed), ceiling, palette ? kindUnder(voxels, palette, column, layer) : 0),
        );
      } else ceiling = base + y + 1;
    }
  }
  if (!solid) spans.push(spanOf(floorAt(0, bed), ceiling));
  return spans;
}

/** The floor, in voxels, of a run of air that starts at a layer. */
function floorAt(layer: number, bed: number): number {
  return layerOfBed(bed) === layer ? bed / FLOOR_STEPS : layer;
}

/** Keeps the slots in step with the voxels: finds the basins of a column and links them to its neighbours'. */
export class Basins extends Slots {
  roofedCount = 0;
  /** How many slots `reshape` has written in all, which is a measure of its work. */
  slotsReshaped = 0;
  private unusedPair = this.firstPair;
  private readonly freePairs: number[] = [];
  /** Holds 1 for each side that `reshape` has listed and not yet linked. */
  private readonly listed = new Uint8Array(2 * this.grid.columnCount);
  /** Holds the `solidBits` of the tile that is being stacked, for each of its chunks. */
  private readonly tileBits = Array.from({ length: this.grid.layers }, () => new Int32Array(TILE_COLUMNS));

  reshape(columns: readonly number[], voxels: VoxelSource, palette?: Palette): Patch {
    return runToEnd(this.reshapeTask(columns, voxels, palette));
  }

  /** Rebuilds columns from their voxels. The patch empties them, stops their flows, and wakes their tiles. */
  *reshapeTask(columns: readonly number[], voxels: VoxelSource, palette?: Palette): Task<Patch> {
    const { grid, listed } = this;
    const patch = new Patch();
    const sides: number[] = [];
    const tiles = new Set<number>();
    yield* forEachTask(columns, (column) => {
      this.restack(column, findSpans(voxels, column, palette), patch);
      const tile = tileOf(column);
      tiles.add(tile);
      for (let direction = 0; direction < DIRECTIONS; direction++) {
        const side = grid.side(column, direction);
        if (side === NONE || listed[side]) continue;
        listed[side] = 1;
        sides.push(side);
        const other = tileOf(grid.beside(column, direction));
        if (other !== tile) tiles.add(other);
      }
    });
    yield* forEachTask(sides, (side) => {
      const axis = side < grid.columnCount ? 0 : 1;
      this.relink(side - axis * grid.columnCount, axis, patch);
      listed[side] = 0;
    });
    for (const tile of tiles) patch.set(this.firstTile + tile, 1);
    this.slotsReshaped += patch.slots.length;
    return patch;
  }

  /** How many pairs of slots the roofed basins and their links take. */
  get pairCount(): number {
    return this.mostPairs - this.freePairs.length;
  }

  /** The most that they have taken at once. Slots are used again, but their memory is never given back. */
  get mostPairs(): number {
    return (this.unusedPair - this.firstPair) / 2;
  }

  /**
   * Finds the basins of a tile that is still wall. This and `linkTile` do the work of `reshape` for a new world, with no
   * patch, so every slot must be written to the water afterwards.
   */
  stackTile(tile: number, voxels: VoxelSource, palette: Palette): void {
    const { grid, tileBits } = this;
    tileBits.forEach((bits, layer) => writeSolidBits(voxels.chunk(tile * grid.layers + layer), bits));
    for (const column of grid.columnsOf(tile))
      this.restack(column, findSpans(voxels, column, palette, tileBits));
  }

  /** Links the sides that a tile owns. Call it once every tile is stacked. */
  linkTile(tile: number): void {
    const { grid, shape, next, firstTile } = this;
    const near = [tile, grid.tileBeside(tile, 0), grid.tileBeside(tile, 1)];
    if (near.every((each) => each === NONE || shape[firstTile + each] === 0)) return;
    for (const column of grid.columnsOf(tile)) {
      for (let axis = 0; axis < 2; axis++) {
        const other = grid.beside(column, axis);
        if (other !== NONE && (next[column] !== END || next[other] !== END)) this.relink(column, axis);
      }
    }
  }

  /** Gives the basins of some columns the kinds of the voxels under them. The patch leaves their water and flows. */
  updateKinds(columns: Iterable<number>, voxels: VoxelSource, palette: Palette): Patch {
    const { shape, next } = this;
    const patch = new Patch();
    const tiles = new Set<number>();
    for (const column of columns) {
      if (shape[column] === WALL_SPAN) continue;
      let basin = column;
      do {
        const kind = kindUnder(voxels, palette, column, lowestLayerOf(shape[basin]));
        if (kind === kindOf(shape[basin])) continue;
        shape[basin] = withKind(shape[basin], kind);
        patch.set(basin, KEEP_STATE);
        tiles.add(tileOf(column));
      } while ((basin = next[basin]) !== END);
    }
    for (const tile of tiles) patch.set(this.firstTile + tile, 1);
    return patch;
  }

  /** Replaces the chain of a column's basins. */
  private restack(column: number, spans: readonly number[], patch?: Patch): void {
    const gained = spans.length - 1 - this.releaseBelow(column);
    this.roofedCount += gained;
    this.shape[this.firstTile + tileOf(column)] += gained;
    this.shape[column] = spans[0];
    patch?.set(column, 0, 0);
    for (let i = 1, basin = column; i < spans.length; i++) {
      basin = this.append(basin, spans[i], 0);
      patch?.set(basin, 0, 0);
      // A new roofed basin may have been cut out of deep water, so it starts tight.
      patch?.set(timerOf(basin), TIGHT_TICKS);
    }
  }

  /** Walks down both columns at once, and links each two basins that overlap. */
  private relink(column: number, axis: number, patch?: Patch): void {
    const other = this.grid.beside(column, axis);
    let link = this.skyLink(column, axis);
    let gained = -this.releaseBelow(link);
    patch?.set(link, 0);
    for (let a = column, b = other; ;) {
      const stepA = floorOf(this.shape[a]) >= floorOf(this.shape[b]);
      const below = this.next[stepA ? a : b];
      if (below === END) break;
      if (stepA) a = below;
      else b = below;
      const [spanA, spanB] = [this.shape[a], this.shape[b]];
      if (Math.max(floorOf(spanA), floorOf(spanB)) >= Math.min(ceilingOf(spanA), ceilingOf(spanB))) continue;
      link = this.append(link, a, b);
      // The pair may have been a basin's, with sand.
      patch?.set(link, 0, 0);
      patch?.set(link + 1, 0);
      gained++;
    }
    this.shape[this.firstTile + tileOf(column)] += gained;
    this.shape[this.firstTile + tileOf(other)] += gained;
  }

  /** Frees the rest of a chain, and returns how long that was. */
  private releaseBelow(first: number): number {
    let count = 0;
    for (let slot = this.next[first]; slot !== END; slot = this.next[slot], count++)
      this.freePairs.push(slot);
    this.next[first] = END;
    return count;
  }

  /** Adds a pair of slots with these two words of shape after the last of a chain, and returns the first. */
  private append(last: number, firstWord: number, secondWord: number): number {
    let slot = this.freePairs.pop();
    if (slot === undefined) {
      slot = this.unusedPair;
      this.unusedPair += 2;
      if (slot === this.capacity) this.reserve(nextCapacity(this));
    }
    this.shape[slot] = firstWord;
    this.shape[slot + 1] = secondWord;
    this.next[slot] = END;
    this.next[last] = slot;
    return slot;
  }
}
