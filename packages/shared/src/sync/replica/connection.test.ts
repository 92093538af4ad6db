import { Client } from 'colyseus.js';
import { expect, test, vi } from 'vitest';
import { Connection, explainMissingSocket, parseLink } from './connection';

test.each([
  ['http://localhost:2567/#abc', 'http://localhost:2567'],
  ['http://localhost:2567/#abc&view=1,2,3,90,-30,20', 'http://localhost:2567'],
  [' http://[::1]:80#abc\n', 'http://[::1]:80'],
  ['https://example.org/game/index.html?quality=low#abc', 'https://example.org/game'],
])('the link %j gives its server and its secret', (link, base) => {
  expect(parseLink(link)).toEqual({ base, secret: 'abc' });
});

test.each(['', 'abc', 'http://localhost:2567/', 'http://localhost:2567/#', 'ws://localhost/#abc'])(
  '%j is refused, as it is not a link',
  (link) => expect(() => parseLink(link)).toThrow(/not the link to a world/),
);

test('a WebSocket that fails is blamed on the certificate too, but only where there is one', () => {
  expect(explainMissingSocket('https://192.168.1.5:2567')).toMatch(/certificate.*Safari.*proxy/);
  expect(explainMissingSocket('http://192.168.1.5:2567')).toMatch(/does not\. A proxy may be in the way/);
});

test('nothing is sent on a socket that has begun to close', async ({ onTestFinished }) => {
  const room = { connection: { isOpen: true }, sendBytes: vi.fn(), onMessage: vi.fn(), onLeave: vi.fn() };
  const joining = vi.spyOn(Client.prototype, 'consumeSeatReservation').mockResolvedValue(room);
  onTestFinished(() => joining.mockRestore());
  const replica = { attach: vi.fn() };
  const platform = { fetch: async () => ({ status: 200, json: async () => ({}) }), later: () => vi.fn() };
  await new Connection('http://localhost/#abc', {}, replica, platform).open();
  const [{ send }] = replica.attach.mock.lastCall;

  send(Uint8Array.of(1));
  room.connection.isOpen = false;
  send(Uint8Array.of(2));
  expect(room.sendBytes.mock.calls.map(([, bytes]) => [...bytes])).toEqual([[1]]);
});
