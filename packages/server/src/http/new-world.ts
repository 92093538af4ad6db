import { randomInt } from 'node:crypto';
import { LIMITS } from '@spillway/shared/limits';
import { parse, secretSchema } from '@spillway/shared/parse';
import { Refusal } from '@spillway/shared/refusal';
import { TERRAIN_NAMES } from '@spillway/shared/terrain/catalog';
import type { WorldImage } from '@spillway/shared/world/image';
import { type Context, Hono } from 'hono';
import * as z from 'zod';
import { importOptionsSchema } from '../jobs/import-world';
import type { JobRunner } from '../jobs/workshop';
import type { Store } from '../storage/store';
import { noSuchWorld, readJson, readUpload, smallBody } from './requests';

const WHAT = 'request for a world';
/** After each new world, so that one visitor cannot fill the folder in a moment. */
const REST_MS = 2000;

const requestSchema = z.strictObject({ secret: secretSchema, terrain: z.enum(TERRAIN_NAMES) });

/** Lets anybody who has the link of one world start another, from a terrain or from a file. */
export function newWorldRoutes(store: Store, jobs: JobRunner, nowMs = (): number => performance.now()): Hono {
  let readyAtMs = -Infinity;

  /** One at a time, which also means that the server holds at most one upload. */
  async function addWorld(c: Context, secret: string, make: () => Promise<WorldImage>): Promise<Response> {
    if (!(await store.find(secret))) return noSuchWorld(c);
    if ((await store.count()) >= LIMITS.worlds) {
      const error = `This server has reached its limit of ${LIMITS.worlds} worlds. Ask its host for a new one.`;
      return c.json({ error }, 403);
    }
    if (nowMs() < readyAtMs) {
      const error =
        readyAtMs === Infinity
          ? 'Another world is being made. Try again in a moment.'
          : 'A world was made a moment ago. Try again in two seconds.';
      return c.json({ error }, 429, { 'Retry-After': `${REST_MS / 1000}` });
    }
    // Before the next await, so that of requests that come together only one gets through.
    readyAtMs = Infinity;
    try {
      const made = await store.addImage(await make());
      readyAtMs = nowMs() + REST_MS;
      return c.json({ secret: made });
    } catch (error) {
      readyAtMs = -Infinity;
      throw error;
    }
  }

  return new Hono()
    .post('/worlds', smallBody(WHAT), async (c) => {
      const { secret, terrain } = parse(requestSchema, await readJson(c, WHAT), WHAT);
      return addWorld(c, secret, () => jobs.run('generate', { terrain, seed: randomInt(0x8000_0000) }));
    })
    .post('/import', (c) => {
      const secret = /^Bearer +(\S+)$/i.exec(c.req.header('Authorization') ?? '')?.[1] ?? '';
      return addWorld(c, secret, async () => {
        const options = parse(importOptionsSchema, optionsIn(c), 'import options');
        return jobs.run('import', await readUpload(c), options);
      });
    });
}

function optionsIn(c: Context): unknown {
  try {
    return JSON.parse(c.req.query('options') ?? '{}');
  } catch (cause) {
    throw new Refusal('Bad import options. They are not JSON.', { cause });
  }
}
