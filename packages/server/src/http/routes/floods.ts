import { FLOOD_LAYER_NAMES } from '@spillway/shared/flood/layers';
import { parse } from '@spillway/shared/parse';
import { Hono } from 'hono';
import * as z from 'zod';
import { answerFromStored } from '../../rooms/flood-maps';
import { inTurn, needs } from '../middleware/access';
import type { Services } from '../services';

const querySchema = z.strictObject({
  layer: z.enum(FLOOD_LAYER_NAMES),
  count: z.enum(['1', '2']).default('1').transform(Number),
});

/** An answer is charged to the rate limit once for each of these bytes, or part of them. */
const CHARGED_BYTES = 256 * 1024;

export function floodRoutes(services: Services): Hono {
  const { store, directory, rates, downloads } = services;
  return new Hono().get('/world/floods', needs('view', services), async (c) => {
    const { worldId, link } = c.var.auth;
    const query = parse(querySchema, c.req.query(), 'request for a flood map');
    rates.take([['floodMapsByLink', link]]);
    const bytes =
      (await directory.floodMaps(worldId, query)) ??
      (await inTurn(c, services, async () =>
        answerFromStored((await store.copyOf(worldId)).snapshot.floods ?? [], query),
      ));
    rates.take([['floodMapsByLink', link]], Math.ceil(bytes.length / CHARGED_BYTES) - 1);
    return c.body(downloads.send(bytes), 200, {
      'Content-Type': 'application/vnd.msgpack',
      'Content-Length': `${bytes.length}`,
    });
  });
}
