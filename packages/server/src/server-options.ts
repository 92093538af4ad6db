import { availableParallelism } from 'node:os';
import { LIMITS } from '@spillway/shared/limits';
import { creditSchema } from '@spillway/shared/parse';
import { Refusal } from '@spillway/shared/refusal';
import { hostOf, TERRAIN_TILES, type TileSource } from '@spillway/shared/terrain/fetch/tile-source';
import * as z from 'zod';
import { LOG_LEVELS } from './log';
import { isLoopback } from './network';

export const DEFAULTS = { port: 2567, host: '127.0.0.1', data: 'spillway-data' };
export const MEGABYTE = 1024 * 1024;

/** No error message of these schemas quotes a value, as several options are secrets. */
const text = z.string('must be text').regex(/\S/, 'must not be empty');
const yesOrNo = z.boolean('must be true or false');

function wholeNumber(min: number, max: number): z.ZodInt {
  const error = `must be a whole number from ${min} to ${max}`;
  return z.int(error).min(min, error).max(max, error);
}

function url(protocol: RegExp, example: string): z.ZodURL {
  return z.url({ protocol, error: `must be a URL such as ${example}` });
}

const publicUrl = url(/^https?$/, 'https://example.org/sandbox')
  .transform((given) => new URL(given))
  .refine(
    ({ href, origin, pathname }) => href === origin + pathname && /^(\/[\w.~-]+)*\/?$/.test(pathname),
    'must have no user, query or fragment, and only letters, digits and . _ ~ - in its path',
  )
  .refine(
    ({ pathname }) => !/^\/(api|assets|health|metrics)(\/|$)/.test(pathname),
    'must not have a path that starts like a route: /api, /assets, /health or /metrics',
  )
  .transform(({ href }) => href.replace(/\/$/, ''));

/** The host goes into the Content-Security-Policy, so it has only the characters that are safe there. */
const tiles = text.refine(
  (given) =>
    given === 'off' ||
    (/^https?:\/\/[a-z\d.-]+(:\d{1,5})?\/\S+$/i.test(given) &&
      ['{z}', '{x}', '{y}'].every((part) => given.includes(part))),
  'must be off, or a URL such as https://example.org/terrarium/{z}/{x}/{y}.png',
);

const schema = z.strictObject({
  port: wholeNumber(0, 65535).default(DEFAULTS.port),
  host: text.optional(),
  data: text.default(DEFAULTS.data),
  database: text
    .regex(/^postgres(ql)?:\/\//, 'must be a URL such as postgres://user@host/spillway')
    .optional(),
  redis: url(/^rediss?$/, 'redis://host:6379').optional(),
  publicAddress: text
    .regex(
      /^([\w.-]+|\[[\da-f:]+\])(:\d{1,5})?(\/[\w.~-]+)*$/i,
      'must be a host, with any port and path but no scheme, such as example.org/one',
    )
    .optional(),
  publicUrl: publicUrl.optional(),
  lan: yesOrNo.default(false),
  https: yesOrNo.default(false),
  cert: text.optional(),
  key: text.optional(),
  hostKey: text.max(200, 'must be at most 200 characters').optional(),
  metricsToken: text.regex(/^[!-~]+$/, 'must be ASCII with no spaces').optional(),
  trustProxy: wholeNumber(0, 8).default(0),
  maxWorlds: wholeNumber(0, 1_000_000).default(LIMITS.worlds),
  maxOpenWorlds: wholeNumber(1, 10_000).default(LIMITS.openWorlds),
  maxPlayers: wholeNumber(1, LIMITS.players).default(LIMITS.players),
  maxMemory: wholeNumber(1, 1_000_000).default(LIMITS.memoryBytes / MEGABYTE),
  threads: wholeNumber(0, 1024).default(availableParallelism),
  tiles: tiles.default(TERRAIN_TILES.url),
  tilesCredit: creditSchema.optional(),
  tilesMaxZoom: wholeNumber(0, 20).default(TERRAIN_TILES.maxZoom),
  logLevel: z.enum(LOG_LEVELS, `must be one of ${LOG_LEVELS.join(', ')}`).optional(),
});

export type Options = z.output<typeof schema> & { host: string };
export type OptionName = keyof Options;

export function tileSourceOf({ tiles: url, tilesCredit, tilesMaxZoom }: Options): TileSource | null {
  if (url === 'off') return null;
  const credit = tilesCredit ?? (url === TERRAIN_TILES.url ? TERRAIN_TILES.credit : hostOf({ url }));
  return { url, credit, maxZoom: tilesMaxZoom };
}

/** Checks the server's options. `nameOf` gives an option's name as the caller knows it: a flag, a variable or a field. */
export function parseOptions(input: unknown, nameOf: (name: OptionName) => string = String): Options {
  const result = schema.safeParse(input);
  if (!result.success) {
    const { path, message } = result.error.issues[0];
    const field = path.length > 0 ? `${nameOf(path[0] as OptionName)} ` : '';
    throw new Refusal(`Bad server options. ${field}${message}.`);
  }
  const options = { ...result.data, host: result.data.host ?? (result.data.lan ? '0.0.0.0' : DEFAULTS.host) };

  const needs = (name: OptionName, other: OptionName, reason: string): void => {
    if (options[name] && !options[other])
      throw new Refusal(`${nameOf(name)} needs ${nameOf(other)}: ${reason}.`);
  };
  needs('redis', 'database', 'the processes of a cluster keep their worlds in one PostgreSQL database');
  needs('redis', 'publicAddress', 'players must be able to reach the one process that runs their world');
  needs('publicAddress', 'redis', `it names one process of a cluster. For links, use ${nameOf('publicUrl')}`);
  needs('cert', 'key', 'a certificate is of no use without its private key');
  needs('key', 'cert', 'a private key is of no use without its certificate');
  needs('cert', 'https', 'plain http uses no certificate');
  if (options.lan && isLoopback(options.host)) {
    throw new Refusal(`${nameOf('lan')} lets other machines in, and this ${nameOf('host')} keeps them out.`);
  }
  return options;
}
