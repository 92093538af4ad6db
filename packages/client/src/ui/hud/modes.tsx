import type { JSX } from 'preact';
import type { DropIn } from '../../body/drop-in';
import type { OptimisticSettings } from '../../state/optimistic-settings';
import type { ViewState } from '../../state/view-state';

interface Props {
  dropIn: DropIn;
  viewState: ViewState;
  optimistic: OptimisticSettings;
}

/** Says when the player walks, rides or flies, and offers a way out that needs no keyboard. */
export function Modes({ dropIn, viewState, optimistic }: Props): JSX.Element {
  const { riding, flying } = viewState;
  const walk = dropIn.walk.value;
  return (
    <>
      {dropIn.isChoosing.value && (
        <p class="toast mode">
          Choose where to start
          <button class="plain" onClick={() => void dropIn.enter()}>
            In the middle
          </button>
        </p>
      )}
      {walk && <walk.Notice />}
      {riding.value !== null && optimistic.fixtures.value.has(riding.value) && (
        <p class="toast mode">
          <span>
            Riding <bdi>{riding.value}</bdi>
          </span>
          <button class="plain" onClick={() => (riding.value = null)}>
            Get off
          </button>
        </p>
      )}
      {flying.value && (
        <p class="toast mode">
          Flying
          <button class="plain" title="Stop flying (F)" onClick={() => (flying.value = false)}>
            Stop flying
          </button>
        </p>
      )}
    </>
  );
}
