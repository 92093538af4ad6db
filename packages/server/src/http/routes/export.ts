import { Hono } from 'hono';
import * as z from 'zod';
import { EXPORT_FORMATS, EXTENSIONS } from '../../jobs/export-formats';
import { inTurn, needs } from '../middleware/access';
import type { Services } from '../services';
import { bodyOf } from '../transfer/body';

const requestSchema = z.strictObject({ format: z.enum(EXTENSIONS) });

export function exportRoutes(services: Services): Hono {
  const { store, directory, jobs, downloads } = services;
  return new Hono().post('/world/export', needs('edit', services), async (c) => {
    const { worldId } = c.var.auth;
    const { format } = await bodyOf(c, requestSchema, 'request for an export');
    const bytes = await inTurn(c, services, async () => {
      await directory.flush(worldId);
      return jobs.run('export', await store.copyOf(worldId), format);
    });
    return c.body(downloads.send(bytes), 200, {
      'Content-Type': EXPORT_FORMATS[format].mediaType,
      'Content-Length': `${bytes.length}`,
    });
  });
}
