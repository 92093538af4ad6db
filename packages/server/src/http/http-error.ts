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

/** Call it just before slow work is made permanent, since a page's Cancel is only a request that hangs up. */
export function rejectIfCancelled(request: AbortSignal): void {
  if (request.aborted) throw new HttpError(400, 'The request was cancelled.');
}
