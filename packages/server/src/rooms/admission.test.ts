import { LIMITS } from '@spillway/shared/limits';
import type { Role } from '@spillway/shared/sync/protocol/access';
import type { Guest } from '@spillway/shared/sync/protocol/protocol';
import { expect, test } from 'vitest';
import { reservationsToCancel, whyNoSeat } from './admission';

function guest(player: string, role: Role = 'edit', sender = player): Guest {
  return { player, sender, role, name: player, secret: role };
}

const ROOMY = { maxPlayers: 100, serverIsFull: false };

test.each([
  [{ ...ROOMY, maxPlayers: 2 }, /world is full: it takes 2 players/],
  [{ ...ROOMY, serverIsFull: true }, /server is full/],
])('with %o only a page that comes back and the first owner get in', (capacity, reason) => {
  const present = [guest('a'), guest('b')];
  expect(whyNoSeat(guest('c'), present, ROOMY)).toBeNull();
  expect(whyNoSeat(guest('c'), present, capacity)).toMatch(reason);
  expect(whyNoSeat(guest('c', 'edit', 'a'), present, capacity)).toMatch(reason);
  expect(whyNoSeat(guest('a'), present, capacity)).toBeNull();
  expect(whyNoSeat(guest('c', 'owner'), present, capacity)).toBeNull();
  expect(whyNoSeat(guest('d', 'owner'), [...present, guest('c', 'owner')], capacity)).toMatch(reason);
});

test('a player has a few connections and no more', () => {
  const tabs = Array.from({ length: LIMITS.connectionsPerPlayer }, (_, tab) =>
    guest('a', 'edit', `tab ${tab}`),
  );
  expect(whyNoSeat(guest('a'), tabs.slice(1), ROOMY)).toBeNull();
  expect(whyNoSeat(guest('a'), tabs, ROOMY)).toMatch(/Close one of its tabs/);
  expect(whyNoSeat(guest('b'), tabs, ROOMY)).toBeNull();
});

test("surplus reservations push out a player's own first, and never those of another link", () => {
  const surplus = (guests: Guest[]) => reservationsToCancel([...guests.entries()]);
  const early = [guest('teacher', 'owner'), guest('pupil'), guest('watcher', 'view')];
  const again = new Array<Guest>(LIMITS.connectionsPerPlayer).fill(guest('pest', 'view'));
  expect(surplus([...early, ...again])).toEqual([]);
  expect(surplus([...early, ...again, again[0]])).toEqual([3]);
  const disguises = Array.from({ length: LIMITS.reservations }, (_, index) => guest(`pest ${index}`, 'view'));
  expect(surplus([...early, ...disguises.slice(1)])).toEqual([]);
  expect(surplus([...early, ...disguises])).toEqual([2]);
});
