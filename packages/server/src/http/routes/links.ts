import { LIMITS } from '@spillway/shared/limits';
import { integerIn, parse } from '@spillway/shared/parse';
import { Refusal } from '@spillway/shared/refusal';
import { ROLES } from '@spillway/shared/sync/protocol/access';
import { Hono } from 'hono';
import * as z from 'zod';
import { isSecret } from '../../storage/ids';
import { HttpError } from '../http-error';
import { anyone, needs } from '../middleware/access';
import { networkOf } from '../middleware/network';
import type { Services } from '../services';
import { bodyOf } from '../transfer/body';

const issueSchema = z.strictObject({
  role: z.enum(['edit', 'view']),
  minutes: integerIn([1, LIMITS.codeMinutes]),
});
const chosenSchema = z
  .string()
  .refine(isSecret, 'A secret is 32 hexadecimal digits, in lower case.')
  .optional();
const guessSchema = z.strictObject({ code: z.string().max(100) });

/** The routes that replace share links, and that issue and redeem join codes. */
export function linkRoutes(services: Services): Hono {
  const { store, rates, endedLinks, addressOf } = services;
  return new Hono()
    .post('/world/links/:role', needs('owner', services), async (c) => {
      const { worldId } = c.var.auth;
      const role = parse(z.enum(ROLES), c.req.param('role'), 'role');
      // A client that chooses the new secret itself still has it if this response is lost.
      const chosen = parse(chosenSchema, c.req.header('X-New-Secret'), 'new secret');
      if (chosen && (await store.access.find(chosen))) throw new Refusal('That secret is in use.');
      const { links } = await store.access.read(worldId);
      endedLinks.set(links[role], 'The owner has replaced this link. Ask for the new one.');
      const secret = await store.access.replaceLink(worldId, role, chosen);
      await services.directory.refresh(worldId);
      return c.json({ secret });
    })
    .post('/world/code', needs('owner', services), async (c) => {
      const { role, minutes } = await bodyOf(c, issueSchema, 'request for a code');
      return c.json(await store.codes.issue(c.var.auth.worldId, role, minutes));
    })
    .delete('/world/code', needs('owner', services), async (c) => {
      await store.codes.end(c.var.auth.worldId);
      return c.json({});
    })
    .post('/code', anyone, async (c) => {
      const { code } = await bodyOf(c, guessSchema, 'join code');
      // Past the rate limit a right code is refused too. Otherwise the response would still show which code is right.
      const refund = rates.takeGuess('wrongCodes', networkOf(addressOf(c)));
      const secret = await store.codes.redeem(code);
      if (!secret) throw new HttpError(404, 'That code opens no world. It may be mistyped, or have expired.');
      refund();
      return c.json({ secret });
    });
}
