import { statusOf } from '@spillway/shared/challenges/status';
import { pack } from '@spillway/shared/packing';
import { parse } from '@spillway/shared/parse';
import type { ChallengeInfo } from '@spillway/shared/routes';
import { Hono } from 'hono';
import * as z from 'zod';
import { inTurn, needs } from '../middleware/access';
import type { Services } from '../services';

const querySchema = z.strictObject({ onlyIfOpen: z.stringbool().default(false) });

/** A start is charged to the rate limit once for each of these bytes, or part of them. */
const CHARGED_BYTES = 256 * 1024;

/** The routes that tell a challenge's result to a teacher's board, and its start to a page that prices edits. */
export function challengeRoutes(services: Services): Hono {
  const { store, directory, rates, downloads } = services;
  return new Hono()
    .get('/world/challenge', needs('view', services), async (c) => {
      const { worldId, link } = c.var.auth;
      const { onlyIfOpen } = parse(querySchema, c.req.query(), 'request for a challenge');
      rates.take([['challengesByLink', link]]);
      const closed = { isOpen: false, players: 0 };
      const live = await directory.challenge(worldId);
      if (live || onlyIfOpen) return c.json<ChallengeInfo>(live ?? closed);
      const { header } = (await inTurn(c, services, () => store.copyOf(worldId))).snapshot.image;
      const challenge = statusOf({
        challenge: header.challenge ?? null,
        spec: header.charter,
        tick: header.tick,
      });
      return c.json<ChallengeInfo>({ ...closed, challenge });
    })
    .get('/world/challenge/start', needs('edit', services), async (c) => {
      const { worldId, link } = c.var.auth;
      rates.take([['challengesByLink', link]]);
      const bytes =
        (await directory.challengeStart(worldId)) ??
        pack((await inTurn(c, services, () => store.copyOf(worldId))).snapshot.image.scenes?.start ?? null);
      rates.take([['challengesByLink', link]], Math.ceil(bytes.length / CHARGED_BYTES) - 1);
      return c.body(downloads.send(bytes), 200, {
        'Content-Type': 'application/vnd.msgpack',
        'Content-Length': `${bytes.length}`,
      });
    });
}
