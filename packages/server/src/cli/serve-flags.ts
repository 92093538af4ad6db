import { Refusal } from '@spillway/shared/refusal';
import { Option } from 'commander';
import { LOG_LEVELS } from '../log';
import { DEFAULTS, type OptionName, type Options, parseOptions } from '../server-options';

type Name = OptionName | 'printLinks';

/** Each flag's argument and help. `<n>` and `[n]` are numbers, and one with no argument is a switch. */
const FLAGS: Record<Name, [argument: string, help: string]> = {
  port: ['<n>', `the port to listen on; 0 takes any free one (default: ${DEFAULTS.port})`],
  host: ['<address>', `the address to listen on (default: ${DEFAULTS.host})`],
  data: ['<dir>', `the folder that worlds are kept in (default: ${DEFAULTS.data})`],
  lan: ['', 'let your network in, and print the address and its QR code'],
  https: ['', 'serve https, with --cert and --key or a certificate of its own'],
  cert: ['<file>', 'a certificate, with its chain, in PEM'],
  key: ['<file>', "the certificate's private key, in PEM"],
  publicUrl: ['<url>', 'the address that players open, with any sub-path'],
  trustProxy: ['[n]', 'trust X-Forwarded-For from one reverse proxy, or from n in a row'],
  hostKey: ['<key>', 'require this key to make a world from the page'],
  database: ['<url>', 'keep the worlds in PostgreSQL'],
  redis: ['<url>', 'be one process of a cluster; needs --database and --public-address'],
  publicAddress: ['<host:port>', 'where players reach this one process of a cluster'],
  maxWorlds: ['<n>', 'the page can make no more worlds once there are this many'],
  maxOpenWorlds: ['<n>', 'how many worlds may be open at once'],
  maxPlayers: ['<n>', 'how many players one world takes'],
  maxMemory: ['<n>', 'megabytes that the open worlds may take together'],
  threads: [
    '<n>',
    'how many threads run the worlds; 0 runs them on the main one (default: one for each core)',
  ],
  metricsToken: ['<token>', 'a bearer token for /metrics; without one, only this machine may read them'],
  tiles: [
    '<url>',
    "where the page fetches Terrarium tiles, with {z}, {x} and {y}; or off (default: AWS's Terrain Tiles)",
  ],
  tilesCredit: ['<text>', "whose data those tiles are (default: their host's name)"],
  tilesMaxZoom: ['<n>', 'the greatest zoom of those tiles (default: 15)'],
  logLevel: ['<level>', `${LOG_LEVELS.join(', ')} (default: warn on a terminal, else info)`],
  printLinks: ['', "print owners' links even where the output may be a log"],
};
const NAMES = Object.keys(FLAGS) as Name[];
const SWITCH_VALUES = new Map([
  ...['1', 'true', 'yes', 'on'].map((word) => [word, true] as const),
  ...['0', 'false', 'no', 'off'].map((word) => [word, false] as const),
]);

const flagOf = (name: Name): string => `--${name.replace(/[A-Z]/g, '-$&').toLowerCase()}`;
const variableOf = (name: Name): string => `SPILLWAY_${name.replace(/[A-Z]/g, '_$&').toUpperCase()}`;

export type GivenFlags = Partial<Record<Name, string | boolean>>;

export const serveFlags = [
  ...NAMES.map((name) => new Option(`${flagOf(name)} ${FLAGS[name][0]}`.trim(), FLAGS[name][1])),
  new Option('--no-print-links', "never print owners' links"),
];

/**
 * Merges flags and variables. Commander can too, but it reads `false` as true, and quotes a bad value, which may be a
 * secret.
 */
export function readFlags(
  flags: GivenFlags,
  env: NodeJS.ProcessEnv,
): { options: Options; printLinks?: boolean } {
  // An empty variable counts as unset, because a compose file passes unset variables on as empty ones.
  const isFromVariable = (name: Name): boolean => flags[name] === undefined && Boolean(env[variableOf(name)]);
  const nameOf = (name: Name): string => (isFromVariable(name) ? variableOf(name) : flagOf(name));
  const { printLinks, ...given } = Object.fromEntries(
    NAMES.map((name) => [
      name,
      convert(isFromVariable(name) ? env[variableOf(name)] : flags[name], FLAGS[name][0]),
    ]),
  );
  if (printLinks !== undefined && typeof printLinks !== 'boolean') {
    throw new Refusal(`Bad server options. ${nameOf('printLinks')} must be true or false.`);
  }
  return { options: parseOptions(given, nameOf), printLinks };
}

/** Converts a flag's text to a boolean or a number. Text that cannot be converted is left for the schema to refuse. */
function convert(value: string | boolean | undefined, argument: string): unknown {
  if (value === undefined) return undefined;
  const asSwitch = SWITCH_VALUES.get(String(value).toLowerCase());
  if (argument === '') return asSwitch ?? value;
  if (/^.n.$/.test(argument) && /^\d+$/.test(String(value))) return Number(value);
  return argument === '[n]' && asSwitch !== undefined ? Number(asSwitch) : value;
}
