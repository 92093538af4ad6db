import { entriesOf, isVoxelEdit, sculpt, type VoxelEdit } from '../../edits/command';
import { type EditContext, editContextOf } from '../../edits/history/targets';
import { enclose } from '../../edits/shapes/shapes';
import { restoreGates, withoutGates } from '../../fixtures/fitted-gates';
import { Refusal } from '../../refusal';
import type { Box } from '../../vector';
import type { Chunk } from '../../voxels/chunk';
import type { TileBed } from '../../voxels/fine-bed';
import type { Palette } from '../../voxels/palette';
import { Draft, type LiveVoxels, type VoxelSource } from '../../voxels/voxels';
import type { Grid } from '../../world/grid';
import type { World } from '../../world/world';
import type { Outbox } from './outbox';

interface Overlay {
  draft: Draft;
  palette: Palette;
  /** The confirmed palette that the overlay was built on. A snapshot can replace it without changing a voxel. */
  base: Palette;
}

/**
 * The world as its player should see it: the confirmed voxels, with their own unanswered edits laid over them.
 * Only meshing and picking read it, so an edit that is refused never reaches basins, water or hashes.
 */
export class Prediction implements LiveVoxels {
  readonly grid: Grid;
  private overlay: Overlay | null = null;
  private waiting: VoxelEdit[];
  /**
   * The bounds, on each face, of all that an edit was shown to write. A fill's reach changes with the voxels
   * under it.
   */
  private readonly shown = new WeakMap<VoxelEdit, Map<number, Box>>();
  /** The palette that meshes were last asked to be made with. */
  private drawnColors: readonly number[] = [];

  constructor(
    private readonly world: World,
    outbox: Outbox,
    onChange: (within: Box) => void,
  ) {
    this.grid = world.grid;
    this.waiting = outbox.commands.filter(isVoxelEdit);
    const changed = (within: Box[]): void => {
      for (const box of [...within, ...this.renumberedBoxes()]) onChange(box);
    };
    world.onVoxelsChanged = (within) => {
      this.overlay = null;
      changed([within]);
    };
    outbox.onChange = (command) => {
      if (!isVoxelEdit(command)) return;
      const waiting = outbox.commands.filter(isVoxelEdit);
      if (waiting.length > this.waiting.length) this.predict(this.current(), command);
      else this.overlay = null;
      this.waiting = waiting;
      changed(this.boxesOf(command));
    };
  }

  get palette(): Palette {
    return this.current().palette;
  }

  /** The voxels, palette and fixtures that the player's next edit will find. */
  get context(): EditContext {
    return editContextOf({ voxels: this, palette: this.palette, fixtures: this.world.fixtures });
  }

  chunk(index: number): Chunk {
    return this.current().draft.chunk(index);
  }

  bed(tile: number): TileBed {
    return this.current().draft.bed(tile);
  }

  freeze(): VoxelSource {
    return new Draft(this.world.voxels.freeze()).adopt(this.current().draft);
  }

  /**
   * A new colour takes the next free entry, so another player's edit or a refusal can move the entries of waiting edits.
   * Meshes hold entries, so this returns the boxes that would then show the wrong colour.
   */
  private renumberedBoxes(): Box[] {
    const colored = this.waiting.filter((edit) => edit.tool !== 'remove');
    const palette = this.world.palette.clone();
    for (const entry of new Set(colored.flatMap(entriesOf))) palette.voxelFor(entry);
    const moved = this.drawnColors.some((entry, i) => entry !== palette.entries[i]);
    this.drawnColors = palette.entries;
    return moved ? colored.flatMap((edit) => this.boxesOf(edit)) : [];
  }

  private boxesOf(edit: VoxelEdit): Box[] {
    return [...(this.shown.get(edit)?.values() ?? [])];
  }

  private current(): Overlay {
    const { voxels, palette } = this.world;
    if (this.overlay?.base === palette) return this.overlay;
    const overlay = { draft: new Draft(voxels), palette: palette.clone(), base: palette };
    for (const edit of this.waiting) this.predict(overlay, edit);
    return (this.overlay = overlay);
  }

  private predict({ draft, palette }: Overlay, edit: VoxelEdit): void {
    try {
      // The edit writes into new chunks, as a reader may hold those that the draft has now.
      const { fixtures } = this.world;
      const writer = sculpt(new Draft(withoutGates(draft, fixtures)), palette, edit);
      draft.adopt(restoreGates(writer, draft, fixtures));
      const shown = this.shown.get(edit) ?? new Map<number, Box>();
      for (const box of writer.boxes) {
        const face = this.grid.faceAt(box[0][0], box[0][2]);
        shown.set(face, enclose([...box, ...(shown.get(face) ?? [])]));
      }
      this.shown.set(edit, shown);
    } catch (error) {
      // A refused edit shows as nothing, and the server says why.
      if (!(error instanceof Refusal)) throw error;
    }
  }
}
