/** Refuses requests from other sites' pages. The server sends no CORS headers, but a plain POST needs no preflight. */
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
  // "same-site" is not enough, as it includes other ports of localhost.
  if (site) return site !== 'same-origin' && site !== 'none';
  // To an insecure origin a browser sends only Origin, and a script sends neither.
  const origin = c.req.header('Origin');
  if (!origin) return false;
  // Another origin could send these headers only after a preflight, which fails. This also works if a proxy changes
  // Host.
  const isJson = /^application\/json\s*(;|$)/i.test(c.req.header('Content-Type') ?? '');
  if (isJson || c.req.header('Authorization') || c.req.header('X-Host-Key')) return false;
  const ours = [new URL(c.req.url).host, c.req.header('X-Forwarded-Host'), urlOf(publicUrl())?.host];
  const host = urlOf(origin)?.host;
  return !host || !ours.includes(host);
}

/**
 * A site can point its own name at 127.0.0.1, which gives its page this server's origin (DNS rebinding). The sign of
 * that is a public name over plain HTTP, from a browser on the server's own machine.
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
