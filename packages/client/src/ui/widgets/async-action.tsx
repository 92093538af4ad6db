import { signal } from '@preact/signals';
import pLimit from 'p-limit';
import type { JSX } from 'preact';
import { useLayoutEffect, useMemo } from 'preact/hooks';
import { Cancelled } from '../../session/pending-requests';
import { reveal, unseenFailure } from '../hud/request-notices';
import { panelState } from './panel-state';

/** Something that a panel asks of the server. `RequestNotices` shows it while it waits. */
export class AsyncAction {
  /** Whether its panel is open. */
  isShown = false;
  private readonly unfinished = signal(0);
  private readonly error = signal<string | null>(null);
  private readonly oneAtATime = pLimit(1);

  get isBusy(): boolean {
    return this.unfinished.value > 0;
  }

  /** Why the last one failed. */
  get problem(): JSX.Element | null {
    return this.error.value ? (
      <p ref={reveal} role="alert" class="error">
        {this.error.value}
      </p>
    ) : null;
  }

  /** Does nothing while another runs, so that a double click makes one copy. */
  run(work: () => Promise<unknown>): void {
    if (this.unfinished.peek() === 0) this.queue(work);
  }

  /** Waits its turn instead. */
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

/** With a key, a panel that is opened again gets the errand that it had, and so its requests stay in order. */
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
