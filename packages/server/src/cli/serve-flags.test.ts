import { expect, test } from 'vitest';
import { type GivenFlags, readFlags } from './serve-flags';

const CLUSTER = {
  redis: 'redis://cache',
  database: 'postgres://db/worlds',
  publicAddress: 'example.org/one',
};

test('a flag wins over its variable, and an empty variable is unset', () => {
  const env = { SPILLWAY_PORT: '80', SPILLWAY_MAX_PLAYERS: '30', SPILLWAY_HOST_KEY: '', SPILLWAY_DATA: '7' };
  expect(readFlags({ port: '81' }, env).options).toMatchObject({
    port: 81,
    maxPlayers: 30,
    hostKey: undefined,
    data: '7',
    host: '127.0.0.1',
  });
});

test.each<[GivenFlags, NodeJS.ProcessEnv, object]>([
  [{ lan: true }, {}, { lan: true, host: '0.0.0.0' }],
  [{}, { SPILLWAY_LAN: 'false', SPILLWAY_HTTPS: '1' }, { lan: false, host: '127.0.0.1', https: true }],
  [{ trustProxy: true }, {}, { trustProxy: 1 }],
  [{ trustProxy: '2' }, {}, { trustProxy: 2 }],
  [{}, { SPILLWAY_TRUST_PROXY: 'false' }, { trustProxy: 0 }],
  [{ publicUrl: 'HTTPS://Example.org:443/sandbox/' }, {}, { publicUrl: 'https://example.org/sandbox' }],
  [CLUSTER, {}, CLUSTER],
])('%j with %j gives %j', (flags, env, options) => {
  expect(readFlags(flags, env).options).toMatchObject(options);
});

test.each<[GivenFlags, NodeJS.ProcessEnv, RegExp]>([
  [{ port: '8o' }, {}, /--port must be a whole number from 0 to 65535/],
  [{}, { SPILLWAY_MAX_PLAYERS: '0' }, /SPILLWAY_MAX_PLAYERS must be a whole number from 1/],
  [{}, { SPILLWAY_HTTPS: 'maybe' }, /SPILLWAY_HTTPS must be true or false/],
  [{}, { SPILLWAY_PRINT_LINKS: 'maybe' }, /SPILLWAY_PRINT_LINKS must be true or false/],
  [{ hostKey: '' }, {}, /--host-key must not be empty/],
  [{ logLevel: 'loud' }, {}, /--log-level must be one of debug, info/],
  [{ publicUrl: 'example.org' }, {}, /--public-url must be a URL/],
  [{ publicUrl: 'https://example.org/?a' }, {}, /no user, query or fragment/],
  [{ publicUrl: 'https://example.org/api' }, {}, /starts like a route/],
  [{ ...CLUSTER, database: undefined }, {}, /--redis needs --database/],
  [{ ...CLUSTER, publicAddress: undefined }, {}, /--redis needs --public-address/],
  [{ ...CLUSTER, publicAddress: 'https://example.org' }, {}, /no scheme/],
  [{ publicAddress: 'example.org' }, {}, /needs --redis.*use --public-url/],
  [{ https: true, cert: 'a.pem' }, {}, /--cert needs --key/],
  [{ cert: 'a.pem', key: 'b.pem' }, {}, /--cert needs --https/],
  [{ lan: true, host: 'localhost' }, {}, /--lan lets other machines in/],
  [{ database: 'mysql://ada:sesame@db' }, {}, /^(?!.*sesame).*--database must be a URL/],
  [{ ...CLUSTER, redis: 'ada:sesame@cache' }, {}, /^(?!.*sesame).*--redis must be a URL/],
])('%j with %j is refused', (flags, env, reason) => {
  expect(() => readFlags(flags, env)).toThrow(reason);
});
