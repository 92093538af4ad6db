/** Voxels apart from any world: a file's, a selection's, or the clipboard's. */
import type { Axis, Box, Vec3 } from '../vector';
import { AIR } from './chunk';
import { type Palette, PALETTE_SIZE } from './palette';
import { voxelIn, type VoxelSource } from './voxels';

export interface Model {
  size: Vec3;
  /** By `cellIndex`. 0 is air, and v is `palette[v − 1]`. */
  cells: Uint8Array;
  /** Entries, as in a world's palette. */
  palette: number[];
}

/** Column by column, as in a chunk. */
export function cellIndex(size: Vec3, x: number, y: number, z: number): number {
  return (z * size[0] + x) * size[1] + y;
}

/** A copy of what is in a box, with the whole palette. What is outside the world is air. */
export function cutModel(voxels: VoxelSource, palette: Palette, box: Box): Model {
  const [corner, far] = box;
  const size: Vec3 = [far[0] - corner[0] + 1, far[1] - corner[1] + 1, far[2] - corner[2] + 1];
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

/** A quarter turn, anticlockwise as seen from the axis's + end: about y, +z goes to +x. */
export function turnModel(model: Model, axis: Axis): Model {
  const [a, b] = [(axis + 1) % 3, (axis + 2) % 3];
  const from = [0, 1, 2];
  [from[a], from[b]] = [b, a];
  return rearrange(model, from, a);
}

export function flipModel(model: Model, axis: Axis): Model {
  return rearrange(model, [0, 1, 2], axis);
}

/** Axis i of the result is axis `from[i]` of the model, and one of the result's runs backwards. */
function rearrange({ size: old, cells: source, palette }: Model, from: number[], reversed: number): Model {
  const size: Vec3 = [old[from[0]], old[from[1]], old[from[2]]];
  const strides = from.map((axis) => [old[1], 1, old[0] * old[1]][axis]);
  const start = strides[reversed] * (size[reversed] - 1);
  strides[reversed] *= -1;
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
  const size: Vec3 = [high[0] - low[0] + 1, high[1] - low[1] + 1, high[2] - low[2] + 1];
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
