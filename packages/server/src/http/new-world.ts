import { randomInt } from 'node:crypto';
import { LIMITS } from '@spillway/shared/limits';
import { parse } from '@spillway/shared/parse';
import { TERRAIN_NAMES } from '@spillway/shared/terrain/catalog';
import { generateWorld } from '@spillway/shared/terrain/terrains';
import { Hono } from 'hono';
import * as z from 'zod';
import type { Store } from '../storage/store';
import { noSuchWorld, readJson, smallBody } from './requests';

const WHAT = 'request for a world';
/** Making a world holds up every room for as much as a second, so the server rests this long after each. */
const REST_MS = 2000;

const requestSchema = z.strictObject({ secret: z.string().max(200), terrain: z.enum(TERRAIN_NAMES) });

/** Lets anybody who has the link of one world start another. */
export function newWorldRoute(store: Store, nowMs = (): number => performance.now()): Hono {
  let readyAtMs = -Infinity;
  return new Hono().post('/', smallBody(WHAT), async (c) => {
    const { secret, terrain } = parse(requestSchema, await readJson(c, WHAT), WHAT);
    if (!(await store.find(secret))) return noSuchWorld(c);
    if ((await store.count()) >= LIMITS.worlds) {
      const error = `This server has reached its limit of ${LIMITS.worlds} worlds. Ask its host for a new one.`;
      return c.json({ error }, 403);
    }
    if (nowMs() < readyAtMs) {
      const error = 'A world was made a moment ago. Try again in two seconds.';
      return c.json({ error }, 429, { 'Retry-After': `${REST_MS / 1000}` });
    }
    // Before the next await, so that of requests that come together only one gets through.
    readyAtMs = Infinity;
    try {
      return c.json({ secret: await store.add(generateWorld({ terrain, seed: randomInt(0x8000_0000) })) });
    } finally {
      readyAtMs = nowMs() + REST_MS;
    }
  });
}
