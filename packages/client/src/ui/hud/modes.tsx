import type { JSX } from 'preact';
import { BoatNotice, type BoatNoticeDeps } from '../../boats/boat-notice';
import type { DropIn } from '../../body/drop-in';
import type { ViewState } from '../../state/view-state';

interface Props extends BoatNoticeDeps {
  dropIn: DropIn;
  viewState: ViewState;
}

/** Says when the player walks, sits in a boat or flies, and offers a way out that needs no keyboard. */
export function Modes({ dropIn, viewState, ...boatProps }: Props): JSX.Element {
  const { aboard, flying } = viewState;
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
      {walk && (aboard.value === null ? <walk.Notice /> : <BoatNotice walk={walk} {...boatProps} />)}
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
