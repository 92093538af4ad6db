import type { Exchange } from '../water/sources';

/** Counts a world's water or its sand, in 1/65536 voxel. Its volume is always start + added − taken. */
export interface Ledger extends Exchange {
  start: number;
  /** The counts when the latest storm began. Only a real place keeps them. */
  beforeStorm?: Readonly<Required<Exchange>>;
}

/** The water that was there, that came in, that soaked in, and that left in any other way. The rest is still there. */
export type Balance = [before: number, added: number, soaked: number, left: number];

export function beginBalance(ledger: Ledger): void {
  ledger.beforeStorm = { added: ledger.added, taken: ledger.taken, soaked: ledger.soaked ?? 0 };
}

/** The balance since the latest storm began, or with none, since the world did. */
export function balanceOf({ start, added, taken, soaked = 0, beforeStorm }: Ledger): Balance {
  const from = beforeStorm ?? { added: 0, taken: 0, soaked: 0 };
  const soakedSince = soaked - from.soaked;
  return [start + from.added - from.taken, added - from.added, soakedSince, taken - from.taken - soakedSince];
}

/** The count at which `rebaseLedger` sets a ledger back: 2⁵². Doubles count exactly up to twice this. */
export const LEDGER_TURN = 0x10_0000_0000_0000;

/** Counts an amount that came into the world or, if negative, left it. */
export function addToLedger(ledger: Ledger, gained: number): void {
  if (gained > 0) ledger.added += gained;
  else ledger.taken -= gained;
}

/** Lowers `added` and `taken` alike before they could round, as they would after a river has run for years. */
export function rebaseLedger(ledger: Ledger): void {
  if (ledger.taken < LEDGER_TURN) return;
  ledger.added -= LEDGER_TURN / 2;
  ledger.taken -= LEDGER_TURN / 2;
  if (ledger.soaked) ledger.soaked = Math.max(0, ledger.soaked - LEDGER_TURN / 2);
  if (ledger.beforeStorm) beginBalance(ledger);
}
