/** What the routes share. `what` names a request in an error, as in "request to join". */
import { LIMITS } from '@spillway/shared/limits';
import { Refusal } from '@spillway/shared/refusal';
import type { Context, MiddlewareHandler } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { HTTPException } from 'hono/http-exception';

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

/** The body as a file. One that declares too great a length is refused unread. */
export async function readUpload(c: Context): Promise<Uint8Array> {
  const limit = bodyLimit({
    maxSize: LIMITS.fileBytes,
    onError: () => {
      const message = `This file is over the limit of ${LIMITS.fileBytes / (1024 * 1024)} MB.`;
      throw new HTTPException(413, { message });
    },
  });
  try {
    await limit(c as Parameters<typeof limit>[0], () => Promise.resolve());
    return new Uint8Array(await c.req.arrayBuffer());
  } catch (cause) {
    throw cause instanceof HTTPException
      ? cause
      : new Refusal('The upload broke off. Send the file again.', { cause });
  }
}

export function noSuchWorld(c: Context): Response {
  return c.json({ error: 'This link opens no world here. Check that you copied all of it.' }, 404);
}
