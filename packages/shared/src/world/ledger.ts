import type { Exchange } from '../water/sources';

/** In 1/65536 voxel. The volume of the world's water is always start + added − taken. */
export interface Ledger extends Exchange {
  start: number;
}

/** Doubles count exactly up to twice this. */
export const LEDGER_TURN = 0x10_0000_0000_0000;

/** Enters water that came into the world or, if negative, left it. */
export function addToLedger(ledger: Ledger, gained: number): void {
  if (gained > 0) ledger.added += gained;
  else ledger.taken -= gained;
}

/** A river that runs for years is set back, in and out alike, before its count could round. */
export function rebaseLedger(ledger: Ledger): void {
  if (ledger.taken < LEDGER_TURN) return;
  ledger.added -= LEDGER_TURN / 2;
  ledger.taken -= LEDGER_TURN / 2;
}
