import { signal } from '@preact/signals';
import pLimit from 'p-limit';
import type { JSX } from 'preact';
import { useLayoutEffect, useMemo } from 'preact/hooks';
import { Cancelled } from '../../session/pending-requests';
import { reveal, unseenFailure } from '../hud/request-notices';
import { panelState } from './panel-state';

/** Runs a panel's requests one at a time and keeps the last error. `RequestNotices` shows them while they wait. */
export class AsyncAction {
  /** Whether the panel that owns this action is open. */
  isShown = false;
  private readonly unfinished = signal(0);
  private readonly error = signal<string | null>(null);
  private readonly oneAtATime = pLimit(1);

  get isBusy(): boolean {
    return this.unfinished.value > 0;
  }

  /** A message that says why the last request failed, or null if it did not. */
  get problem(): JSX.Element | null {
    return this.error.value ? (
      <p ref={reveal} role="alert" class="error">
        {this.error.value}
      </p>
    ) : null;
  }

  /** Starts the work unless other work is unfinished, so that a double click acts only once. */
  run(work: () => Promise<unknown>): void {
    if (this.unfinished.peek() === 0) this.queue(work);
  }

  /** Starts the work once all earlier work has finished. */
  queue(work: () => Promise<unknown>): void {
    this.unfinished.value++;
    this.error.value = null;
    void this.oneAtATime(work)
      .catch((cause: Error) => {
        if (!(cause instanceof Cancelled)) (this.isShown ? this.error : unseenFailure).value = cause.message;
      })
      .finally(() => this.unfinished.value--);
  }
}

/**
 * Returns a component's action. With a key, a reopened panel gets the same action again, so its requests stay in order.
 */
export function useAsyncAction(key?: string): AsyncAction {
  const asyncAction = useMemo(
    () => (key ? panelState(`action ${key}`, new AsyncAction()).peek() : new AsyncAction()),
    [key],
  );
  useLayoutEffect(() => {
    asyncAction.isShown = true;
    return () => (asyncAction.isShown = false);
  }, [asyncAction]);
  return asyncAction;
}
