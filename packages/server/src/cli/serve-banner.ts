/** What `serve` prints on standard output, once. */
import { fstatSync } from 'node:fs';
import { resolve } from 'node:path';
import type { NewWorld } from '@spillway/shared/routes';
import { formatLink } from '@spillway/shared/sync/replica/connection';
import { renderUnicodeCompact } from 'uqr';
import { printable } from '../log';
import { isLoopback } from '../network';
import type { RunningServer } from '../server';
import type { Options } from '../server-options';

const WORLDS_SHOWN = 10;

type Addresses = Pick<RunningServer, 'origin' | 'networkOrigins' | 'fingerprint'>;

/**
 * A service's output is its log, which must hold no link. A pipe may lead to a script or to a log, so links are
 * printed to a pipe only if nobody but this machine could use them.
 */
export function mayPrintLinks(
  { host, publicUrl, trustProxy }: Options,
  output: { fd: number; isTTY: boolean } = process.stdout,
): boolean {
  if (output.isTTY) return true;
  const { dev, ino } = fstatSync(output.fd);
  const toJournal = process.env.JOURNAL_STREAM === `${dev}:${ino}`;
  return !toJournal && isLoopback(host) && !publicUrl && trustProxy === 0;
}

/** The text of the banner. Without `worlds` it holds no secret. */
export function banner(server: Addresses, options: Options, worlds?: NewWorld[]): string {
  const base = options.publicUrl ?? server.origin;
  const location = options.database ? 'PostgreSQL' : printable(resolve(options.data));
  return [
    ...(worlds
      ? [
          "Spillway is running. Open an owner's link, and invite others from the page:",
          ...listOf(worlds, base),
        ]
      : [
          'Spillway is running. Links are secrets, so they are not printed here: "spillway links" gives them.',
        ]),
    `Home page: ${base}/`,
    ...describeAddresses(server, options),
    ...(options.https && !options.cert
      ? [
          'The certificate is self-signed, so each browser warns once that the connection is not private.\n' +
            `Choose Advanced, then Proceed. Its SHA-256 fingerprint is\n${server.fingerprint}`,
        ]
      : []),
    `Worlds are kept in ${location}. Ctrl+C saves and stops.`,
  ].join('\n\n');
}

function listOf(worlds: NewWorld[], base: string): string[] {
  const shown = worlds
    .slice(0, WORLDS_SHOWN)
    .map(({ name, links }) => `  ${printable(name)}\n    ${formatLink(base, links.owner)}`);
  const more = worlds.length - shown.length;
  return more > 0 ? [...shown, `  And ${more} more: "spillway list" names them.`] : shown;
}

function describeAddresses(server: Addresses, { lan, host, https, publicUrl }: Options): string[] {
  if (isLoopback(host)) {
    return publicUrl
      ? [`It listens at ${server.origin}.`]
      : [
          'Only this machine can reach it. To let others in, add --lan or --host 0.0.0.0 (npm start "--" --lan).',
        ];
  }
  const addresses = [...(lan && publicUrl ? [publicUrl] : []), ...server.networkOrigins()].map(
    (each) => `${each}/`,
  );
  if (addresses.length === 0) return ['This machine is on no network, so nobody else can reach it yet.'];
  const others = `Others on your network can reach it at ${addresses.join('\n  or ')}`;
  if (!lan) return [others];
  const advice =
    https || publicUrl ? '' : '\nOn plain http their browsers offer no WebGPU. Add --https for that.';
  return [others + advice, qrCode(addresses[0])];
}

/**
 * The code's blocks stand for its light squares. So on a terminal the colours are set, or a light theme would invert
 * it.
 */
function qrCode(text: string): string {
  const code = renderUnicodeCompact(text, { border: 2 });
  return process.stdout.isTTY ? code.replace(/^.+$/gm, '\x1b[97;40m$&\x1b[0m') : code;
}
