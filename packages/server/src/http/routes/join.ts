import { createHash } from 'node:crypto';
import { parseJoinRequest } from '@spillway/shared/sync/protocol/message-schema';
import { PROTOCOL_VERSION } from '@spillway/shared/sync/protocol/protocol';
import { RULES_VERSION } from '@spillway/shared/water/units';
import { Hono } from 'hono';
import { HttpError } from '../http-error';
import { needs } from '../middleware/access';
import type { Meter } from '../middleware/rates';
import type { Services } from '../services';
import { parseJson, textOf } from '../transfer/body';

/** The id by which others know a player. The token itself would let them impersonate that player. */
export function publicIdOf(token: string): string {
  return createHash('sha256').update(token).digest('hex').slice(0, 16);
}

/** The only route that gives a seat in a room. */
export function joinRoutes(services: Services): Hono {
  const { store, directory, rates } = services;
  return new Hono().post('/join', needs('view', services), async (c) => {
    const { worldId, role, secret, link } = c.var.auth;
    const body = parseJson(await textOf(c), 'request to join');
    checkVersion(body);
    const { player: token, sender, name, color } = parseJoinRequest(body);
    const player = publicIdOf(token);
    if (role !== 'owner' && (await store.access.read(worldId)).removed.includes(player)) {
      throw new HttpError(403, 'The owner has removed you from this world.');
    }
    const meters: Meter[] = [
      ['seatsByPlayer', `${link} ${player}`],
      ['seatsByLink', link],
    ];
    const seat = await rates.spend(meters, 1, () =>
      directory.reserveSeat(worldId, { player, sender, name, color, role, secret }),
    );
    return c.json(seat);
  });
}

/** This runs before the schema, as another version's request may have another form. */
function checkVersion(body: unknown): void {
  const { protocol = PROTOCOL_VERSION, rules = RULES_VERSION } = Object(body) as Record<string, unknown>;
  if (protocol !== PROTOCOL_VERSION || rules !== RULES_VERSION) {
    throw new HttpError(
      409,
      'The server runs another version of Spillway. Reload the page, or upgrade your script.',
    );
  }
}
