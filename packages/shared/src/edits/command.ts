import type { Settings } from '../water/settings';
import type { Shape } from './shapes';

export type VoxelEdit =
  { tool: 'add' | 'paint'; shape: Shape; color: string } | { tool: 'remove'; shape: Shape };

export interface WaterEdit {
  tool: 'pour' | 'drain' | 'flood';
  shape: Shape;
}

export type BrushEdit = VoxelEdit | WaterEdit;

/** Everything that a player can do to a world. `command-schema.ts` checks one that comes from outside. */
export type Command =
  | BrushEdit
  | { tool: 'configure'; settings: Partial<Settings> }
  /** Asks the server for steps on top of its speed, which is how a paused world moves. */
  | { tool: 'step'; count: number };

export function isVoxelEdit(command: Command): command is VoxelEdit {
  return command.tool === 'add' || command.tool === 'paint' || command.tool === 'remove';
}
