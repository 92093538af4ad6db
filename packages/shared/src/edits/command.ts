import type { Fixture, FixtureChanges } from '../fixtures/fixture';
import type { Vec3 } from '../vector';
import type { Settings } from '../water/settings';
import type { Shape } from './shapes';

export type VoxelEdit =
  { tool: 'add' | 'paint'; shape: Shape; color: string } | { tool: 'remove'; shape: Shape };

export interface WaterEdit {
  tool: 'pour' | 'drain' | 'flood';
  shape: Shape;
}

export type BrushEdit = VoxelEdit | WaterEdit;

/** A shower on the open ground round a cell, whose height does not matter. `depth` is in voxels. */
export interface RainEdit {
  tool: 'rain';
  at: Vec3;
  radius: number;
  depth: number;
}

export type FixtureCommand =
  | { tool: 'place'; id: string; fixture: Fixture }
  | { tool: 'adjust'; id: string; changes: FixtureChanges }
  | { tool: 'dismantle'; id: string };

/** Everything that a player can do to a world. `command-schema.ts` checks one that comes from outside. */
export type Command =
  | BrushEdit
  | RainEdit
  | FixtureCommand
  | { tool: 'configure'; settings: Partial<Settings> }
  /** Takes all the water out. */
  | { tool: 'dry' }
  /** Rain on top of the weather, for some ticks from now. With 0 ticks it ends the storm under way. */
  | { tool: 'storm'; rain: number; ticks: number }
  /** Asks the server for steps on top of its speed, which is how a paused world moves. */
  | { tool: 'step'; count: number };

export function isVoxelEdit(command: Command): command is VoxelEdit {
  return command.tool === 'add' || command.tool === 'paint' || command.tool === 'remove';
}
