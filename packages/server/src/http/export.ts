import { parse, secretSchema } from '@spillway/shared/parse';
import { Hono } from 'hono';
import * as z from 'zod';
import { EXPORT_FORMATS, EXTENSIONS } from '../jobs/export-formats';
import type { JobRunner } from '../jobs/workshop';
import type { Directory } from '../rooms/directory';
import type { Store } from '../storage/store';
import { noSuchWorld, readJson, smallBody } from './requests';

const WHAT = 'request for an export';

const requestSchema = z.strictObject({ secret: secretSchema, format: z.enum(EXTENSIONS) });

export function exportRoute(store: Store, directory: Directory, jobs: JobRunner): Hono {
  return new Hono().post('/export', smallBody(WHAT), async (c) => {
    const { secret, format } = parse(requestSchema, await readJson(c, WHAT), WHAT);
    const worldId = await store.find(secret);
    if (!worldId) return noSuchWorld(c);
    const bytes = await jobs.run('export', await directory.copyOf(worldId), format);
    return c.body(bytes as Uint8Array<ArrayBuffer>, 200, {
      'Content-Type': EXPORT_FORMATS[format].mediaType,
      'Content-Length': `${bytes.length}`,
    });
  });
}
