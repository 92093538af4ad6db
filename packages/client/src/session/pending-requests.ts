/** Runs an HTTP request: shows that it is waiting, retries it where that is safe, and lets the user cancel it. */
import { signal } from '@preact/signals';

/** A request that is answered sooner than this is never shown. */
const SHOW_AFTER_MS = 400;
/** The timeout of a request that needs little work from the server. */
const TIMEOUT_MS = 10_000;
const RETRY_MS = [500, 1000, 2000];

export class Cancelled extends Error {}

/** No answer came from the server, so the request may or may not have been carried out. */
export class NoAnswer extends Error {}

/** The server did not carry out the request, but might later. With `retryAfterMs`, it is retried after that delay. */
export class NotNow extends Error {
  constructor(
    message: string,
    readonly retryAfterMs?: number,
  ) {
    super(message);
  }
}

export interface RequestPlan<Answer> {
  /**
   * The text shown while the request waits. A request without a label runs in the background and is tried only once.
   */
  label?: string;
  /** Whether sending the request twice does no harm. */
  isRepeatable: boolean;
  /** Whether the server may need minutes. A slow request has no timeout, and only the user can cancel it. */
  isSlow: boolean;
  signal?: AbortSignal;
  send: (signal: AbortSignal) => Promise<Answer>;
  /** Resolves if the server answers. A request that is not repeatable is held back until it does. */
  probe: (signal: AbortSignal) => Promise<unknown>;
}

export interface PendingRequest {
  label: string;
  /** Why the last attempt failed. */
  problem?: string;
  /** Retries the request. It is set only while the request waits for the user to ask for that. */
  retry?: () => void;
  cancel: () => void;
}

/** The requests that the user should see, oldest first. */
export const pendingRequests = signal<ReadonlyMap<object, PendingRequest>>(new Map());

/** Resolves to the answer. Rejects with `Cancelled`, or with an error that a retry would not fix. */
export async function runRequest<Answer>(plan: RequestPlan<Answer>): Promise<Answer> {
  const { label, isRepeatable, isSlow } = plan;
  const cancelling = new AbortController();
  const { signal } = cancelling;
  const cancel = (): void => cancelling.abort(new Cancelled());
  whenAborted(plan.signal, cancel);

  const show = (state: Pick<PendingRequest, 'problem' | 'retry'> = {}): void => {
    clearTimeout(showing);
    if (label) pendingRequests.value = new Map(pendingRequests.peek()).set(plan, { label, cancel, ...state });
  };
  const showing = setTimeout(show, SHOW_AFTER_MS);
  try {
    for (let failures = 0; ; failures++) {
      let isSent = false;
      try {
        if (!isRepeatable) await attempt(plan.probe, signal, TIMEOUT_MS);
        if (failures > 0 && isSlow) show();
        isSent = true;
        return await attempt(plan.send, signal, isSlow ? undefined : TIMEOUT_MS);
      } catch (error) {
        if (!label || !(error instanceof NoAnswer || error instanceof NotNow)) throw error;
        const isInDoubt = error instanceof NoAnswer && isSent && !isRepeatable;
        const delayMs =
          error instanceof NotNow ? error.retryAfterMs : RETRY_MS[Math.min(failures, RETRY_MS.length - 1)];
        if (isInDoubt || delayMs === undefined) {
          const problem = error.message + (isInDoubt ? ' It may have been done all the same.' : '');
          await until(signal, (retry) => show({ problem, retry }));
          show();
        } else {
          show({ problem: `${error.message} Trying again…` });
          await until(signal, (resume) => setTimeout(resume, delayMs));
        }
      }
    }
  } finally {
    clearTimeout(showing);
    pendingRequests.value = new Map([...pendingRequests.peek()].filter(([each]) => each !== plan));
  }
}

/** Runs one attempt with its own abort signal, which fires on cancellation or on timeout. */
async function attempt<Result>(
  work: (signal: AbortSignal) => Promise<Result>,
  cancelled: AbortSignal,
  timeoutMs?: number,
): Promise<Result> {
  cancelled.throwIfAborted();
  const stop = new AbortController();
  const unlisten = whenAborted(cancelled, () => stop.abort(cancelled.reason));
  const timeOut = (): void => stop.abort(new NoAnswer('The server takes too long to answer.'));
  const timer = timeoutMs && setTimeout(timeOut, timeoutMs);
  try {
    return await work(stop.signal);
  } catch (error) {
    stop.signal.throwIfAborted();
    throw error;
  } finally {
    clearTimeout(timer);
    unlisten();
  }
}

/** Resolves when `arrange` calls `resume`, and rejects if the request is cancelled first. */
function until(cancelled: AbortSignal, arrange: (resume: () => void) => unknown): Promise<void> {
  return new Promise((resolve, reject) => {
    const unlisten = whenAborted(cancelled, () => reject(cancelled.reason as Error));
    arrange(() => {
      unlisten();
      resolve();
    });
  });
}

/** Calls back when the signal aborts, or at once if it already has. Returns a function that stops listening. */
function whenAborted(signal: AbortSignal | undefined, callback: () => void): () => void {
  if (signal?.aborted) callback();
  else signal?.addEventListener('abort', callback);
  return () => signal?.removeEventListener('abort', callback);
}
