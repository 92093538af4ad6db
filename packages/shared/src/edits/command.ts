import type { Fixture, FixtureChanges } from '../fixtures/fixture';
import type { Vec3 } from '../vector';
import type { Orientation } from '../voxels/model';
import { entryOf, type Material, rgbFromHex } from '../voxels/palette';
import type { Settings } from '../water/settings';
import type { Shape } from './shapes';

/** Without a material it is matte. */
export interface Paint {
  color: string;
  material?: Material;
}

/** A server cuts a large command into several that have this. No player can send one. */
export interface Sliceable {
  /** The spots are tiles for a shape, and places for the history. */
  slice?: { spots: number[]; isFirst: boolean };
}

export type ShapeEdit = (({ tool: 'add' | 'paint' } & Paint) | { tool: 'remove' }) & {
  shape: Shape;
} & Sliceable;

export const TERRAIN_TOOLS = ['raise', 'lower', 'flatten', 'smooth'] as const;

/** Moves the ground's surface in a disc of columns, by less toward the rim. */
export interface TerrainEdit {
  tool: (typeof TERRAIN_TOOLS)[number];
  /** The first air cell over the ground. Each column's surface is the one nearest to its height. */
  at: Vec3;
  radius: number;
  /** The most layers that a column moves. */
  amount: number;
  /** For ground that grows from the bare floor. */
  color?: string;
}

/** Recolours the voxels of one value that share faces with the one at `at`. */
export interface FillEdit extends Paint {
  tool: 'fill';
  at: Vec3;
}

/** A piece of a model, with its lowest corner at `at`. Its air leaves the world as it is. */
export interface StampEdit {
  tool: 'stamp';
  at: Vec3;
  size: Vec3;
  palette: number[];
  /** A model's cells, deflated. */
  cells: Uint8Array;
}

/** Takes some voxels out of a box, and sets them down elsewhere. It is done whole or not at all. */
export interface MoveEdit {
  tool: 'move';
  /** The lowest corner and the size of the box that they come from. */
  at: Vec3;
  size: Vec3;
  /** Deflated cells of that box: 1 where the voxel is taken, and 0 where it stays. */
  mask: Uint8Array;
  /** Deflated cells of that box: the voxel value that each taken voxel leaves behind. Without it, they leave air. */
  under?: Uint8Array;
  orientation: Orientation;
  /** The lowest corner of the box that they go to. */
  to: Vec3;
  /** A hash of the voxels that its player saw it take and cover. It is refused if it finds others. */
  checksum?: number;
}

export type VoxelEdit = ShapeEdit | TerrainEdit | FillEdit | StampEdit | MoveEdit;

/** Changes an entry of the palette, and so every voxel of that value. */
export interface RecolorEdit extends Paint {
  tool: 'recolor';
  voxel: number;
}

/** Changes every voxel of one colour and material. Voxels that are made later keep their colour when it is undone. */
export interface ReplaceColorEdit extends Paint {
  tool: 'replaceColor';
  /** A palette entry. */
  from: number;
}

export interface WaterEdit extends Sliceable {
  tool: 'pour' | 'drain' | 'flood';
  shape: Shape;
}

export type BrushEdit = ShapeEdit | WaterEdit;

/** A shower on the open ground round a cell, whose height does not matter. `depth` is in voxels. */
export interface RainEdit {
  tool: 'rain';
  at: Vec3;
  radius: number;
  depth: number;
}

/** What scripts and generators do with fixtures. Nobody can undo these. */
export type FixtureCommand =
  | { tool: 'place'; id: string; fixture: Fixture }
  | { tool: 'adjust'; id: string; changes: FixtureChanges }
  | { tool: 'dismantle'; id: string };

/** What a page does with fixtures. Adding and removing can be undone, and a gate that these touch is fitted. */
export type PageFixtureCommand =
  | { tool: 'addFixture'; fixture: Fixture }
  | { tool: 'removeFixture'; id: string }
  | { tool: 'setGate'; id: string; height: number };

export type HistoryCommand = Sliceable &
  (
    | { tool: 'undo' }
    | { tool: 'redo' }
    /** Undoes, for good, the stroke that it is sent in. */
    | { tool: 'cancel' }
    /** Undoes, for good, all the strokes of another player. */
    | { tool: 'takeBack'; player: string }
  );

/** Everything that a player can do to a world. `command-schema.ts` checks one that comes from outside. */
export type Command =
  | VoxelEdit
  | WaterEdit
  | RecolorEdit
  | ReplaceColorEdit
  | HistoryCommand
  | RainEdit
  | FixtureCommand
  | PageFixtureCommand
  | { tool: 'configure'; settings: Partial<Settings> }
  /** Takes all the water out. */
  | { tool: 'dry' }
  /** Rain on top of the weather, for some ticks from now. With 0 ticks it ends the storm under way. */
  | { tool: 'storm'; rain: number; ticks: number }
  /** Asks the server for steps on top of its speed, which is how a paused world moves. */
  | { tool: 'step'; count: number };

const VOXEL_TOOLS: readonly Command['tool'][] = [
  'add',
  'paint',
  'remove',
  'fill',
  'stamp',
  'move',
  ...TERRAIN_TOOLS,
];

export function isVoxelEdit(command: Command): command is VoxelEdit {
  return VOXEL_TOOLS.includes(command.tool);
}

export function isWaterEdit(command: Command): command is WaterEdit {
  return 'shape' in command && !isVoxelEdit(command);
}

export function isHistoryCommand(command: Command): command is HistoryCommand {
  return ['undo', 'redo', 'cancel', 'takeBack'].includes(command.tool);
}

export function isFixtureCommand(command: Command): command is FixtureCommand {
  return ['place', 'adjust', 'dismantle'].includes(command.tool);
}

export function isPageFixtureCommand(command: Command): command is PageFixtureCommand {
  return ['addFixture', 'removeFixture', 'setGate'].includes(command.tool);
}

export function isTerrainEdit(command: Command): command is TerrainEdit {
  return 'amount' in command;
}

export function entryFor({ color, material }: Paint): number {
  return entryOf(rgbFromHex(color), material);
}
