/** Reads the path, address and origin of a request that may have come through a reverse proxy. */
import type { IncomingMessage } from 'node:http';
import { isIP } from 'node:net';
import { isLoopback } from '../../network';
import type { Options } from '../../server-options';

type Request = Pick<IncomingMessage, 'headers'> & { socket: { remoteAddress?: string } };

/** The path and query without the sub-path, whether or not the proxy took that off. */
export function withoutPrefix(target: string, prefix: string): string {
  // nginx leaves two slashes where `location /sandbox` passes to `http://server/`.
  const path = target.replace(/^\/+/, '/');
  if (!path.startsWith(prefix)) return path;
  const rest = path.slice(prefix.length);
  if (rest.startsWith('/')) return rest;
  return rest === '' || rest.startsWith('?') ? `/${rest}` : path;
}

/**
 * The client's address. Each trusted proxy appends its client to X-Forwarded-For, and anyone can forge earlier
 * entries.
 */
export function clientAddress({ headers, socket }: Request, proxies: number): string {
  const peer = socket.remoteAddress ?? '';
  const forwarded = listIn(headers['x-forwarded-for']);
  const named = proxies > 0 ? forwarded[Math.max(0, forwarded.length - proxies)] : undefined;
  // Some proxies add the client's port.
  const address = named?.replace(/^\[(.*)\](:\d+)?$|^([\d.]+):\d+$/, '$1$3') ?? '';
  return (isIP(address) ? address : peer).replace(/^::ffff:(?=\d+\.)/i, '');
}

/** Whether a request was made on this machine, and not passed on by a proxy that runs here. */
export function isLocalRequest({ headers, socket }: Request): boolean {
  return (
    isLoopback(socket.remoteAddress ?? '') &&
    isLoopback(parseUrl(`http://${headers.host}`)?.hostname ?? '') &&
    !Object.keys(headers).some((name) => /^(x-forwarded-|forwarded$|x-real-ip$|via$)/.test(name))
  );
}

/** Whether a socket is opened by this site's page, or by a script, which names no origin. */
export function isOwnOrigin(
  { headers }: Request,
  { publicUrl, redis }: Pick<Options, 'publicUrl' | 'redis'>,
): boolean {
  if (headers.origin === undefined) return true;
  const origin = parseUrl(headers.origin);
  if (!origin) return false;
  if (publicUrl && origin.origin === new URL(publicUrl).origin) return true;
  // A page cannot set a socket's headers, so X-Forwarded-Host needs no trust.
  return [...listIn(headers.host), ...listIn(headers['x-forwarded-host'])].some((host) => {
    const asked = parseUrl(`${origin.protocol}//${host}`);
    // nginx's $host has no port, and in a cluster the page may come from the port of another process.
    const anyPort = redis !== undefined || !/:\d+$/.test(host);
    return asked?.hostname === origin.hostname && (anyPort || asked.port === origin.port);
  });
}

function listIn(header: string | string[] | undefined): string[] {
  return String(header ?? '')
    .split(',')
    .map((item) => item.trim())
    .filter(Boolean);
}

function parseUrl(text: string): URL | undefined {
  return URL.canParse(text) ? new URL(text) : undefined;
}
