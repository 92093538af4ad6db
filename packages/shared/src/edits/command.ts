/** Everything that can be done to a world, and the table that says how each is checked, applied and sent. */
import type { ChallengeCommand } from '../challenges/challenge';
import type { BreakCommand } from '../damage/cells';
import type { MoveGatesCommand } from '../fixtures/gate-motion';
import type { Right } from '../sync/protocol/access';
import type { Axis, Vec3 } from '../vector';
import type { Palette } from '../voxels/palette';
import { VoxelWriter } from '../voxels/voxel-writer';
import type { Draft } from '../voxels/voxels';
import type { World } from '../world/world';
import type { CommandSpec } from './command-spec';
import { breakVoxels } from './commands/break';
import { brush, type ShapeEdit } from './commands/brush';
import { changePhase, endChallenge, setChallenge } from './commands/challenge-commands';
import { fill, type FillEdit } from './commands/fill';
import { adjust, dismantle, type FixtureCommand, place } from './commands/fixture-commands';
import { type TerrainEdit, terrainTool } from './commands/ground';
import { ownHistory, takeBack } from './commands/history-commands';
import { move, type MoveEdit } from './commands/move';
import { moveGates } from './commands/move-gates';
import {
  addFixture,
  type AddFixtureCommand,
  removeFixture,
  type RemoveFixtureCommand,
  setGate,
  type SetGateCommand,
} from './commands/page-fixture-commands';
import { path, type PathEdit } from './commands/path';
import { rain, type RainEdit } from './commands/rain';
import { recolor, type RecolorEdit, replaceColor, type ReplaceColorEdit } from './commands/recolor';
import { sand, type SandCommand, sandTower, shapeSand } from './commands/sand';
import { screed, type ScreedCommand } from './commands/screed';
import { stamp, type StampEdit } from './commands/stamp';
import { waterBrush, type WaterEdit } from './commands/water-brush';
import {
  configure,
  type ConfigureCommand,
  dry,
  type DryCommand,
  recordFlood,
  type RecordFloodCommand,
  step,
  type StepCommand,
  storm,
  type StormCommand,
} from './commands/world-commands';
import type { Author, HistoryCommand } from './history/history';

/** The commands that have a `sculpt` step. */
export type VoxelEdit = ShapeEdit | TerrainEdit | FillEdit | StampEdit | MoveEdit | PathEdit;

export type BrushEdit = ShapeEdit | WaterEdit;

export type Command =
  | VoxelEdit
  | WaterEdit
  | RainEdit
  | SandCommand
  | RecolorEdit
  | ReplaceColorEdit
  | HistoryCommand
  | FixtureCommand
  | AddFixtureCommand
  | RemoveFixtureCommand
  | SetGateCommand
  | MoveGatesCommand
  | ConfigureCommand
  | StormCommand
  | RecordFloodCommand
  | DryCommand
  | ScreedCommand
  | StepCommand
  | ChallengeCommand
  | BreakCommand;

type Tool = Command['tool'];

/** The numbers are wire codes. A command that acts in a shape takes four, one for each kind of shape. */
const COMMANDS = {
  add: brush('add', 0),
  paint: brush('paint', 4),
  remove: brush('remove', 8),
  pour: waterBrush('pour', 12),
  drain: waterBrush('drain', 16),
  flood: waterBrush('flood', 20),
  raise: terrainTool('raise', 24),
  lower: terrainTool('lower', 25),
  flatten: terrainTool('flatten', 26),
  smooth: terrainTool('smooth', 27),
  sand: sand(28),
  shapeSand: shapeSand(29),
  sandTower: sandTower(30),
  fill,
  stamp,
  move,
  path,
  rain,
  recolor,
  replaceColor,
  undo: ownHistory,
  redo: ownHistory,
  cancel: ownHistory,
  takeBack,
  place,
  adjust,
  dismantle,
  addFixture,
  removeFixture,
  setGate,
  moveGates,
  configure,
  storm,
  recordFlood,
  dry,
  screed,
  step,
  release: changePhase,
  retry: changePhase,
  setChallenge,
  endChallenge,
  break: breakVoxels,
} satisfies { [Each in Tool]: { cost: (world: World, command: Command & { tool: Each }) => number } };

export const COMMAND_SPECS = Object.entries(COMMANDS) as [Tool, CommandSpec<Command>][];

/** The table's entry for a command, typed for code that handles every command alike. */
export function specOfCommand({ tool }: Command): CommandSpec<Command> {
  return COMMANDS[tool];
}

export function rightFor(command: Command): Right {
  return specOfCommand(command).right;
}

export function isVoxelEdit(command: Command): command is VoxelEdit {
  return specOfCommand(command).apply.sculpt !== undefined;
}

export function isSandCommand(command: Command): command is SandCommand | PathEdit {
  return specOfCommand(command).apply.moveSand !== undefined;
}

export function isHistoryCommand(command: Command): command is HistoryCommand {
  return specOfCommand(command).apply === ownHistory.apply;
}

/** Writes an edit into a draft, and its new colours into the palette; or throws a Refusal and touches neither. */
export function sculpt(draft: Draft, palette: Palette, edit: VoxelEdit): VoxelWriter {
  const writer = new VoxelWriter(draft);
  specOfCommand(edit).apply.sculpt?.(writer, palette, edit);
  return writer;
}

/** The palette entries that an edit uses, in the order that it asks for them. */
export function entriesOf(edit: VoxelEdit): number[] {
  return specOfCommand(edit).apply.entries?.(edit) ?? [];
}

/** A command's mirror image in the plane through the world's middle. Null if it has none, or is its own image. */
export function mirrored(command: Command, axis: Axis, size: Vec3): Command | null {
  return specOfCommand(command).mirror?.(command, axis, size) ?? null;
}

export function mayBeSliced(world: World, command: Command): boolean {
  return specOfCommand(command).slicing?.applies(world, command) ?? false;
}

/** Gives the commands that do in turn what this one does. A small command stays as it is. */
export function slice(world: World, command: Command, author: Author): Command[] {
  const { slicing } = specOfCommand(command);
  return slicing?.applies(world, command) ? slicing.slice(world, command, author) : [command];
}
