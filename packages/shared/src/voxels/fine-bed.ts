/**
 * The fine bed: a height of the ground, finer than a voxel, that a column may have beside its voxels. A bed of 3.4 lies
 * on three voxels, and takes up 0.4 of the cell over them. It counts only while that cell is air and has ground under
 * it, so a gate can shut over a bed and leave it as it was.
 */
import { FLOOR_STEPS } from '../water/units';
import { TILE_COLUMNS, tileOf } from '../world/grid';

/** The beds of a tile's columns, in 1/4096 voxel, with `NO_BED` where there is none; null if no column has one. */
export type TileBed = Int32Array | null;

export const NO_BED = 0;

export interface BedSource {
  bed(tile: number): TileBed;
}

/** A column's bed as it is stored, in 1/4096 voxel, whether or not its voxels let it count. */
export function storedBed(source: BedSource, column: number): number {
  return source.bed(tileOf(column))?.[column % TILE_COLUMNS] ?? NO_BED;
}

/** The layer of the cell that holds a bed's fraction. */
export function layerOfBed(bed: number): number {
  return Math.floor(bed / FLOOR_STEPS);
}

/** Turns a tile of no beds into null. Beds are always kept and hashed in this form. */
export function compactBed(bed: TileBed): TileBed {
  return bed?.some((height) => height !== NO_BED) ? bed : null;
}

export function sameBed(a: TileBed, b: TileBed): boolean {
  return a && b ? a.every((height, i) => height === b[i]) : a === b;
}

/** Rounds a height in voxels to the nearest that a bed can have. */
export function roundToBed(height: number): number {
  return Math.round(height * FLOOR_STEPS) / FLOOR_STEPS;
}
