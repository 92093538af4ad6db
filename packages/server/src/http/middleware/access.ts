/** The route guards. Every route names at least one, right after its path: `anyone`, `needs(role)` or `needsHost`. */
import { createHash, timingSafeEqual } from 'node:crypto';
import { hasRole, type Role } from '@spillway/shared/sync/protocol/access';
import type { Context, MiddlewareHandler } from 'hono';
import { HttpError } from '../http-error';
import type { Services } from '../services';
import { textOf } from '../transfer/body';
import { networkOf } from './network';
import { refuseDnsRebinding } from './origin';

/** The share link that authorises a request. */
export interface LinkAuth {
  worldId: string;
  role: Role;
  secret: string;
  /** The link's key in the rate limits and the job queue. It stays the same when the link is replaced. */
  link: string;
}

export interface WithLinkAuth {
  Variables: { auth: LinkAuth };
}

const UNKNOWN_LINK =
  'This link opens no world here. The world was deleted, the link was replaced, or not all of it was copied.';

export const anyone: MiddlewareHandler = (_, next) => next();

export function needs(minRole: Role, services: Services): MiddlewareHandler<WithLinkAuth> {
  return async (c, next) => {
    const secret = /^Bearer +(\S{1,200})$/i.exec(c.req.header('Authorization') ?? '')?.[1];
    if (!secret) throw new HttpError(401, 'This needs the link of a world.');
    // The body is read first. Otherwise a request that delayed its body could still act after its link was revoked.
    await textOf(c);
    const { worldId, role } = await findLink(secret, services);
    if (!hasRole(role, minRole)) {
      throw new HttpError(
        403,
        minRole === 'owner'
          ? 'Only the owner can do that.'
          : 'This link is only for looking. Ask the owner for the edit link.',
      );
    }
    if (minRole === 'owner') services.rates.take([['ownerRequests', worldId]]);
    c.set('auth', { worldId, role, secret, link: `${worldId} ${role}` });
    await next();
  };
}

async function findLink(secret: string, services: Services): Promise<Pick<LinkAuth, 'worldId' | 'role'>> {
  const found = await services.store.access.find(secret);
  if (!found) throw deadLink(secret, services);
  return found;
}

export function deadLink(secret: string, { endedLinks }: Services): HttpError {
  return new HttpError(404, endedLinks.get(secret) ?? UNKNOWN_LINK);
}

/** Runs `work` in the job queue. The link is checked again when its turn comes, as it may have been revoked meanwhile. */
export function inTurn<Result>(
  c: Context<WithLinkAuth>,
  services: Services,
  work: () => Promise<Result>,
): Promise<Result> {
  const { link, secret } = c.var.auth;
  services.rates.take([['readsByLink', link]]);
  return services.queue.inTurn(link, c.req.raw.signal, async () => {
    await findLink(secret, services);
    return work();
  });
}

/** Guards the routes that make worlds. It asks for the host key, if the server has one. */
export function needsHost(services: Services): MiddlewareHandler {
  return async (c, next) => {
    if (services.hostKey) checkHostKey(c, services.hostKey, services);
    else refuseDnsRebinding(c, services);
    await next();
  };
}

function checkHostKey(c: Context, hostKey: string, { rates, addressOf }: Services): void {
  const given = c.req.header('X-Host-Key');
  if (!given) throw new HttpError(401, 'Making a world here takes the host key.', { needsHostKey: true });
  const refund = rates.takeGuess('wrongHostKeys', networkOf(addressOf(c)));
  if (!isSameSecret(decode(given), hostKey)) {
    throw new HttpError(401, 'That is not the host key.', { needsHostKey: true });
  }
  refund();
}

/** Compares in constant time. All digests have one length, so the time does not reveal the secret's length either. */
export function isSameSecret(given: string, expected: string): boolean {
  const digest = (text: string): Buffer => createHash('sha256').update(text).digest();
  return timingSafeEqual(digest(given), digest(expected));
}

function decode(header: string): string {
  try {
    return decodeURIComponent(header);
  } catch {
    return header;
  }
}
