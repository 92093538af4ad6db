/** What the routes share. `what` names a request in an error, as in "request to join". */
import { Refusal } from '@spillway/shared/refusal';
import type { Context, MiddlewareHandler } from 'hono';
import { bodyLimit } from 'hono/body-limit';

const BODY_BYTES = 4096;

export function smallBody(what: string): MiddlewareHandler {
  return bodyLimit({
    maxSize: BODY_BYTES,
    onError: (c) => c.json({ error: `A ${what} is at most ${BODY_BYTES} bytes.` }, 413),
  });
}

export function readJson(c: Context, what: string): Promise<unknown> {
  return c.req.json<unknown>().catch(() => Promise.reject(new Refusal(`Bad ${what}. It is not JSON.`)));
}

export function noSuchWorld(c: Context): Response {
  return c.json({ error: 'This link opens no world here. Check that you copied all of it.' }, 404);
}
