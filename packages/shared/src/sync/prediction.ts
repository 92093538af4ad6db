import { isVoxelEdit } from '../edits/command';
import { sculpt } from '../edits/sculpt';
import { boundsOf } from '../edits/shapes';
import type { Box } from '../vector';
import type { Chunk } from '../voxels/chunk';
import type { Palette } from '../voxels/palette';
import { Draft, type VoxelSource } from '../voxels/voxels';
import type { Grid } from '../world/grid';
import type { World } from '../world/world';
import type { Outbox } from './outbox';

/**
 * The world as its player should see it: the confirmed voxels, with their own unanswered edits laid over them.
 * Only meshing and picking read it, so an edit that is refused never reaches basins, water or hashes.
 */
export class Prediction implements VoxelSource {
  readonly grid: Grid;
  private overlay: { draft: Draft; palette: Palette } | null = null;

  constructor(
    private readonly world: World,
    private readonly outbox: Outbox,
    onChange: (within: Box) => void,
  ) {
    this.grid = world.grid;
    const changed = (within: Box): void => {
      this.overlay = null;
      onChange(within);
    };
    world.onVoxelsChanged = changed;
    outbox.onChange = (command) => {
      if (isVoxelEdit(command)) changed(boundsOf(command.shape));
    };
  }

  get palette(): Palette {
    return this.current().palette;
  }

  chunk(index: number): Chunk {
    return this.current().draft.chunk(index);
  }

  private current(): { draft: Draft; palette: Palette } {
    if (this.overlay) return this.overlay;
    const [draft, palette] = [new Draft(this.world.voxels), this.world.palette.clone()];
    for (const edit of this.outbox.commands.filter(isVoxelEdit)) sculpt(draft, palette, edit);
    return (this.overlay = { draft, palette });
  }
}
