import { fixturesOf } from '../fixtures/fixture';
import { columnOffset } from '../voxels/chunk';
import { GROUND_KINDS, STRENGTHS, type Strength } from '../voxels/ground-kinds';
import { PALETTE_SIZE } from '../voxels/palette';
import { voxelIn } from '../voxels/voxels';
import { TILE, TILE_COLUMNS } from '../world/grid';
import { TileCache } from '../world/tile-cache';
import type { World } from '../world/world';

/** A column that holds breakable voxels, all of which lie from layer `from` up to but not including `to`. */
export interface BreakableColumn {
  column: number;
  from: number;
  to: number;
}

/** Knows which voxels of a world can break, and where they are. It holds nothing that the world does not determine. */
export class Breakables {
  /** The strength of each voxel value that can break. */
  private strengths: (Strength | undefined)[] = [];
  /** Holds 1 for each of those values, which is quicker to scan a chunk with. */
  private isBreakable = new Uint8Array(PALETTE_SIZE + 1);
  private tiles: TileCache<BreakableColumn[]>;
  private source?: Pick<World, 'palette' | 'fixtures'>;

  constructor(private readonly world: World) {
    this.tiles = this.emptyCache();
  }

  /** Follows the world's palette and gates, and returns whether any voxel value can break. Call it before the rest. */
  refresh(): boolean {
    const { palette, fixtures } = this.world;
    if (palette !== this.source?.palette || fixtures !== this.source.fixtures) {
      this.source = { palette, fixtures };
      // A gate would fill its cells again at once, so it holds even if its colour has been made wood.
      const gates = new Set(fixturesOf(fixtures, 'gate').map(([, gate]) => gate.voxel));
      const strengths = Array.from({ length: PALETTE_SIZE + 1 }, (_, voxel) =>
        gates.has(voxel) ? undefined : STRENGTHS[GROUND_KINDS[palette.kindOf(voxel)]],
      );
      if (strengths.some((strength, voxel) => strength !== this.strengths[voxel])) {
        this.strengths = strengths;
        this.isBreakable = Uint8Array.from(strengths, (strength) => (strength ? 1 : 0));
        this.tiles = this.emptyCache();
      }
    }
    return this.isBreakable.includes(1);
  }

  /** The strength of a voxel value, if it can break. */
  strengthOf(voxel: number): Strength | undefined {
    return this.strengths[voxel];
  }

  strengthAt(column: number, y: number): Strength | undefined {
    return this.strengths[voxelIn(this.world.voxels, column, y)];
  }

  columnsIn(tile: number): readonly BreakableColumn[] {
    return this.tiles.get(tile);
  }

  private emptyCache(): TileCache<BreakableColumn[]> {
    return new TileCache(this.world.voxels.versions, (tile) => this.findColumns(tile));
  }

  private findColumns(tile: number): BreakableColumn[] {
    const found = new Map<number, BreakableColumn>();
    for (const [layer, chunk] of this.world.voxels.stack(tile).entries()) {
      if (typeof chunk === 'number' && !this.isBreakable[chunk]) continue;
      for (let column = tile * TILE_COLUMNS; column < (tile + 1) * TILE_COLUMNS; column++) {
        const bits = typeof chunk === 'number' ? -1 : breakableBits(chunk, column, this.isBreakable);
        if (bits === 0) continue;
        const from = found.get(column)?.from ?? layer * TILE + 31 - Math.clz32(bits & -bits);
        found.set(column, { column, from, to: layer * TILE + 32 - Math.clz32(bits) });
      }
    }
    return [...found.values()];
  }
}

/** A column's voxels in a chunk as a word: bit y is set where the voxel can break. */
function breakableBits(chunk: Uint8Array, column: number, isBreakable: Uint8Array): number {
  const offset = columnOffset(column);
  let bits = 0;
  for (let y = 0; y < TILE; y++) bits |= isBreakable[chunk[offset + y]] << y;
  return bits;
}
