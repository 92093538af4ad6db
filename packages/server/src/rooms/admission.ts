import { LIMITS } from '@spillway/shared/limits';
import { formatCount } from '@spillway/shared/refusal';
import type { Guest } from '@spillway/shared/sync/protocol/protocol';

export interface Capacity {
  maxPlayers: number;
  /** Whether the process has as many players as it takes. */
  serverIsFull: boolean;
}

export function isSamePage(a: Guest, b: Guest): boolean {
  return a.player === b.player && a.sender === b.sender;
}

/**
 * Why a guest cannot join now, or null. Only connected players count, as anybody can reserve many seats under many
 * names.
 */
export function whyNoSeat(guest: Guest, present: Guest[], capacity: Capacity): string | null {
  if (present.some((other) => isSamePage(other, guest))) return null;
  if (present.filter(({ player }) => player === guest.player).length >= LIMITS.connectionsPerPlayer)
    return `You have this world open ${LIMITS.connectionsPerPlayer} times, which is the limit. Close one of its tabs.`;
  // One owner may always join, to be able to remove others.
  if (guest.role === 'owner' && !present.some(({ role }) => role === 'owner')) return null;
  if (present.length >= capacity.maxPlayers)
    return `This world is full: it takes ${formatCount(capacity.maxPlayers)} players. Wait for one to leave.`;
  return capacity.serverIsFull ? 'This server is full. Wait for a player to leave.' : null;
}

/**
 * Takes the unused reservations, oldest first, and returns the ids to cancel now that the last has been made. A guest
 * only ever displaces reservations of the same share link.
 */
export function reservationsToCancel<Id>(reserved: [Id, Guest][]): Id[] {
  const [, latest] = reserved[reserved.length - 1];
  const ofLink = reserved.filter(([, { role }]) => role === latest.role);
  const ofPlayer = ofLink.filter(([, { player }]) => player === latest.player);
  const own = ofPlayer.slice(0, -LIMITS.connectionsPerPlayer);
  return (own.length > 0 ? own : ofLink.slice(0, -LIMITS.reservations)).map(([id]) => id);
}
