import type { ChallengeName } from '@spillway/shared/challenges/levels/catalog';
import type { JSX } from 'preact';
import { startWorld } from '../session/worlds';
import { useAsyncAction } from '../ui/widgets/async-action';

/** Starts a built-in challenge in a new world. The present world stays in the list on the home page. */
export function StartButton({ challenge, text }: { challenge: ChallengeName; text: string }): JSX.Element {
  const asyncAction = useAsyncAction();
  return (
    <>
      <button
        class="primary"
        aria-busy={asyncAction.isBusy}
        onClick={() => asyncAction.run(() => startWorld({ challenge }))}
      >
        {text}
      </button>
      {asyncAction.problem}
    </>
  );
}
