/** The shape of a command's entry in the table. `command.ts` holds the table, and `apply.ts` runs an entry's steps. */
import type { rulesSchema } from '../challenges/schema';
import type { FieldSchemas, SchemasFor } from '../field-schemas';
import type { FixtureChange } from '../fixtures/fixture';
import type { changesSchema, fixtureSchema, idSchema } from '../fixtures/fixture-schema';
import type { Right } from '../sync/protocol/access';
import type { Task } from '../task';
import type { Axis, Vec3 } from '../vector';
import type { Palette } from '../voxels/palette';
import type { VoxelWriter } from '../voxels/voxel-writer';
import type { settingsSchema } from '../water/settings-schema';
import type { Outcome, Simulation, World } from '../world/world';
import type { BasinDraft } from './displacement/basin-draft';
import type { Author } from './history/history';
import type { Changes, EditContext } from './history/targets';
import type { Shape } from './shapes/shapes';

export interface CommandSchemas extends FieldSchemas {
  id: typeof idSchema;
  fixture: typeof fixtureSchema;
  fixtureChanges: typeof changesSchema;
  settings: typeof settingsSchema;
  challengeRules: typeof rulesSchema;
}

export interface CommandSpec<Command, Slice = Command> {
  /** The schemas of the fields that a player may send. Null if only the server makes the command. */
  schema: ((schemas: CommandSchemas) => SchemasFor<Omit<Command, 'tool' | 'slice'>>) | null;
  /** The right that a player needs to send the command. */
  right: Right;
  /** The shape that the command acts in, if it has one. The command is refused unless that shape touches the world. */
  bounds(command: Command): Shape | null;
  /**
   * The command's work, in voxels as `LIMITS.voxelsPerSecond` counts them. It is charged before the command is tried.
   */
  cost(world: World, command: Command): number;
  apply: Steps<Command>;
  /** A command that is sent often travels as a short array. Any other travels as a map of its fields. */
  wire: WireFormat<Command> | 'map';
  /** The command's mirror image in the plane through the world's middle. Null if the image is the command itself. */
  mirror?(command: Command, axis: Axis, size: Vec3): Command | null;
  slicing?: Slicing<Command, Slice>;
}

/** The steps of applying a command, in their order. Up to `planWater` they may throw a Refusal, and change nothing. */
export interface Steps<Command> {
  /** Throws a Refusal if the world cannot take the command. Only the server runs this. */
  check?(world: World, command: Command): void;
  /**
   * Works out what the command writes, if that needs the history. The server runs this, and sends replicas the result.
   */
  resolve?(world: World, context: EditContext, command: Command, author: Author): Changes;
  /** Writes voxels, from nothing but the voxels and the palette. A page can predict and preview such a command. */
  sculpt?(writer: VoxelWriter, palette: Palette, command: Command): void;
  /** The palette entries that `sculpt` asks for, in that order. */
  entries?(command: Command): number[];
  /** Prepares any other change to the palette, the fixtures or the voxels. */
  stage?(staged: Staged, world: World, command: Command): void;
  /** Whether sand rides up on the voxels that the command writes. By default it is pushed aside. */
  liftsSand?(command: Command): boolean;
  /** Works out the effect on the water of a command that changes neither voxels nor sand. Only the server runs this. */
  planWater?(world: Simulation, command: Command): Task<Outcome>;
  /** Brings, takes or shapes sand. The server runs this, and a page does to preview it. */
  moveSand?(draft: BasinDraft, command: Command): void;
  /** Updates the server's history. By default, the voxels and the sand that were written join the author's stroke. */
  record?(world: World, staged: Staged, command: Command, author: Author, draft: BasinDraft): void;
  /** Makes any change that was not staged. */
  commit?(world: World, command: Command): void;
}

/** What a command is about to put into the world. */
export interface Staged {
  /** The world as it was before the command. */
  readonly before: EditContext;
  readonly writer: VoxelWriter;
  readonly palette: Palette;
  readonly fixtures: FixtureChange[];
}

export interface WireFormat<Command> {
  /** The codes that the command's arrays begin with. No two commands share a code. */
  codes: readonly number[];
  /** Gives the array, or null if this particular command must travel as a map. */
  pack(command: Command): number[] | null;
  /** Rebuilds the command with no checks, as a schema checks it next. */
  unpack(code: number, numbers: number[]): Command;
}

/** How a command that is too large for one frame is cut up, so that a server can do it between others' edits. */
export interface Slicing<Command, Slice> {
  /** Whether `slice` may cut this command. */
  applies(world: World, command: Command): boolean;
  /** Gives the commands that do in turn what this one does. */
  slice(world: World, command: Command, author: Author): Slice[];
  /** The most basins that one of a slice's spots can put under a roof. */
  roofsPerSpot: number;
  /** Whether the water must stand still between the slices. */
  holdsWater: boolean;
}

/** Finding the basins and links of a column takes about as long as writing this many voxels. */
export const COLUMN_COST = 64;
/** Every player is sent the sand of each basin that a command shapes, so that costs more than a column of voxels. */
export const SAND_COST = 2 * COLUMN_COST;

export function unbounded(): null {
  return null;
}
