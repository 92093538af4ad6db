import { type Chunk, solidBits } from '../voxels/chunk';
import { chunkIndex } from '../voxels/voxels';
import { type Grid, TILE_COLUMNS } from '../world/grid';

/** A chunk as one bit for each voxel, and so one word for each column. */
export function occupancyOf(chunk: Chunk): Int32Array<ArrayBuffer> {
  return new Int32Array(TILE_COLUMNS).map((_, column) => solidBits(chunk, column));
}

/** What particles collide with. Twin: `shaders/particles/occupancy.wgsl`, where it is a 3D texture. */
export class Occupancy {
  private readonly words: Int32Array;

  constructor(readonly grid: Grid) {
    this.words = new Int32Array(grid.columnCount * grid.layers);
  }

  setChunk(index: number, words: Int32Array): void {
    this.words.set(words, index * TILE_COLUMNS);
  }

  /** Returns 1 inside a voxel, under the world and beyond its sides, and else 0. */
  solid(x: number, y: number, z: number): number {
    const { grid } = this;
    if (x < 0 || y < 0 || z < 0 || x >= grid.size[0] || z >= grid.size[2]) return 1;
    if (y >= grid.size[1]) return 0;
    const column = grid.columnAt(x, z);
    return (
      (this.words[chunkIndex(grid, column, y) * TILE_COLUMNS + (column & (TILE_COLUMNS - 1))] >> (y & 31)) & 1
    );
  }
}
