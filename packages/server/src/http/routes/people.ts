import { parse } from '@spillway/shared/parse';
import { Hono } from 'hono';
import * as z from 'zod';
import { needs } from '../middleware/access';
import type { Services } from '../services';
import { bodyOf } from '../transfer/body';

const idSchema = z.string().regex(/^[0-9a-f]{16}$/, 'A player is known by 16 hexadecimal digits.');
const changeSchema = z.strictObject({ removed: z.boolean() });

export function peopleRoutes(services: Services): Hono {
  const { access } = services.store;
  return new Hono()
    .get('/world/people', needs('owner', services), async (c) => {
      const { worldId } = c.var.auth;
      await services.directory.storeVisitors(worldId);
      return c.json(await access.visitors(worldId));
    })
    .put('/world/people/:id', needs('owner', services), async (c) => {
      const { worldId } = c.var.auth;
      const player = parse(idSchema, c.req.param('id'), 'player');
      const { removed } = await bodyOf(c, changeSchema, 'change to a player');
      await services.directory.storeVisitors(worldId);
      await access.setRemoved(worldId, player, removed);
      await services.directory.refresh(worldId);
      return c.json({});
    });
}
