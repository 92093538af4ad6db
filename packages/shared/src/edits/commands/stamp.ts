/** A model enters a world as pieces, each a command of its own, so that no message and no frame is huge. */
import { deflateSync, Inflate } from 'fflate';
import { formatCount, Refusal } from '../../refusal';
import { add, type Box, scale, type Vec3 } from '../../vector';
import { AIR } from '../../voxels/chunk';
import { cellIndex, cropModel, type Model } from '../../voxels/model';
import { type Palette, PALETTE_SIZE } from '../../voxels/palette';
import type { VoxelWriter } from '../../voxels/voxel-writer';
import { type Grid, TILE } from '../../world/grid';
import { COLUMN_COST, type CommandSpec } from '../command-spec';

/** A piece of a model, with its lowest corner at `at`. Its air leaves the world as it is. */
export interface StampEdit {
  tool: 'stamp';
  at: Vec3;
  size: Vec3;
  palette: number[];
  /** A model's cells, deflated. */
  cells: Uint8Array;
}

/** The longest side of a piece. */
const PIECE = TILE;

export const stamp: CommandSpec<StampEdit> = {
  schema(s) {
    const side = s.integerIn([1, PIECE]);
    return {
      at: s.cell,
      size: s.tuple([side, side, side]),
      palette: s.listOf(s.paletteEntry, PALETTE_SIZE),
      cells: s.bytes,
    };
  },
  right: 'edit',
  bounds: (stamp) => ({ box: boundsOfStamp(stamp) }),
  cost: (_, { size }) => size[0] * size[2] * COLUMN_COST,
  apply: { sculpt: writeStamp, entries: ({ palette }) => palette },
  wire: 'map',
};

/** Deflate expands a thousandfold at most, so no more than a megabyte is made before its size is checked. */
const INFLATE_STEP = 1024;

/** Cuts a model, whose lowest corner is `at`, into stamps. Pieces that are empty or outside the world are left out. */
export function* stampCommands(model: Model, at: Vec3, grid: Grid): Iterable<StampEdit> {
  for (const box of piecesOf(model, at, grid)) {
    const { size, cells, palette } = cropModel(model, box);
    yield { tool: 'stamp', at: add(at, box[0]), size, palette, cells: deflateSync(cells, { level: 3 }) };
  }
}

/** How many commands `stampCommands` gives. */
export function countStampPieces(model: Model, at: Vec3, grid: Grid): number {
  return [...piecesOf(model, at, grid)].length;
}

export function boundsOfStamp({ at, size }: { at: Vec3; size: Vec3 }): Box {
  return [at, add(at, add(size, [-1, -1, -1]))];
}

/** Boxes of the model, cut along the world's chunks so that each is meshed once, from the bottom up. */
function* piecesOf(model: Model, at: Vec3, grid: Grid): Iterable<Box> {
  const inside = grid.clip(boundsOfStamp({ at, size: model.size }));
  if (!inside) return;
  const [low, high] = inside;
  const [xs, ys, zs] = [0, 1, 2].map((axis) => {
    const spans: [first: number, last: number][] = [];
    for (let first = low[axis]; first <= high[axis]; first += PIECE - (first % PIECE))
      spans.push([first, Math.min(high[axis], first - (first % PIECE) + PIECE - 1)]);
    return spans;
  });
  const inModel = (cell: Vec3): Vec3 => add(cell, scale(at, -1));
  for (const y of ys) {
    for (const z of zs) {
      for (const x of xs) {
        const box: Box = [inModel([x[0], y[0], z[0]]), inModel([x[1], y[1], z[1]])];
        if (hasVoxels(model, box)) yield box;
      }
    }
  }
}

function hasVoxels({ size, cells }: Model, [low, high]: Box): boolean {
  for (let z = low[2]; z <= high[2]; z++) {
    for (let x = low[0]; x <= high[0]; x++) {
      const start = cellIndex(size, x, 0, z);
      for (let y = low[1]; y <= high[1]; y++) if (cells[start + y] !== AIR) return true;
    }
  }
  return false;
}

function writeStamp(writer: VoxelWriter, palette: Palette, stamp: StampEdit): void {
  const { at, size } = stamp;
  const cells = inflateCells('stamp', size, stamp.cells, stamp.palette.length);
  if (!writer.draft.grid.clip(boundsOfStamp(stamp))) return;
  const values = stamp.palette.map((entry) => palette.voxelFor(entry));
  writeCells(writer, at, { size, cells }, (i) => values[cells[i] - 1]);
}

/** Writes to each cell of the world where a model has a voxel. `valueAt` is given that voxel's index in the model. */
export function writeCells(
  writer: VoxelWriter,
  at: Vec3,
  { size, cells }: Pick<Model, 'size' | 'cells'>,
  valueAt: (index: number) => number,
): void {
  const { grid } = writer.draft;
  const inside = grid.clip(boundsOfStamp({ at, size }));
  if (!inside) return;
  const [low, high] = inside;
  for (let z = low[2]; z <= high[2]; z++) {
    for (let x = low[0]; x <= high[0]; x++) {
      const column = grid.columnAt(x, z);
      const start = cellIndex(size, x - at[0], -at[1], z - at[2]);
      for (let from = low[1], to; from <= high[1]; from = to) {
        to = from + 1;
        if (cells[start + from] === AIR) continue;
        const value = valueAt(start + from);
        while (to <= high[1] && cells[start + to] !== AIR && valueAt(start + to) === value) to++;
        writer.write(column, from, to, value);
      }
    }
  }
}

/** Inflates the cells of a box, or refuses them as a bad `what`. No cell may hold more than `highest`. */
export function inflateCells(what: string, size: Vec3, deflated: Uint8Array, highest: number): Uint8Array {
  const cells = new Uint8Array(size[0] * size[1] * size[2]);
  let count = 0;
  const inflate = new Inflate((part) => {
    if (count + part.length <= cells.length) cells.set(part, count);
    count += part.length;
  });
  try {
    for (let i = 0; i < deflated.length && count <= cells.length; i += INFLATE_STEP)
      inflate.push(deflated.subarray(i, i + INFLATE_STEP), i + INFLATE_STEP >= deflated.length);
  } catch {
    throw new Refusal(`Bad ${what}. Its cells are damaged or cut short.`);
  }
  if (count !== cells.length) {
    const amount = count < cells.length ? 'fewer' : 'more';
    throw new Refusal(
      `Bad ${what}. It holds ${amount} than the ${formatCount(cells.length)} cells of its size.`,
    );
  }
  for (let i = 0; i < count; i++) {
    if (cells[i] > highest)
      throw new Refusal(`Bad ${what}. A cell has colour ${cells[i]}, and its palette ends at ${highest}.`);
  }
  return cells;
}
