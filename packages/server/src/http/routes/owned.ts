/**
 * Keeps a browser's owner links in a cookie, because Safari erases all that a script stores after a week without a
 * visit, and spares a cookie that a server has set. The server stores nothing, so any process of a cluster can answer.
 * The cookie authorises no request: this route only hands the links back to this site's own page.
 */
import { LIMITS } from '@spillway/shared/limits';
import type { OwnedWorld } from '@spillway/shared/routes';
import { type Context, Hono } from 'hono';
import { getCookie, setCookie } from 'hono/cookie';
import * as z from 'zod';
import { isSecret, SECRET_BYTES } from '../../storage/ids';
import { anyone } from '../middleware/access';
import type { Services } from '../services';
import { bodyOf } from '../transfer/body';

const COOKIE = 'spillway-owned';
/** The longest lifetime that browsers allow a cookie. Every visit renews it. */
const COOKIE_SECONDS = 400 * 24 * 3600;

const secrets = z.array(z.string()).max(LIMITS.ownedLinks).default([]);
const changesSchema = z.strictObject({ keep: secrets, forget: secrets });

export function ownedRoutes({ store }: Services): Hono {
  return new Hono().post('/owned/links', anyone, async (c) => {
    const { keep, forget } = await bodyOf(c, changesSchema, 'list of owner links');
    // A link that opens nothing stays until newer ones push it out, as the server may have the wrong data folder.
    const kept = [...new Set([...keep, ...readCookie(c)])]
      .filter((secret) => isSecret(secret) && !forget.includes(secret))
      .slice(0, LIMITS.ownedLinks);
    const worlds = await store.access.ownedBy(kept);
    writeCookie(c, kept);
    return c.json<OwnedWorld[]>(worlds);
  });
}

function readCookie(c: Context): string[] {
  const bytes = Buffer.from(getCookie(c, COOKIE) ?? '', 'base64url');
  return Array.from({ length: bytes.length / SECRET_BYTES }, (_, i) =>
    bytes.toString('hex', i * SECRET_BYTES, (i + 1) * SECRET_BYTES),
  );
}

function writeCookie(c: Context, kept: string[]): void {
  setCookie(c, COOKIE, Buffer.from(kept.join(''), 'hex').toString('base64url'), {
    httpOnly: true,
    sameSite: 'Strict',
    // The page's origin tells of https even behind a proxy that speaks plain http to this server.
    secure: c.req.header('Origin')?.startsWith('https:'),
    maxAge: kept.length > 0 ? COOKIE_SECONDS : 0,
    // A cookie with no path is sent only to this route's folder, under whatever sub-path the browser sees.
    path: undefined,
  });
}
