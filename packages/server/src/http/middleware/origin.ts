/** Keeps other sites' pages out. The server sends no CORS headers, but a browser sends a plain POST without asking. */
import { isIP } from 'node:net';
import type { Context, MiddlewareHandler } from 'hono';
import { isLoopback } from '../../network';
import { HttpError } from '../http-error';
import type { ApiOptions } from '../services';

/** Names that nobody can register on the internet. */
const PRIVATE_NAME = /^[^.]+$|\.(localhost|local|lan|home|internal|home\.arpa|test)$/;

export function sameOriginOnly(options: ApiOptions): MiddlewareHandler {
  return async (c, next) => {
    if (isForeign(c, options)) throw new HttpError(403, 'A page of another site cannot use this server.');
    await next();
  };
}

function isForeign(c: Context, { publicUrl }: ApiOptions): boolean {
  const site = c.req.header('Sec-Fetch-Site');
  // Another port of localhost is "same-site".
  if (site) return site !== 'same-origin' && site !== 'none';
  // To an insecure origin a browser sends only Origin, and a script sends neither.
  const origin = c.req.header('Origin');
  if (!origin) return false;
  // Another origin could send these only after a preflight, which fails. They hold behind a proxy that changes Host.
  const isJson = /^application\/json\s*(;|$)/i.test(c.req.header('Content-Type') ?? '');
  if (isJson || c.req.header('Authorization') || c.req.header('X-Host-Key')) return false;
  const ours = [new URL(c.req.url).host, c.req.header('X-Forwarded-Host'), urlOf(publicUrl())?.host];
  const host = urlOf(origin)?.host;
  return !host || !ours.includes(host);
}

/**
 * A site can point its own name at 127.0.0.1, and then its page has this server's origin (DNS rebinding).
 * What gives it away is a public name over plain HTTP, in a browser on the server's own machine.
 */
export function refuseDnsRebinding(c: Context, { addressOf, publicUrl }: ApiOptions): void {
  const origin = urlOf(c.req.header('Origin'));
  if (origin?.protocol !== 'http:' || !isLoopback(addressOf(c))) return;
  const { hostname } = origin;
  if (isIP(hostname) || PRIVATE_NAME.test(hostname) || hostname === urlOf(publicUrl())?.hostname) return;
  throw new HttpError(403, 'This server does not know itself by that name. Start it with --public-url.');
}

function urlOf(text: string | null | undefined): URL | undefined {
  return text && URL.canParse(text) ? new URL(text) : undefined;
}
