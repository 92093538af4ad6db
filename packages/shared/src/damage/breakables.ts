import { fixturesOf } from '../fixtures/fixture';
import { AIR, columnOffset } from '../voxels/chunk';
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
        this.tiles = this.emptyCache();
      }
    }
    return this.strengths.some(Boolean);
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
    const { strengths } = this;
    const found = new Map<number, BreakableColumn>();
    for (const [layer, chunk] of this.world.voxels.stack(tile).entries()) {
      const isUniform = typeof chunk === 'number';
      if (isUniform && !strengths[chunk]) continue;
      for (let column = tile * TILE_COLUMNS; column < (tile + 1) * TILE_COLUMNS; column++) {
        const offset = columnOffset(column);
        let bits = isUniform ? -1 : 0;
        for (let y = 0; !isUniform && y < TILE; y++) {
          const voxel = chunk[offset + y];
          if (voxel !== AIR && strengths[voxel]) bits |= 1 << y;
        }
        if (bits === 0) continue;
        const from = found.get(column)?.from ?? layer * TILE + 31 - Math.clz32(bits & -bits);
        found.set(column, { column, from, to: layer * TILE + 32 - Math.clz32(bits) });
      }
    }
    return [...found.values()];
  }
}
