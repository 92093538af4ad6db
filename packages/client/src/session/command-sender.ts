import type { Command } from '@spillway/shared/edits/command';

/** The way that tools and panels change the world. */
export interface CommandSender {
  /**
   * Shows the command's effect at once, and resolves to whether the server stored it. If it did not, the effect is
   * taken back and the player is told why. Commands with the same stroke number are undone together.
   */
  send(command: Command, stroke?: number): Promise<boolean>;
}
