/** Voxels apart from any world: a file's, a selection's, or the clipboard's. */
import { type Axis, type Box, sizeOfBox, type Vec3 } from '../vector';
import { AIR } from './chunk';
import { type Palette, PALETTE_SIZE } from './palette';
import { voxelIn, type VoxelSource } from './voxels';

export interface Model {
  size: Vec3;
  /** The voxels, in the order of `cellIndex`. 0 is air, and v is `palette[v − 1]`. */
  cells: Uint8Array;
  /** The colours, as entries like those of a world's palette. */
  palette: number[];
}

/** The index of a cell in a model. Cells go column by column, as in a chunk. */
export function cellIndex(size: Vec3, x: number, y: number, z: number): number {
  return (z * size[0] + x) * size[1] + y;
}

/** A copy of what is in a box, with the whole palette. What is outside the world is air. */
export function cutModel(voxels: VoxelSource, palette: Palette, box: Box): Model {
  const [corner, size] = [box[0], sizeOfBox(box)];
  const model = { size, cells: new Uint8Array(size[0] * size[1] * size[2]), palette: [...palette.entries] };
  const inside = voxels.grid.clip(box);
  if (!inside) return model;
  const [low, high] = inside;
  for (let z = low[2]; z <= high[2]; z++) {
    for (let x = low[0]; x <= high[0]; x++) {
      const column = voxels.grid.columnAt(x, z);
      const start = cellIndex(size, x - corner[0], -corner[1], z - corner[2]);
      for (let y = low[1]; y <= high[1]; y++) model.cells[start + y] = voxelIn(voxels, column, y);
    }
  }
  return model;
}

/** Names the model's axis that each axis of the result runs along: 1, 2 or 3 for x, y or z, negative for backwards. */
export type Orientation = Vec3;

export const UPRIGHT: Orientation = [1, 2, 3];

/** A quarter turn, anticlockwise as seen from the axis's + end: about y, +z goes to +x. */
export function turnAbout(axis: Axis): Orientation {
  const [a, b] = [(axis + 1) % 3, (axis + 2) % 3];
  const [x, y, z] = UPRIGHT.with(a, -UPRIGHT[b]).with(b, UPRIGHT[a]);
  return [x, y, z];
}

export function flipAlong(axis: Axis): Orientation {
  const [x, y, z] = UPRIGHT.with(axis, -UPRIGHT[axis]);
  return [x, y, z];
}

/** The one orientation that does `first` and then `second`. */
export function combine(first: Orientation, second: Orientation): Orientation {
  const [x, y, z] = second.map((axis) => Math.sign(axis) * first[Math.abs(axis) - 1]);
  return [x, y, z];
}

export function orientedSize(size: Vec3, orientation: Orientation): Vec3 {
  const [x, y, z] = orientation.map((axis) => size[Math.abs(axis) - 1]);
  return [x, y, z];
}

export function orientModel({ size: old, cells: source, palette }: Model, orientation: Orientation): Model {
  const size = orientedSize(old, orientation);
  const strides = orientation.map(
    (axis) => Math.sign(axis) * [old[1], 1, old[0] * old[1]][Math.abs(axis) - 1],
  );
  const start = strides.reduce((sum, stride, axis) => sum + Math.max(0, -stride) * (size[axis] - 1), 0);
  const cells = new Uint8Array(source.length);
  for (let z = 0, i = 0; z < size[2]; z++) {
    for (let x = 0; x < size[0]; x++) {
      const column = start + x * strides[0] + z * strides[2];
      for (let y = 0; y < size[1]; y++) cells[i++] = source[column + y * strides[1]];
    }
  }
  return { size, cells, palette: [...palette] };
}

/** A copy of a box within a model, with only the entries that it uses. */
export function cropModel(model: Model, [low, high]: Box): Model {
  const size = sizeOfBox([low, high]);
  const cells = new Uint8Array(size[0] * size[1] * size[2]);
  const renumbered = new Uint8Array(PALETTE_SIZE + 1);
  for (let z = 0, i = 0; z < size[2]; z++) {
    for (let x = 0; x < size[0]; x++) {
      const start = cellIndex(model.size, low[0] + x, low[1], low[2] + z);
      for (let y = 0; y < size[1]; y++) renumbered[(cells[i++] = model.cells[start + y])] = 1;
    }
  }
  renumbered[AIR] = AIR;
  const palette: number[] = [];
  model.palette.forEach((entry, i) => {
    if (renumbered[i + 1]) renumbered[i + 1] = palette.push(entry);
  });
  for (let i = 0; i < cells.length; i++) cells[i] = renumbered[cells[i]];
  return { size, cells, palette };
}

/** Cuts the air from all sides of a model that has a voxel. `corner` is where the rest lay in it. */
export function trimModel(model: Model): { model: Model; corner: Vec3 } {
  const { size, cells } = model;
  const low: [number, number, number] = [...size];
  const high: [number, number, number] = [0, 0, 0];
  cells.forEach((cell, i) => {
    if (cell === AIR) return;
    const column = Math.floor(i / size[1]);
    [column % size[0], i % size[1], Math.floor(column / size[0])].forEach((value, axis) => {
      low[axis] = Math.min(low[axis], value);
      high[axis] = Math.max(high[axis], value);
    });
  });
  return { model: cropModel(model, [low, high]), corner: low };
}
