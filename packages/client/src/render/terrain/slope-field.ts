/** The smooth slopes that the ground's steps stand for. */
import { clamp } from '@spillway/shared/vector';
import { floorOf, type Slots } from '@spillway/shared/water/slots';
import { ONE } from '@spillway/shared/water/units';
import { TILE, TILE_COLUMNS } from '@spillway/shared/world/grid';

/** The weights with which a gradient is averaged along each axis. */
const KERNEL = [1, 2, 3, 4, 3, 2, 1];
const REACH = KERNEL.length >> 1;
/** A tile is read with this many columns round it. */
const MARGIN = REACH + 1;
const SIDE = TILE + 2 * MARGIN;
/** A level plane of voxels bends by at most 1 from column to column. Ground that bends by more than this is a wall. */
const MAX_BEND = 2;

const [heights, evenness, weights, alongX, alongZ, scratch] = Array.from(
  { length: 6 },
  () => new Float32Array(SIDE * SIDE),
);

/**
 * Writes a tile's texels into an image with one for each column. Red and green are the x and z of the slope's normal,
 * blue is the column's height, and alpha says how far the column is part of a slope, and not of a wall or a tree.
 * `thickness` is that of a layer, in columns.
 */
export function writeSlopes(
  { grid, shape }: Slots,
  tile: number,
  thickness: number,
  texels: Uint8Array,
): void {
  const [left, near] = [grid.xOf(tile * TILE_COLUMNS), grid.zOf(tile * TILE_COLUMNS)];
  const [faceX, faceZ] = grid.cornerOf(grid.faceAt(left, near));
  const [lastX, lastZ] = [faceX + grid.faceSize[0] - 1, faceZ + grid.faceSize[1] - 1];
  for (let j = 0; j < SIDE; j++) {
    const z = clamp(near + j - MARGIN, faceZ, lastZ);
    for (let i = 0; i < SIDE; i++)
      heights[j * SIDE + i] = floorOf(shape[grid.columnAt(clamp(left + i - MARGIN, faceX, lastX), z)]) / ONE;
  }
  for (let at = SIDE; at < SIDE * (SIDE - 1); at++) {
    const [here, west, east] = [heights[at], heights[at - 1], heights[at + 1]];
    const [north, south] = [heights[at - SIDE], heights[at + SIDE]];
    const bend = Math.max(Math.abs(west + east - 2 * here), Math.abs(north + south - 2 * here));
    // A steep mountainside is rough too. It differs from a wall by rising on both sides of the column.
    const rise = Math.max(steadyRise(west, here, east), steadyRise(north, here, south));
    const weight = (weights[at] = clamp(MAX_BEND + 1 + 2 * rise - bend, 0, 1));
    // A fine bed is smooth already, so voxels in it were put there on purpose.
    const isInBed = (west % 1) + (east % 1) + (north % 1) + (south % 1) > 0;
    evenness[at] = isInBed ? 0 : weight;
    alongX[at] = (weight * (east - west)) / 2;
    alongZ[at] = (weight * (south - north)) / 2;
  }
  for (const values of [weights, alongX, alongZ]) blur(values);
  for (let z = near; z <= Math.min(near + TILE - 1, lastZ); z++) {
    for (let x = left; x <= Math.min(left + TILE - 1, lastX); x++) {
      const at = (z - near + MARGIN) * SIDE + x - left + MARGIN;
      const scale = thickness / Math.max(weights[at], 1e-3);
      const [slopeX, slopeZ] = [alongX[at] * scale, alongZ[at] * scale];
      const length = Math.sqrt(1 + slopeX * slopeX + slopeZ * slopeZ);
      const texel = 4 * (z * grid.size[0] + x);
      texels[texel] = Math.round(128 - (127 * slopeX) / length);
      texels[texel + 1] = Math.round(128 - (127 * slopeZ) / length);
      texels[texel + 2] = Math.min(255, Math.round(heights[at]));
      texels[texel + 3] = 255 * evenness[at];
    }
  }
}

/** Copies a tile's floors into `floors`, and returns the tiles whose slopes depend on any that differed. */
export function followFloors({ grid, shape }: Slots, tile: number, floors: Int32Array): number[] {
  const first = tile * TILE_COLUMNS;
  let [fromX, fromZ, toX, toZ] = [TILE, TILE, -1, -1];
  for (let at = 0; at < TILE_COLUMNS; at++) {
    const floor = floorOf(shape[first + at]);
    if (floor === floors[first + at]) continue;
    floors[first + at] = floor;
    fromX = Math.min(fromX, at % TILE);
    toX = Math.max(toX, at % TILE);
    toZ = Math.floor(at / TILE);
    fromZ = Math.min(fromZ, toZ);
  }
  if (toX < 0) return [];
  const tileAlong = (axis: 0 | 2, cell: number): number =>
    Math.floor(clamp(cell, 0, grid.size[axis] - 1) / TILE);
  const [left, near] = [grid.xOf(first), grid.zOf(first)];
  const tiles: number[] = [];
  for (let z = tileAlong(2, near + fromZ - MARGIN); z <= tileAlong(2, near + toZ + MARGIN); z++)
    for (let x = tileAlong(0, left + fromX - MARGIN); x <= tileAlong(0, left + toX + MARGIN); x++)
      tiles.push(grid.tileAt(x, z));
  return tiles;
}

/** Returns the smaller of two steps in a row, or 0 if one goes up and the other down. */
function steadyRise(before: number, here: number, after: number): number {
  return Math.max(0, Math.min(here - before, after - here), Math.min(before - here, here - after));
}

/** Only the tile's own columns come out right, since the others lack a margin. */
function blur(values: Float32Array): void {
  convolve(values, scratch, 1);
  convolve(scratch, values, SIDE);
}

function convolve(from: Float32Array, into: Float32Array, stride: number): void {
  for (let at = REACH * stride; at < from.length - REACH * stride; at++) {
    let sum = 0;
    for (let k = 0; k < KERNEL.length; k++) sum += KERNEL[k] * from[at + (k - REACH) * stride];
    into[at] = sum;
  }
}
