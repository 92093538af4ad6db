/** A new world that holds one model. */
import { LIMITS } from '../../limits';
import { formatCount, Refusal } from '../../refusal';
import { clamp, type Vec3 } from '../../vector';
import { AIR, CHUNK_VOXELS, columnOffset } from '../../voxels/chunk';
import { cellIndex, type Model } from '../../voxels/model';
import { Palette, PALETTE_SIZE, SPARE } from '../../voxels/palette';
import { floorOf } from '../../water/slots';
import { FLAT } from '../../world/faces';
import { TILE } from '../../world/grid';
import { createSimulation } from '../../world/simulation';
import { noteStartBed } from '../../world/start-bed';
import type { Simulation } from '../../world/world';

/** The size of a world, and the cell in it of a model's lowest corner. */
interface Placement {
  size: Vec3;
  at: Vec3;
}

/** A model that may know the world that it was exported from. */
export interface PlacedModel extends Model {
  placement?: Placement;
  /** Whether the palette is a world's own, in which no entry is spare. */
  isPaletteExact?: boolean;
  /** Sentences for the user about what the reader guessed. */
  notes?: string[];
}

/**
 * The air on each side of a model and over it, and the minimum side of its world, in voxels. They leave room to build
 * and pour.
 */
const MARGIN = 16;
const MIN_SIDE = 64;

/** Throws a Refusal if no world could hold a model of this size. */
export function checkModelSize(size: Vec3): void {
  const axis = size.findIndex((side, i) => side > LIMITS.maxSize[i]);
  if (axis < 0) return;
  throw new Refusal(
    `This model is ${formatCount(size[axis])} voxels ${['wide', 'high', 'deep'][axis]}; ` +
      `the limit is ${formatCount(LIMITS.maxSize[axis])}.`,
  );
}

/** Creates a world with the model where it was exported from, or else in the middle of the floor. */
export function worldFromModel(model: PlacedModel, name: string): Simulation {
  checkModelSize(model.size);
  const { size, at } =
    model.placement && holds(model.placement, model.size) ? model.placement : roomFor(model.size);
  const roofed = countRoofed(model, at[1] > 0);
  if (roofed > LIMITS.roofedBasins) {
    throw new Refusal(
      `This model has ${formatCount(roofed)} pockets of air under a roof; the limit is ` +
        `${formatCount(LIMITS.roofedBasins)}. Fill in its hollow parts, or import less of it.`,
    );
  }
  const origin = { generator: 'model', version: 1, seed: 0 };
  const world = createSimulation({ name, size, faces: FLAT, origin, scale: null });
  world.palette = paletteOf(model);
  for (let tile = 0; tile < world.grid.tileCount; tile++) layTile(world, tile, model, at);
  return world;
}

/**
 * Marks unused entries as spare. A file's palette is full however little of it is used, which would leave no room for a
 * gate or a new colour.
 */
function paletteOf({ palette, cells, isPaletteExact }: PlacedModel): Palette {
  if (isPaletteExact || palette.length < PALETTE_SIZE) return new Palette([...palette]);
  const isUsed = new Uint8Array(PALETTE_SIZE + 1);
  for (let i = 0; i < cells.length; i++) isUsed[cells[i]] = 1;
  return new Palette(palette.map((entry, i) => (isUsed[i + 1] ? entry : entry | SPARE)));
}

function holds({ size, at }: Placement, modelSize: Vec3): boolean {
  return size.every(
    (side, axis) =>
      side === clamp(side, LIMITS.minSize[axis], LIMITS.maxSize[axis]) &&
      at[axis] >= 0 &&
      at[axis] + modelSize[axis] <= side,
  );
}

function roomFor([width, height, depth]: Vec3): Placement {
  const [x, y, z] = [width + 2 * MARGIN, height + MARGIN, depth + 2 * MARGIN].map((side, axis) =>
    clamp(side, MIN_SIDE, LIMITS.maxSize[axis]),
  );
  return { size: [x, y, z], at: [(x - width) >> 1, 0, (z - depth) >> 1] };
}

/** Counts the basins under a roof. Each voxel with air right under it roofs one. */
function countRoofed({ size: [, height], cells }: Model, isAloft: boolean): number {
  let count = 0;
  for (let bottom = 0; bottom < cells.length; bottom += height) {
    if (isAloft && cells[bottom] !== AIR) count++;
    for (let at = bottom + 1; at < bottom + height; at++)
      if (cells[at] !== AIR && cells[at - 1] === AIR) count++;
  }
  return count;
}

function layTile(world: Simulation, tile: number, { size, cells }: Model, at: Vec3): void {
  const { grid, voxels, basins, startLevels } = world;
  const columns = grid.columnsOf(tile);
  for (let layer = at[1] >> 5; layer * TILE < at[1] + size[1]; layer++) {
    const chunk = new Uint8Array(CHUNK_VOXELS);
    const base = layer * TILE - at[1];
    const [from, to] = [Math.max(base, 0), Math.min(base + TILE, size[1])];
    for (const column of columns) {
      const [x, z] = [grid.xOf(column) - at[0], grid.zOf(column) - at[2]];
      if (x < 0 || z < 0 || x >= size[0] || z >= size[2]) continue;
      const [source, target] = [cellIndex(size, x, 0, z), columnOffset(column) - base];
      for (let y = from; y < to; y++) chunk[target + y] = cells[source + y];
    }
    voxels.replace(tile * grid.layers + layer, chunk);
  }
  world.reshape(columns);
  for (const column of columns) startLevels[column] = floorOf(basins.shape[column]);
  noteStartBed(world, columns);
}
