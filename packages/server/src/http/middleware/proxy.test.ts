import { expect, test } from 'vitest';
import { clientAddress, isLocalRequest, isOwnOrigin, withoutPrefix } from './proxy';

const request = (headers: Record<string, string | undefined>, remoteAddress = '::ffff:127.0.0.1') => ({
  headers,
  socket: { remoteAddress },
});

test.each([
  ['/sandbox', '/'],
  ['/sandbox?quality=low', '/?quality=low'],
  ['/sandbox/api/join', '/api/join'],
  ['/api/join', '/api/join'],
  ['//api/join', '/api/join'],
  ['/sandboxes', '/sandboxes'],
])('under /sandbox, %s means %s', (target, expected) => {
  expect(withoutPrefix(target, '/sandbox')).toBe(expected);
});

test.each([
  [0, '10.0.0.1', '127.0.0.1'],
  [1, undefined, '127.0.0.1'],
  [1, '10.0.0.1, 10.0.0.2', '10.0.0.2'],
  [2, '10.0.0.1, 10.0.0.2, 10.0.0.3', '10.0.0.2'],
  [2, '10.0.0.1', '10.0.0.1'],
  [1, '10.0.0.1:5000', '10.0.0.1'],
  [1, '[fd00::1]:5000', 'fd00::1'],
  [1, 'unknown', '127.0.0.1'],
])('behind %i proxies, a request forwarded for %s is from %s', (proxies, forwarded, expected) => {
  expect(clientAddress(request({ 'x-forwarded-for': forwarded }), proxies)).toBe(expected);
});

test.each([
  [{ host: 'a.test' }, {}, true],
  [{ host: 'a.test:2567', origin: 'http://a.test:2567' }, {}, true],
  [{ host: 'a.test:443', origin: 'https://a.test' }, {}, true],
  [{ host: 'a.test', origin: 'http://a.test:8080' }, {}, true],
  [{ host: 'inner:2567', origin: 'https://a.test', 'x-forwarded-host': 'a.test' }, {}, true],
  [{ host: 'inner:2567', origin: 'https://a.test' }, { publicUrl: 'https://a.test/sandbox' }, true],
  [{ host: 'a.test:2568', origin: 'http://a.test:2567' }, { redis: 'redis://cache' }, true],
  [{ host: 'a.test:2568', origin: 'http://a.test:2567' }, {}, false],
  [{ host: 'a.test', origin: 'https://b.test' }, { publicUrl: 'https://a.test', redis: 'redis://c' }, false],
  [{ host: 'a.test', origin: 'null' }, {}, false],
])('whether a socket with %j, under %j, is of this site is %s', (headers, options, expected) => {
  expect(isOwnOrigin(request(headers), options)).toBe(expected);
});

test.each([
  [{ host: 'localhost:2567' }, '::1', true],
  [{ host: 'localhost:2567' }, '10.0.0.1', false],
  [{ host: 'example.org' }, '127.0.0.1', false],
  [{ host: '127.0.0.1:2567', 'x-forwarded-for': '10.0.0.1' }, '127.0.0.1', false],
])('whether a request with %j from %s is local is %s', (headers, address, expected) => {
  expect(isLocalRequest(request(headers, address))).toBe(expected);
});
