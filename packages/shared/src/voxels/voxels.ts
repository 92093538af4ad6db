import { hashInt32s, hashWords } from '../mix';
import { FLOOR_STEPS } from '../water/units';
import { type Grid, TILE, TILE_COLUMNS, tileOf } from '../world/grid';
import { TileCache, TileVersions } from '../world/tile-cache';
import { AIR, type Chunk, columnOffset, compact, expand, hashChunk, sameChunk } from './chunk';
import { ChunkCache } from './chunk-cache';
import { type BedSource, compactBed, layerOfBed, NO_BED, sameBed, storedBed, type TileBed } from './fine-bed';
import type { EncodedChunk } from './runs';

/** Voxels that can be read: the confirmed ones, or those with a player's own edits laid over them. */
export interface VoxelSource extends BedSource {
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

/** The height of a column's fine bed in voxels; or 0 if it has none, or its voxels cover or undermine it. */
export function fineBedIn(source: VoxelSource, column: number): number {
  const bed = storedBed(source, column);
  if (bed === NO_BED) return 0;
  const layer = layerOfBed(bed);
  const isCovered = layer < source.grid.size[1] && voxelIn(source, column, layer) !== AIR;
  const isUndermined = layer > 0 && voxelIn(source, column, layer - 1) === AIR;
  return isCovered || isUndermined ? 0 : bed / FLOOR_STEPS;
}

/** Changes to voxels that are not yet made. A draft reads as its base would with the changes in it. */
export class Draft implements VoxelSource {
  readonly grid: Grid;
  readonly chunks = new Map<number, Uint8Array>();
  readonly beds = new Map<number, Int32Array>();

  constructor(private readonly base: VoxelSource) {
    this.grid = base.grid;
  }

  chunk(index: number): Chunk {
    return this.chunks.get(index) ?? this.base.chunk(index);
  }

  bed(tile: number): TileBed {
    return this.beds.get(tile) ?? this.base.bed(tile);
  }

  /** Sets a column's fine bed, in 1/4096 voxel. */
  setBed(column: number, height: number): void {
    const tile = tileOf(column);
    let bed = this.beds.get(tile);
    if (!bed) this.beds.set(tile, (bed = this.base.bed(tile)?.slice() ?? new Int32Array(TILE_COLUMNS)));
    bed[column % TILE_COLUMNS] = height;
  }

  /** Takes over the changes of another draft, and shares its arrays. */
  adopt({ chunks, beds }: Draft): this {
    for (const [index, chunk] of chunks) this.chunks.set(index, chunk);
    for (const [tile, bed] of beds) this.beds.set(tile, bed);
    return this;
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
 * The confirmed voxels of a world, and its fine bed. A chunk or a tile's bed is replaced whole, and never written to
 * once it is here. In a large world a chunk may come back as another array, so tell a change by its version, and do not
 * hold on to many.
 */
export class Voxels implements LiveVoxels {
  readonly versions: TileVersions;
  /** The version of each chunk: what `versions.latest` was after its last change. */
  readonly chunkVersions: Float64Array;
  readonly hashes: TileCache<number>;
  readonly cache: ChunkCache;
  private readonly beds: TileBed[];
  /** The hash of each chunk, until it changes. A dab then costs one chunk's hash, and the rest of its tile stays encoded. */
  private readonly chunkHashes: (number | undefined)[];

  constructor(readonly grid: Grid) {
    this.cache = new ChunkCache(grid.tileCount * grid.layers);
    this.versions = new TileVersions(grid.tileCount);
    this.chunkVersions = new Float64Array(grid.tileCount * grid.layers);
    this.chunkHashes = new Array<number | undefined>(grid.tileCount * grid.layers).fill(undefined);
    this.beds = new Array<TileBed>(grid.tileCount).fill(null);
    this.hashes = new TileCache(this.versions, (tile) => this.hashTile(tile));
  }

  get hasFineBed(): boolean {
    return this.beds.some((bed) => bed !== null);
  }

  bed(tile: number): TileBed {
    return this.beds[tile];
  }

  chunk(index: number): Chunk {
    return this.cache.get(index);
  }

  freeze(): VoxelSource {
    const beds = [...this.beds];
    return { grid: this.grid, chunk: this.cache.freeze(), bed: (tile) => beds[tile] };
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
    this.chunkHashes[index] = undefined;
    this.versions.touch(Math.floor(index / this.grid.layers));
    this.chunkVersions[index] = this.versions.latest;
    return true;
  }

  /** Returns whether the bed differs from the one it replaces. */
  replaceBed(tile: number, heights: TileBed): boolean {
    const bed = compactBed(heights);
    if (sameBed(bed, this.beds[tile])) return false;
    this.beds[tile] = bed;
    this.versions.touch(tile);
    return true;
  }

  commit(draft: Draft): void {
    for (const [index, voxels] of draft.chunks) this.replace(index, voxels);
    for (const [tile, bed] of draft.beds) this.replaceBed(tile, bed);
    draft.chunks.clear();
    draft.beds.clear();
  }

  private hashTile(tile: number): number {
    const { layers } = this.grid;
    const hashes: number[] = [];
    for (let index = tile * layers; index < (tile + 1) * layers; index++)
      hashes.push((this.chunkHashes[index] ??= hashChunk(this.chunk(index))));
    const [hash, bed] = [hashWords(hashes), this.beds[tile]];
    return bed ? hashInt32s(bed, hash) : hash;
  }
}
