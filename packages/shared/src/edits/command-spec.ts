/** What each command has to say about itself. `command.ts` lists the commands, and `apply.ts` runs their steps. */
import type { FieldSchemas, SchemasFor } from '../field-schemas';
import type { FixtureChange } from '../fixtures/fixture';
import type { changesSchema, fixtureSchema, idSchema } from '../fixtures/fixture-schema';
import type { Right } from '../sync/protocol/access';
import type { Axis, Vec3 } from '../vector';
import type { Palette } from '../voxels/palette';
import type { VoxelWriter } from '../voxels/voxel-writer';
import type { settingsSchema } from '../water/settings-schema';
import type { Outcome, Simulation, World } from '../world/world';
import type { Author } from './history/history';
import type { Changes, EditContext } from './history/targets';
import type { Shape } from './shapes/shapes';

export interface CommandSchemas extends FieldSchemas {
  id: typeof idSchema;
  fixture: typeof fixtureSchema;
  fixtureChanges: typeof changesSchema;
  settings: typeof settingsSchema;
}

export interface CommandSpec<Command, Slice = Command> {
  /** The schemas of the fields that a player may send. */
  schema(schemas: CommandSchemas): SchemasFor<Omit<Command, 'tool' | 'slice'>>;
  /** The right that a player needs to send it. */
  right: Right;
  /** The shape that it acts in, if it has one. It is refused unless that touches the world. */
  bounds(command: Command): Shape | null;
  /** Its work, in voxels as `LIMITS.voxelsPerSecond` counts them. It must be known before the command is tried. */
  cost(world: World, command: Command): number;
  apply: Steps<Command>;
  /** A command that is sent often travels as a short array. Any other travels as a map of its fields. */
  wire: WireFormat<Command> | 'map';
  /** Its image in the plane through the world's middle. Null if it is its own. */
  mirror?(command: Command, axis: Axis, size: Vec3): Command | null;
  slicing?: Slicing<Command, Slice>;
}

/** The steps of applying a command, in their order. Up to `planWater` they may throw a Refusal, and change nothing. */
export interface Steps<Command> {
  /** Server only. */
  check?(world: World, command: Command): void;
  /** Server only. Works out what the command writes, if that takes the history. Replicas are sent the result. */
  resolve?(world: World, context: EditContext, command: Command, author: Author): Changes;
  /** Writes voxels, from nothing but the voxels and the palette. A page can predict and preview such a command. */
  sculpt?(writer: VoxelWriter, palette: Palette, command: Command): void;
  /** The palette entries that `sculpt` asks for, in that order. */
  entries?(command: Command): number[];
  /** Prepares any other change to the palette, the fixtures or the voxels. */
  stage?(staged: Staged, world: World, command: Command): void;
  /** Server only. Without it, the water is moved aside by the voxels that changed. */
  planWater?(world: Simulation, command: Command): Outcome;
  /** Server only. Without it, the voxels that were written join the author's stroke. */
  record?(world: World, staged: Staged, command: Command, author: Author): void;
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
  /** The codes that its arrays begin with. No two commands share one. */
  codes: readonly number[];
  /** Null if this one must travel as a map. */
  pack(command: Command): number[] | null;
  /** It makes no check, as a schema comes next. */
  unpack(code: number, numbers: number[]): Command;
}

/** How a command that is too large for one frame is cut up, so that a server can do it between others' edits. */
export interface Slicing<Command, Slice> {
  /** Whether `slice` may cut it. */
  applies(world: World, command: Command): boolean;
  /** Commands that do in turn what this one does. */
  slice(world: World, command: Command, author: Author): Slice[];
  /** The most basins that one of a slice's spots can put under a roof. */
  roofsPerSpot: number;
  /** Whether the water must stand still between its slices. */
  holdsWater: boolean;
}

/** Finding the basins and links of a column takes about as long as writing this many voxels. */
export const COLUMN_COST = 64;

export function unbounded(): null {
  return null;
}
