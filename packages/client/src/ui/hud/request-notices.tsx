import { signal } from '@preact/signals';
import type { JSX } from 'preact';
import { type PendingRequest, pendingRequests } from '../../session/pending-requests';

/** Why a request failed after the panel that made it was closed. */
export const unseenFailure = signal<string | null>(null);

/** A `ref` that scrolls a message into view when it appears. */
export function reveal(element: Element | null): void {
  element?.scrollIntoView({ block: 'nearest' });
}

interface Options {
  /** Whether to show a Cancel button. A dialog whose own Cancel ends its request leaves it out. */
  hasCancel?: boolean;
}

/** Shows the pending requests, with buttons to cancel or retry them. Requests with the same label are shown as one. */
export function RequestNotices({ hasCancel = true }: Options): JSX.Element {
  const all = [...pendingRequests.value.values()];
  const labels = [...new Set(all.map(({ label }) => label))];
  return (
    <div class="requests" role="status">
      {labels.map((label) => (
        <RequestNotice
          key={label}
          {...{ label, hasCancel }}
          requests={all.filter((each) => each.label === label)}
        />
      ))}
      {unseenFailure.value && (
        <div class="toast request">
          <p>{unseenFailure.value}</p>
          <button class="plain" onClick={() => (unseenFailure.value = null)}>
            Close
          </button>
        </div>
      )}
    </div>
  );
}

function RequestNotice({
  label,
  requests,
  hasCancel,
}: Options & { label: string; requests: PendingRequest[] }): JSX.Element {
  const failed = requests.find(({ retry }) => retry);
  const problem = (failed ?? requests.find((each) => each.problem))?.problem;
  return (
    <div ref={reveal} class="toast request">
      <p>
        <b>{label}</b> {problem ?? <progress aria-label={label} />}
      </p>
      {failed && (
        <button class="primary" onClick={() => requests.forEach(({ retry }) => retry?.())}>
          Try again
        </button>
      )}
      {hasCancel && (
        <button class="plain" onClick={() => requests.forEach(({ cancel }) => cancel())}>
          Cancel
        </button>
      )}
    </div>
  );
}
