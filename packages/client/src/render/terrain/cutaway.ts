import type { Box } from '@spillway/shared/vector';
import { AIR, type Chunk, expand } from '@spillway/shared/voxels/chunk';
import type { TileBed } from '@spillway/shared/voxels/fine-bed';
import type { LiveVoxels, VoxelSource } from '@spillway/shared/voxels/voxels';
import { FLOOR_STEPS } from '@spillway/shared/water/units';
import { type Grid, TILE } from '@spillway/shared/world/grid';

/**
 * Voxels with their top layers removed. Meshing these, unlike clipping the picture, gives a solid cut that tools can
 * work in.
 */
export class Cutaway<Whole extends VoxelSource = LiveVoxels> implements VoxelSource {
  readonly grid: Grid;
  /** The lowest layer that is hidden. */
  height: number;
  private trimmed = new WeakMap<Uint8Array, Chunk>();
  private readonly trimmedUniform = new Map<number, Chunk>();
  private trimmedBeds = new WeakMap<Int32Array, Int32Array>();

  constructor(private readonly whole: Whole) {
    this.grid = whole.grid;
    this.height = this.grid.size[1];
  }

  /** Moves the cut, and returns the box of cells that have appeared or disappeared. */
  moveTo(height: number): Box {
    const [low, high] = [Math.min(height, this.height), Math.max(height, this.height)];
    this.height = height;
    this.trimmed = new WeakMap();
    this.trimmedBeds = new WeakMap();
    this.trimmedUniform.clear();
    return [
      [0, low, 0],
      [this.grid.size[0], high - 1, this.grid.size[2]],
    ];
  }

  freeze(this: Cutaway): VoxelSource {
    return Object.assign(new Cutaway(this.whole.freeze()), { height: this.height });
  }

  /** A bed over the cut lies level on it, so a smooth hill stays smooth up to the cut's edge. */
  bed(tile: number): TileBed {
    const bed = this.whole.bed(tile);
    if (!bed || this.height === this.grid.size[1]) return bed;
    const trimmed =
      this.trimmedBeds.get(bed) ?? bed.map((height) => Math.min(height, this.height * FLOOR_STEPS));
    this.trimmedBeds.set(bed, trimmed);
    return trimmed;
  }

  chunk(index: number): Chunk {
    const chunk = this.whole.chunk(index);
    const kept = this.height - (index % this.grid.layers) * TILE;
    if (kept >= TILE || this.height === this.grid.size[1]) return chunk;
    if (kept <= 0 || chunk === AIR) return AIR;
    const known = typeof chunk === 'number' ? this.trimmedUniform.get(chunk) : this.trimmed.get(chunk);
    if (known) return known;

    const voxels = expand(chunk);
    for (let bottom = 0; bottom < voxels.length; bottom += TILE)
      voxels.fill(AIR, bottom + kept, bottom + TILE);
    if (typeof chunk === 'number') this.trimmedUniform.set(chunk, voxels);
    else this.trimmed.set(chunk, voxels);
    return voxels;
  }
}
