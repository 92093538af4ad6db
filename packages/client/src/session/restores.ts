/** What a player is told, and asked, when the world is restored. */
import type { Restore } from '@spillway/shared/sync/log/journal';
import { ask } from '../state/questions';
import { count } from '../text/wording';

export const DAMAGE_NOTICE =
  'The flood is breaking things. To bring them back, restore the checkpoint from before it, in the Owner panel.';

export function describeRestore({ by, what }: Restore): string {
  if (by === 'host') return 'The host of this server restored an earlier state of the world.';
  return what === 'all'
    ? 'The owner restored a checkpoint.'
    : 'The owner restored the water of a checkpoint. What has been built stays.';
}

/**
 * Asks whether to resend unsent edits. Closing the dialog keeps them, because that can be undone and discarding cannot.
 */
export async function askToResend(edits: number): Promise<boolean> {
  const answer = await ask({
    title: 'The world was restored to an earlier state',
    text: `The server had not yet received ${count(edits, 'edit')} of yours. If you keep your work, it is added to the restored world, and you can still undo it.`,
    cancel: 'Keep my work',
    action: 'Discard it',
    isDestructive: true,
  });
  return answer === null;
}
