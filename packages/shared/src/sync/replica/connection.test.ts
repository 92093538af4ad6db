import { expect, test } from 'vitest';
import { explainMissingSocket, parseLink } from './connection';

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
