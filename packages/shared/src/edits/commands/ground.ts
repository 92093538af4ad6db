/** The terrain tools, which move the surface of the ground up and down. */
import { LIMITS } from '../../limits';
import { clamp, type Vec3 } from '../../vector';
import { AIR } from '../../voxels/chunk';
import { NO_BED } from '../../voxels/fine-bed';
import { hexFromRgb, type Palette, rgbFromHex } from '../../voxels/palette';
import type { VoxelWriter } from '../../voxels/voxel-writer';
import { fineBedIn, voxelIn, type VoxelSource } from '../../voxels/voxels';
import type { CommandSpec } from '../command-spec';
import { forEachRun } from '../shapes/footprint';
import { mirroredUpright } from '../shapes/mirror';
import { reachOf, type Shape } from '../shapes/shapes';
import { costOfShape } from './shape-command';

export const TERRAIN_TOOLS = ['raise', 'lower', 'flatten', 'smooth'] as const;

/** Moves the ground's surface in a disc of columns, by less toward the rim. */
export interface TerrainEdit {
  tool: (typeof TERRAIN_TOOLS)[number];
  /** The first air cell over the ground. Each column's surface is the one nearest to its height. */
  at: Vec3;
  radius: number;
  /** The most layers that a column moves. */
  amount: number;
  /** The colour of ground that is raised from the bare floor. */
  color?: string;
}

export function isTerrainEdit(command: { tool: string }): command is TerrainEdit {
  return TERRAIN_TOOLS.some((tool) => tool === command.tool);
}

export function terrainTool(tool: TerrainEdit['tool'], code: number): CommandSpec<TerrainEdit> {
  return {
    schema: (s) => ({
      at: s.cell,
      radius: s.numberIn([0, LIMITS.terrainRadius]),
      amount: s.integerIn([1, LIMITS.terrainAmount]),
      color: s.color.optional(),
    }),
    right: 'edit',
    bounds: discOf,
    cost: ({ grid }, edit) => costOfShape(grid, discOf(edit)),
    apply: {
      sculpt: moveGround,
      liftsSand: () => true,
      entries: ({ color }) => (color ? [rgbFromHex(color)] : []),
    },
    wire: {
      codes: [code],
      pack: ({ at, radius, amount, color }) => [
        code,
        ...at,
        reachOf(radius),
        amount,
        ...(color ? [rgbFromHex(color)] : []),
      ],
      unpack(_, [x, y, z, reach, amount, ...rgb]) {
        const color = rgb.length > 0 && { color: hexFromRgb(rgb[0]) };
        return { tool, at: [x, y, z], radius: Math.sqrt(reach), amount, ...color };
      },
    },
    mirror: mirroredUpright,
  };
}

/** The colour of raised ground that has neither a colour of its own nor a neighbour's. */
const GRASS = 0x5a9a48;

/** Flattens the top of the falloff, so that the weakest dab moves a patch and not a lone column. */
const CROWN = 1.1;

/** A column under the brush. */
interface BrushColumn {
  /** The falloff: 1 in the middle, and falling smoothly to 0 just past the rim. */
  weight: number;
  /** The height of the first air cell over the column's ground. */
  height: number;
  /** How far the column's ground is under the mean of itself and its eight neighbours, with their fine beds. */
  dip(): number;
}

/**
 * The offset, from 0 to 1, with which a dab rounds to whole layers all over its disc. It hops by the golden ratio with
 * each layer that the middle moves, so dab after dab adds up to the falloff and not to a cliff.
 */
function roundingAt(middleHeight: number): number {
  return ((middleHeight * 40503 + 32768) % 65536) / 65536;
}

/** The layers by which each tool moves a column. */
const TOOLS: Record<TerrainEdit['tool'], (spot: BrushColumn, edit: TerrainEdit, rounding: number) => number> =
  {
    raise: ({ weight }, { amount }, rounding) => Math.floor(amount * weight + rounding),
    lower: ({ weight }, { amount }, rounding) => -Math.floor(amount * weight + rounding),
    flatten: ({ weight, height }, { at, amount }) =>
      toward((at[1] - height) * Math.min(1, 2 * weight), Math.ceil(amount * weight)),
    smooth: (spot, { amount }) => toward(spot.dip(), Math.ceil(amount * spot.weight)),
  };

function toward(difference: number, max: number): number {
  return Math.sign(difference) * Math.min(Math.floor(Math.abs(difference) + 0.5), max);
}

/** The columns of an edit, as a shape on the floor. */
export function discOf({ at: [x, , z], radius }: Pick<TerrainEdit, 'at' | 'radius'>): Shape {
  return { cylinder: [x, 0, z], radius, height: 1 };
}

function moveGround(writer: VoxelWriter, palette: Palette, edit: TerrainEdit): void {
  const { draft } = writer;
  const { grid } = draft;
  const [middleX, level, middleZ] = edit.at;
  const heights = new Map<number, number>();
  const heightAt = (column: number): number => {
    let height = heights.get(column);
    if (height === undefined) heights.set(column, (height = surfaceNear(draft, column, level)));
    return height;
  };
  const hasBedOnTop = (column: number): boolean => {
    const bed = fineBedIn(draft, column);
    return bed > 0 && Math.floor(bed) === heightAt(column);
  };
  const fineHeightAt = (column: number): number =>
    hasBedOnTop(column) ? fineBedIn(draft, column) : heightAt(column);
  /** Past a flat world's rim the ground goes on level. */
  const nearestTo = (x: number, z: number): number =>
    grid.columnAt(clamp(x, 0, grid.size[0] - 1), clamp(z, 0, grid.size[2] - 1));
  const beside = (column: number, dx: number, dz: number): number =>
    grid.globe ? grid.columnFrom(column, dx, dz) : nearestTo(grid.xOf(column) + dx, grid.zOf(column) + dz);
  const rim = Math.sqrt(reachOf(edit.radius)) + 1;
  const rounding = roundingAt(heightAt(nearestTo(middleX, middleZ)));

  // All heights are measured before any column moves.
  const moves: [column: number, height: number, layers: number][] = [];
  const levelled: number[] = [];
  let nearest = { weight: 0, voxel: AIR };
  forEachRun(grid, discOf(edit), (column, _from, _to, x, z) => {
    const inward = 1 - ((x - middleX) * (x - middleX) + (z - middleZ) * (z - middleZ)) / (rim * rim);
    const [weight, height] = [Math.min(1, CROWN * inward * inward), heightAt(column)];
    const dip = (): number => {
      let sum = 0;
      for (let i = 0; i < 9; i++) sum += fineHeightAt(beside(column, (i % 3) - 1, Math.floor(i / 3) - 1));
      return sum / 9 - fineHeightAt(column);
    };
    const layers = TOOLS[edit.tool]({ weight, height, dip }, edit, rounding);
    if (layers !== 0) moves.push([column, height, layers]);
    // A bed that needs no whole layer moved is still not level, and one on the bare floor has no voxel to lose.
    if ((layers !== 0 || (edit.tool === 'flatten' && height === level)) && hasBedOnTop(column))
      levelled.push(column);
    if (height > 0 && weight > nearest.weight)
      nearest = { weight, voxel: voxelIn(draft, column, height - 1) };
  });

  let onFloor = edit.color ? palette.voxelFor(rgbFromHex(edit.color)) : nearest.voxel;
  for (const column of levelled) writer.writeBed(column, NO_BED);
  for (const [column, height, layers] of moves) {
    const top = height > 0 ? voxelIn(draft, column, height - 1) : AIR;
    if (layers < 0) sink(writer, column, height, height + layers, top);
    else grow(writer, column, height, height + layers, top || (onFloor ||= palette.voxelFor(GRASS)));
  }
}

/** The first air cell over ground or over the floor that is nearest to a level; the world's top counts as air. */
function surfaceNear(voxels: VoxelSource, column: number, level: number): number {
  const top = voxels.grid.size[1];
  const isSolid = (y: number): boolean => y < 0 || (y < top && voxelIn(voxels, column, y) !== AIR);
  const start = clamp(level, 0, top);
  for (let away = 0; ; away++) {
    if (isSolid(start - away - 1) && !isSolid(start - away)) return start - away;
    if (isSolid(start + away - 1) && !isSolid(start + away)) return start + away;
  }
}

/** Raises a column's ground to a wanted height, or to a roof if it meets one first. */
function grow(writer: VoxelWriter, column: number, height: number, wanted: number, voxel: number): void {
  const limit = Math.min(wanted, writer.draft.grid.size[1]);
  let to = height;
  while (to < limit && voxelIn(writer.draft, column, to) === AIR) to++;
  writer.write(column, height, to, voxel);
}

/** Lowers a column's ground, and keeps its top voxel on top. It stops where it breaks into a cave. */
function sink(writer: VoxelWriter, column: number, height: number, wanted: number, top: number): void {
  const standsOnGround = (y: number): boolean => y > 0 && voxelIn(writer.draft, column, y - 1) !== AIR;
  let from = height;
  while (from > wanted && standsOnGround(from)) from--;
  if (standsOnGround(from)) writer.write(column, from - 1, from, top);
  writer.write(column, from, height, AIR);
}
