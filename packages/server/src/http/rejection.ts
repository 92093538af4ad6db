import type { ClientErrorStatusCode } from 'hono/utils/http-status';

/** A refusal with a status of its own. The message is written for whoever sent the request. */
export class Rejection extends Error {
  constructor(
    readonly status: ClientErrorStatusCode,
    message: string,
    readonly details: { retrySeconds?: number; needsHostKey?: true } = {},
  ) {
    super(message);
  }
}
