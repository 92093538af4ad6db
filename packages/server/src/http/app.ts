import { existsSync } from 'node:fs';
import { serveStatic } from '@hono/node-server/serve-static';
import { LIMITS } from '@spillway/shared/limits';
import { Refusal } from '@spillway/shared/refusal';
import { parseJoinRequest } from '@spillway/shared/sync/message-schema';
import { PROTOCOL_VERSION } from '@spillway/shared/sync/protocol';
import { RULES_VERSION } from '@spillway/shared/water/units';
import { Hono } from 'hono';
import { HTTPException } from 'hono/http-exception';
import { Busy, type JobRunner } from '../jobs/workshop';
import { warn } from '../log';
import type { Directory } from '../rooms/directory';
import type { Store } from '../storage/store';
import { exportRoute } from './export';
import { newWorldRoutes } from './new-world';
import { noSuchWorld, readJson, smallBody } from './requests';

/** The page, the one route that leads into a room, and those by which worlds come in and go out. */
export function createApp(store: Store, directory: Directory, jobs: JobRunner, pageFolder: string): Hono {
  const app = new Hono();

  app.post('/api/join', smallBody('request to join'), async (c) => {
    const body = await readJson(c, 'request to join');
    // Before the schema, as another version's request may have another form.
    const { protocol = PROTOCOL_VERSION, rules = RULES_VERSION } = Object(body) as Record<string, unknown>;
    if (protocol !== PROTOCOL_VERSION || rules !== RULES_VERSION) {
      return c.json(
        { error: 'The server runs another version of Spillway. Reload the page, or upgrade your script.' },
        409,
      );
    }
    const { secret, player, sender, name, color } = parseJoinRequest(body);
    const worldId = await store.find(secret);
    if (!worldId) return noSuchWorld(c);
    return c.json(await directory.reserveSeat(worldId, { player, sender, name, color }));
  });

  app.route('/api', newWorldRoutes(store, jobs));
  app.route('/api', exportRoute(store, directory, jobs));

  // There is none when the server runs from its source, where Vite serves the page.
  if (existsSync(pageFolder)) {
    app.get('*', async (c, next) => {
      await next();
      // An asset's name holds a hash of its content.
      const lasting = c.res.ok && c.req.path.startsWith('/assets/');
      c.header('Cache-Control', lasting ? 'public, max-age=31536000, immutable' : 'no-cache');
    });
    app.get('*', serveStatic({ root: pageFolder, precompressed: true }));
  }

  app.onError((error, c) => {
    if (error instanceof Refusal) return c.json({ error: error.message }, 400);
    if (error instanceof HTTPException) return c.json({ error: error.message }, error.status);
    if (error instanceof Busy) return c.json({ error: error.message }, 503, { 'Retry-After': '5' });
    if (error.message.endsWith('is already full.')) {
      return c.json({ error: `This world is full; the limit is ${LIMITS.players} players.` }, 503);
    }
    warn('A request failed', error);
    return c.json({ error: 'The server could not open, make or export this world. Its log says why.' }, 500);
  });
  return app;
}
