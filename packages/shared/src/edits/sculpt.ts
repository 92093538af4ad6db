import { AIR } from '../voxels/chunk';
import { type Palette, rgbFromHex } from '../voxels/palette';
import type { Draft } from '../voxels/voxels';
import type { VoxelEdit } from './command';
import { forEachRun } from './shapes';

/**
 * Writes an edit into a draft, and a new colour into the palette. The server, its replicas and a player's
 * prediction all run this. Returns the columns whose basins change.
 */
export function sculpt(draft: Draft, palette: Palette, edit: VoxelEdit): number[] {
  const value = edit.tool === 'remove' ? AIR : palette.voxelFor(rgbFromHex(edit.color));
  const reshaped: number[] = [];
  forEachRun(draft.grid, edit.shape, (column, from, to) => {
    if (draft.fill(column, from, to, value, edit.tool === 'paint')) reshaped.push(column);
  });
  return reshaped;
}
