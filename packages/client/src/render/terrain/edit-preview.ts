import { sculpt, type VoxelEdit } from '@spillway/shared/edits/command';
import { Refusal } from '@spillway/shared/refusal';
import type { Box } from '@spillway/shared/vector';
import type { Chunk } from '@spillway/shared/voxels/chunk';
import type { TileBed } from '@spillway/shared/voxels/fine-bed';
import type { Palette } from '@spillway/shared/voxels/palette';
import { Draft, type VoxelSource } from '@spillway/shared/voxels/voxels';
import type { Grid } from '@spillway/shared/world/grid';

/**
 * After a preview, the next one waits this many times as long as it took. So a costly preview, such as a fill of a
 * whole hillside, takes at most about a fifth of the time.
 */
const REST_FACTOR = 4;

/**
 * Voxels with a tool's edits tried out on them. Only the mesher reads these, so the tool still aims at the real voxels.
 */
export class EditPreview implements VoxelSource {
  readonly grid: Grid;
  private tried: { edits: readonly VoxelEdit[]; draft: Draft; palette: Palette; boxes: Box[] } | null = null;
  private restUntilMs = 0;

  constructor(
    private readonly base: VoxelSource,
    private readonly basePalette: () => Palette,
    private readonly onChange: (within: Box) => void,
  ) {
    this.grid = base.grid;
  }

  get palette(): Palette {
    return this.tried?.palette ?? this.basePalette();
  }

  chunk(index: number): Chunk {
    return (this.tried?.draft ?? this.base).chunk(index);
  }

  bed(tile: number): TileBed {
    return (this.tried?.draft ?? this.base).bed(tile);
  }

  /** Drops the preview. Call this when the base voxels change. */
  forget(): void {
    const boxes = this.tried?.boxes ?? [];
    this.tried = null;
    for (const box of boxes) this.onChange(box);
  }

  show(edits: readonly VoxelEdit[], nowMs: number): void {
    if (edits.length === 0) return this.forget();
    if (edits === this.tried?.edits || nowMs < this.restUntilMs) return;
    this.forget();
    const [draft, palette] = [new Draft(this.base), this.basePalette().clone()];
    const boxes = edits.flatMap((edit): Box[] => {
      try {
        return sculpt(draft, palette, edit).boxes;
      } catch (error) {
        // The preview shows nothing. If the player clicks, they are told why the edit is refused.
        if (error instanceof Refusal) return [];
        throw error;
      }
    });
    this.tried = { edits, draft, palette, boxes };
    for (const box of boxes) this.onChange(box);
    this.restUntilMs = nowMs + (1 + REST_FACTOR) * (performance.now() - nowMs);
  }
}
