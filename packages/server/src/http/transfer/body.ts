import { LIMITS } from '@spillway/shared/limits';
import { parse } from '@spillway/shared/parse';
import { formatCount, Refusal } from '@spillway/shared/refusal';
import type { Context } from 'hono';
import type * as z from 'zod';
import { HttpError } from '../http-error';

export interface BodyLimits {
  bytes: number;
  tooLarge: string;
  seconds: Record<'pause' | 'whole', number>;
}

/**
 * Passes a body to `take` as it arrives. It rejects if the body is too large or too slow, or with the reason of
 * `stop`.
 */
export async function receive(
  request: Request,
  { bytes, tooLarge, seconds }: BodyLimits,
  take: (chunk: Uint8Array) => void,
  stop = new AbortController(),
): Promise<void> {
  if (Number(request.headers.get('Content-Length')) > bytes) throw new HttpError(413, tooLarge);
  if (!request.body) return;
  const reader = (request.body as ReadableStream<Uint8Array>).getReader();
  // Releasing the lock ends a pending read. Cancelling would close the socket before the response is sent.
  stop.signal.addEventListener('abort', () => reader.releaseLock());
  const giveUp = (afterSeconds: number, what: string): NodeJS.Timeout =>
    setTimeout(
      () => stop.abort(new HttpError(408, `The upload ${what} ${afterSeconds} seconds. Send it again.`)),
      afterSeconds * 1000,
    );
  const [pause, whole] = [giveUp(seconds.pause, 'stood still for'), giveUp(seconds.whole, 'took more than')];
  try {
    for (let received = 0; ; pause.refresh()) {
      const next = await reader.read().catch((cause: unknown) => {
        stop.signal.throwIfAborted();
        throw new Refusal('The upload broke off. Send it again.', { cause });
      });
      stop.signal.throwIfAborted();
      if (next.done) return;
      received += next.value.length;
      if (received > bytes) throw new HttpError(413, tooLarge);
      take(next.value);
    }
  } finally {
    clearTimeout(pause);
    clearTimeout(whole);
  }
}

const SMALL: BodyLimits = {
  bytes: LIMITS.requestBytes,
  tooLarge: `A request is at most ${formatCount(LIMITS.requestBytes)} bytes.`,
  seconds: { pause: LIMITS.bodySeconds.pause, whole: LIMITS.bodySeconds.pause },
};

const texts = new WeakMap<Context, Promise<string>>();

/** Returns a small body as text. The body is read once, however often this is called. */
export function textOf(c: Context): Promise<string> {
  const chunks: Uint8Array[] = [];
  const text =
    texts.get(c) ??
    receive(c.req.raw, SMALL, (chunk) => chunks.push(chunk)).then(() => Buffer.concat(chunks).toString());
  texts.set(c, text);
  return text;
}

/** `what` names the text in an error, as in "request to join". */
export function parseJson(text: string, what: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new Refusal(`Bad ${what}. It is not JSON.`);
  }
}

export async function bodyOf<Schema extends z.ZodType>(
  c: Context,
  schema: Schema,
  what: string,
): Promise<z.output<Schema>> {
  return parse(schema, parseJson(await textOf(c), what), what);
}
