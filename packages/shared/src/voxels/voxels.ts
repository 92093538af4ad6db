import { hashWords } from '../mix';
import { type Grid, TILE, tileOf } from '../world/grid';
import { TileCache, TileVersions } from '../world/tile-cache';
import { AIR, type Chunk, columnOffset, compact, expand, hashChunk, sameChunk } from './chunk';
import { ChunkCache } from './chunk-cache';
import type { EncodedChunk } from './runs';

/** Voxels that can be read: the confirmed ones, or those with a player's own edits laid over them. */
export interface VoxelSource {
  readonly grid: Grid;
  /** Chunks are numbered tile by tile, from the bottom up. */
  chunk(index: number): Chunk;
}

export interface LiveVoxels extends VoxelSource {
  /** The voxels as they are now, whatever is edited later. */
  freeze(): VoxelSource;
}

export function chunkIndex(grid: Grid, column: number, y: number): number {
  return tileOf(column) * grid.layers + (y >> 5);
}

export function voxelIn(source: VoxelSource, column: number, y: number): number {
  const chunk = source.chunk(chunkIndex(source.grid, column, y));
  return typeof chunk === 'number' ? chunk : chunk[columnOffset(column) + (y & 31)];
}

/** The voxel in a cell. Outside the world is air. */
export function voxelAt(source: VoxelSource, x: number, y: number, z: number): number {
  return source.grid.contains(x, y, z) ? voxelIn(source, source.grid.columnAt(x, z), y) : AIR;
}

/** Changes to voxels that are not yet made. A draft reads as its base would with the changes in it. */
export class Draft implements VoxelSource {
  readonly grid: Grid;
  readonly chunks = new Map<number, Uint8Array>();

  constructor(private readonly base: VoxelSource) {
    this.grid = base.grid;
  }

  chunk(index: number): Chunk {
    return this.chunks.get(index) ?? this.base.chunk(index);
  }

  /**
   * Writes a value to the cells `from` up to but not including `to`.
   * Returns whether any cell turned from air to solid or back.
   */
  fill(column: number, from: number, to: number, value: number): boolean {
    const offset = columnOffset(column);
    let reshaped = false;
    for (let base = from & ~31; base < to; base += TILE) {
      const index = chunkIndex(this.grid, column, base);
      let voxels = this.chunks.get(index);
      if (!voxels) {
        const chunk = this.base.chunk(index);
        if (chunk === value) continue;
        this.chunks.set(index, (voxels = expand(chunk)));
      }
      const end = offset + Math.min(to - base, TILE);
      for (let i = offset + Math.max(from - base, 0); i < end; i++) {
        reshaped ||= (voxels[i] === AIR) !== (value === AIR);
        voxels[i] = value;
      }
    }
    return reshaped;
  }
}

/**
 * The confirmed voxels of a world. A chunk is replaced whole, and never written to once it is here. In a large world
 * it may come back as another array, so tell a change by its version, and do not hold on to many.
 */
export class Voxels implements LiveVoxels {
  readonly versions: TileVersions;
  /** The version of each chunk: what `versions.latest` was after its last change. */
  readonly chunkVersions: Float64Array;
  readonly hashes: TileCache<number>;
  readonly cache: ChunkCache;

  constructor(readonly grid: Grid) {
    this.cache = new ChunkCache(grid.tileCount * grid.layers);
    this.versions = new TileVersions(grid.tileCount);
    this.chunkVersions = new Float64Array(grid.tileCount * grid.layers);
    this.hashes = new TileCache(this.versions, (tile) => hashWords(this.stack(tile).map(hashChunk)));
  }

  chunk(index: number): Chunk {
    return this.cache.get(index);
  }

  freeze(): VoxelSource {
    return { grid: this.grid, chunk: this.cache.freeze() };
  }

  stack(tile: number): Chunk[] {
    const { layers } = this.grid;
    return Array.from({ length: layers }, (_, layer) => this.chunk(tile * layers + layer));
  }

  /** Returns whether the chunk differs from the one it replaces. */
  replace(index: number, voxels: Chunk, encoded?: EncodedChunk): boolean {
    const chunk = compact(voxels);
    if (sameChunk(chunk, this.chunk(index))) return false;
    this.cache.set(index, chunk, encoded);
    this.versions.touch(Math.floor(index / this.grid.layers));
    this.chunkVersions[index] = this.versions.latest;
    return true;
  }

  commit(draft: Draft): void {
    for (const [index, voxels] of draft.chunks) this.replace(index, voxels);
    draft.chunks.clear();
  }
}
