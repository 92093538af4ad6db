import type { Account } from './fair-scheduler';

/** A thread whose worlds use less of its time than this was not held up by them. */
const BUSY_SHARE = 0.5;

/** Says why a world fell behind. Only a world that is itself costly is said not to keep up. */
export function explainSlowness(account: Account, percent: number): string {
  const accounts = account.scheduler.costliestFirst;
  const [costliest = account] = accounts;
  const speed = `The water runs at ${percent}% of its speed`;
  if (accounts.reduce((sum, { share }) => sum + share, 0) < BUSY_SHARE)
    return `${speed}, as the disk is slow or other programs have the CPU`;
  const shareForFullSpeed = (100 * account.share) / Math.max(1, percent);
  if (shareForFullSpeed < costliest.share / 2)
    return `${speed}, as world ${costliest.world} held up its thread`;
  return `${speed}, as this world cannot keep up with ${Math.round(100 * account.share)}% of a thread`;
}
