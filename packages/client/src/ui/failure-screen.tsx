import type { JSX } from 'preact';
import { HOME } from '../app/address';
import type { Game } from '../app/game';
import type { Failure } from '../app/status';
import { count } from '../app/wording';
import { QuestionDialog } from './dialog';
import { Checkpoints } from './owner/checkpoints';

const OTHER_VERSION = 409;

const TITLES: Partial<Record<number, string>> = {
  403: 'You cannot join this world',
  404: 'This link does not work',
  [OTHER_VERSION]: 'This page is out of date',
};

export function FailureScreen({ game, failure }: { game: Game; failure: Failure }): JSX.Element {
  const { message, httpStatus, lostEdits } = failure;
  const title = TITLES[httpStatus ?? 0];
  // A damaged world does not open, and so its panel is out of reach.
  const mayRestore = !title && game.invitations.info.value?.role === 'owner';
  const isFinal = httpStatus === 403 || httpStatus === 404;
  return (
    <div class="curtain" role="alert">
      <h1>{title ?? 'Spillway cannot open this world'}</h1>
      <p>{message}</p>
      {lostEdits > 0 && <p>{count(lostEdits, 'edit')} of yours could not be stored.</p>}
      <div class="row even">
        <a class={isFinal ? 'primary' : 'plain'} href={HOME}>
          Home page
        </a>
        <button class={isFinal ? 'plain' : 'primary'} onClick={() => location.reload()}>
          {httpStatus === OTHER_VERSION ? 'Reload' : 'Try again'}
        </button>
      </div>
      {mayRestore && (
        <details class="panel rescue">
          <summary>If it is damaged, restore a checkpoint</summary>
          <div class="lines">
            <Checkpoints game={game} />
          </div>
          <QuestionDialog />
        </details>
      )}
    </div>
  );
}
