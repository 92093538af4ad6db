import { expect, test } from 'vitest';
import { parseLink } from './connection';

test.each([
  ['http://localhost:2567/#abc', 'http://localhost:2567'],
  [' http://[::1]:80#abc\n', 'http://[::1]:80'],
  ['https://example.org/game/index.html?quality=low#abc', 'https://example.org/game'],
])('the link %j gives its server and its secret', (link, base) => {
  expect(parseLink(link)).toEqual({ base, secret: 'abc' });
});

test.each(['', 'abc', 'http://localhost:2567/', 'http://localhost:2567/#', 'ws://localhost/#abc'])(
  '%j is refused as no link',
  (link) => expect(() => parseLink(link)).toThrow(/not the link to a world/),
);
