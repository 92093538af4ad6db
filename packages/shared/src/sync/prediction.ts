import { isVoxelEdit } from '../edits/command';
import { sculpt } from '../edits/sculpt';
import { boundsOf } from '../edits/shapes';
import type { Box } from '../vector';
import type { Chunk } from '../voxels/chunk';
import { type Palette, rgbFromHex } from '../voxels/palette';
import { Draft, type VoxelSource } from '../voxels/voxels';
import type { Grid } from '../world/grid';
import type { World } from '../world/world';
import type { Outbox } from './outbox';

interface Overlay {
  draft: Draft;
  palette: Palette;
  /** The confirmed palette that it was made over, which a snapshot can replace with no voxel changed. */
  base: Palette;
}

/**
 * The world as its player should see it: the confirmed voxels, with their own unanswered edits laid over them.
 * Only meshing and picking read it, so an edit that is refused never reaches basins, water or hashes.
 */
export class Prediction implements VoxelSource {
  readonly grid: Grid;
  private overlay: Overlay | null = null;
  /** The palette that meshes were last asked to be made with. */
  private drawnColors: readonly number[] = [];

  constructor(
    private readonly world: World,
    private readonly outbox: Outbox,
    onChange: (within: Box) => void,
  ) {
    this.grid = world.grid;
    const changed = (within: Box): void => {
      this.overlay = null;
      onChange(within);
      for (const box of this.renumbered()) onChange(box);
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

  /**
   * A new colour takes the next free entry, so another's edit or a refusal can move those of waiting edits.
   * Meshes hold entries, so these are the places that would then show the wrong colour.
   */
  private renumbered(): Box[] {
    const colored = this.outbox.commands.filter(isVoxelEdit).filter((edit) => edit.tool !== 'remove');
    const palette = this.world.palette.clone();
    for (const { color } of colored) palette.voxelFor(rgbFromHex(color));
    const moved = this.drawnColors.some((rgb, i) => rgb !== palette.entries[i]);
    this.drawnColors = palette.entries;
    return moved ? colored.map(({ shape }) => boundsOf(shape)) : [];
  }

  private current(): Overlay {
    if (this.overlay?.base === this.world.palette) return this.overlay;
    const [draft, palette] = [new Draft(this.world.voxels), this.world.palette.clone()];
    for (const edit of this.outbox.commands.filter(isVoxelEdit)) sculpt(draft, palette, edit);
    return (this.overlay = { draft, palette, base: this.world.palette });
  }
}
