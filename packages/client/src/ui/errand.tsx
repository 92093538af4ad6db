import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';

export interface Errand {
  isBusy: boolean;
  /** Does nothing while another runs, so that a double click makes one copy. */
  run(work: () => Promise<unknown>): void;
  /** Waits its turn instead. */
  queue(work: () => Promise<unknown>): void;
  /** Why the last one failed. */
  problem: JSX.Element | null;
}

function reveal(element: Element | null): void {
  element?.scrollIntoView({ block: 'nearest' });
}

/** Something that a panel asks of the server. */
export function useErrand(): Errand {
  const [unfinished, error] = [useSignal(0), useSignal<string | null>(null)];
  const last = useRef<Promise<unknown>>(Promise.resolve());
  const queue: Errand['queue'] = (work) => {
    unfinished.value++;
    error.value = null;
    last.current = last.current
      .then(work)
      .catch((cause: unknown) => (error.value = (cause as Error).message))
      .finally(() => unfinished.value--);
  };
  return {
    isBusy: unfinished.value > 0,
    run: (work) => (unfinished.peek() === 0 ? queue(work) : undefined),
    queue,
    problem: error.value ? (
      <p ref={reveal} role="alert" class="error">
        {error.value}
      </p>
    ) : null,
  };
}
