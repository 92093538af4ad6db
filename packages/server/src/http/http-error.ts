import type { ClientErrorStatusCode } from 'hono/utils/http-status';

/** A refusal with a status of its own. The message is written for whoever sent the request. */
export class HttpError extends Error {
  constructor(
    readonly status: ClientErrorStatusCode,
    message: string,
    readonly details: { retrySeconds?: number; needsHostKey?: true } = {},
  ) {
    super(message);
  }
}

/** Call this just before slow work is committed. A page's Cancel button does nothing but abort its request. */
export function rejectIfCancelled(request: AbortSignal): void {
  if (request.aborted) throw new HttpError(400, 'The request was cancelled.');
}
