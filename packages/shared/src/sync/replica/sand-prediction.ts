import { type Command, specOfCommand } from '../../edits/command';
import { BasinDraft } from '../../edits/displacement/basin-draft';
import type { World } from '../../world/world';

/**
 * The sand as its player should see it: the world's, with their unanswered commands applied to it. The draft is never
 * written to the world, so a page may make it from sand that trails the truth.
 */
export function predictSand({ basins, water }: World, waiting: readonly Command[]): BasinDraft {
  const draft = new BasinDraft(basins, water.sand);
  for (const command of waiting) specOfCommand(command).apply.moveSand?.(draft, command);
  return draft;
}
