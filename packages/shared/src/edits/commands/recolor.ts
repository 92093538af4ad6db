/** Changes entries of the palette, and so every voxel that has one. */
import { Refusal } from '../../refusal';
import { groundKindOf, PALETTE_SIZE } from '../../voxels/palette';
import type { World } from '../../world/world';
import { COLUMN_COST, type CommandSpec, type Staged, unbounded } from '../command-spec';
import type { Author } from '../history/history';
import { entryDelta } from '../history/targets';
import { entryFor, type Paint } from './paint';

/** Changes the entry of one voxel value. Released logs hold it, and a page sends `replaceColor`. */
export interface RecolorEdit extends Paint {
  tool: 'recolor';
  voxel: number;
}

/** Changes every voxel of one palette entry. Voxels that are made later keep their colour when it is undone. */
export interface ReplaceColorEdit extends Paint {
  tool: 'replaceColor';
  /** The palette entry to replace. */
  from: number;
}

const COMMON = { right: 'edit', bounds: unbounded, wire: 'map' } as const;

/** A new kind of ground has to be looked for under every column. */
function costOf({ grid }: World, entry: number, paint: Paint): number {
  return COLUMN_COST + (groundKindOf(entry) === groundKindOf(entryFor(paint)) ? 0 : grid.columnCount);
}

export const recolor: CommandSpec<RecolorEdit> = {
  ...COMMON,
  schema: ({ integerIn, color, material, groundKind }) => ({
    voxel: integerIn([1, PALETTE_SIZE]),
    color,
    material,
    kind: groundKind,
  }),
  cost: (world, edit) => costOf(world, world.palette.entries[edit.voxel - 1] ?? 0, edit),
  apply: {
    check({ palette: { entries } }, { voxel }) {
      if (voxel > entries.length)
        throw new Refusal(`The palette has no entry ${voxel}; it ends at ${entries.length}.`);
    },
    stage: ({ palette }, _, edit) => void (palette.entries[edit.voxel - 1] = entryFor(edit)),
    record: (world, staged, { voxel }, author) => recordEntries(world, staged, [voxel], author),
  },
};

export const replaceColor: CommandSpec<ReplaceColorEdit> = {
  ...COMMON,
  schema: ({ paletteEntry, color, material, groundKind }) => ({
    from: paletteEntry,
    color,
    material,
    kind: groundKind,
  }),
  cost: (world, edit) => costOf(world, edit.from, edit),
  apply: {
    check({ palette }, { from }) {
      if (!palette.entries.includes(from))
        throw new Refusal('No voxel has that colour. Somebody may have changed it.');
    },
    stage({ palette }, _, edit) {
      for (const voxel of palette.valuesOf(edit.from)) {
        palette.entries[voxel - 1] = entryFor(edit);
        palette.sealed.add(voxel);
      }
    },
    record: (world, staged, { from }, author) =>
      recordEntries(world, staged, staged.before.palette.valuesOf(from), author),
  },
};

function recordEntries(
  { history }: World,
  { palette, before }: Staged,
  voxels: number[],
  author: Author,
): void {
  history.record(author, { deltas: voxels.map((voxel) => entryDelta(palette, voxel)), fixtures: [] }, before);
}
