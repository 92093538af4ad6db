import { nameSchema } from '@spillway/shared/parse';
import type { WorldInfo } from '@spillway/shared/routes';
import { hasRole, ROLES } from '@spillway/shared/sync/protocol/access';
import { Hono } from 'hono';
import * as z from 'zod';
import { log } from '../../log';
import { deadLink, type LinkAuth, needs } from '../middleware/access';
import type { Services } from '../services';
import { bodyOf } from '../transfer/body';
import { publicIdOf } from './join';

const changesSchema = z
  .strictObject({
    name: nameSchema,
    frozen: z.boolean(),
    settingsLocked: z.boolean(),
    chatOff: z.boolean(),
  })
  .partial();

/** The routes that describe a world, change its name and rules, and delete it. */
export function worldRoutes(services: Services): Hono {
  const { store, endedLinks } = services;
  return new Hono()
    .get('/world', needs('view', services), async (c) =>
      c.json(await describe(c.var.auth, services, c.req.header('X-Player'))),
    )
    .patch('/world', needs('owner', services), async (c) => {
      const { auth } = c.var;
      await store.access.update(auth.worldId, await bodyOf(c, changesSchema, 'change to a world'));
      await services.directory.refresh(auth.worldId);
      return c.json(await describe(auth, services));
    })
    .delete('/world', needs('owner', services), async (c) => {
      const { worldId } = c.var.auth;
      const { links } = await store.access.read(worldId);
      for (const role of ROLES) endedLinks.set(links[role], 'The owner has deleted this world.');
      await store.remove(worldId);
      log.info({ world: worldId }, 'Deleted a world');
      await services.directory.refresh(worldId);
      return c.json({});
    });
}

/** Describes a world to the holder of a link. Given a player's token, it also says whether that player was removed. */
async function describe(
  { worldId, role, secret }: LinkAuth,
  services: Services,
  token?: string,
): Promise<WorldInfo> {
  const { access, codes } = services.store;
  const code = role === 'owner' ? await codes.current(worldId) : null;
  const { name, rules, links, removed } = await access.read(worldId);
  // A link that was replaced since the guard saw it must not learn its successor.
  if (links[role] !== secret) throw deadLink(secret, services);
  const shown = ROLES.filter((other) => hasRole(role, other)).map((other) => [other, links[other]] as const);
  const info = { id: worldId, name, role, rules, links: Object.fromEntries(shown), code };
  return token ? { ...info, removed: role !== 'owner' && removed.includes(publicIdOf(token)) } : info;
}
