import { AIR } from '../voxels/chunk';
import type { Palette } from '../voxels/palette';
import { type Draft, voxelIn } from '../voxels/voxels';
import { entryFor, isTerrainEdit, type ShapeEdit, type VoxelEdit } from './command';
import { fillRegion } from './fill';
import { moveGround } from './ground';
import { moveVoxels } from './move';
import { Pen } from './pen';
import { forEachRun } from './footprint';
import { pressStamp } from './stamps';

/**
 * Writes an edit into a draft, and its new colours into the palette; or throws a Refusal and touches neither.
 * The server, its replicas and a player's prediction all run this.
 */
export function sculpt(draft: Draft, palette: Palette, edit: VoxelEdit, pen = new Pen(draft)): Pen {
  if (isTerrainEdit(edit)) moveGround(pen, palette, edit);
  else if (edit.tool === 'fill') fillRegion(pen, palette, edit);
  else if (edit.tool === 'stamp') pressStamp(pen, palette, edit);
  else if (edit.tool === 'move') moveVoxels(pen, palette, edit);
  else brush(pen, palette, edit);
  return pen;
}

/** The palette entries that an edit brings, in the order that it asks for them. */
export function entriesOf(edit: VoxelEdit): number[] {
  if (edit.tool === 'stamp') return edit.palette;
  return edit.tool === 'remove' || edit.tool === 'move' || !edit.color
    ? []
    : [entryFor({ ...edit, color: edit.color })];
}

function brush(pen: Pen, palette: Palette, edit: ShapeEdit): void {
  const { draft } = pen;
  const value = edit.tool === 'remove' ? AIR : palette.voxelFor(entryFor(edit));
  const visit = (column: number, from: number, to: number): void => {
    let start = from;
    if (edit.tool === 'paint') {
      for (let y = from; y < to; y++) {
        if (voxelIn(draft, column, y) !== AIR) continue;
        pen.write(column, start, y, value);
        start = y + 1;
      }
    }
    pen.write(column, start, to, value);
  };
  forEachRun(draft.grid, edit.shape, visit, edit.slice?.spots);
}
