import type { JSX } from 'preact';
import { HOME } from '../app/address';
import type { Failure } from '../app/status';
import { count } from '../app/wording';

const OTHER_VERSION = 409;

const TITLES: Partial<Record<number, string>> = {
  403: 'You cannot join this world',
  404: 'This link does not work',
  [OTHER_VERSION]: 'This page is out of date',
};

export function FailureScreen({ message, httpStatus, lostEdits }: Failure): JSX.Element {
  const isFinal = httpStatus === 403 || httpStatus === 404;
  return (
    <div class="curtain" role="alert">
      <h1>{TITLES[httpStatus ?? 0] ?? 'Spillway cannot open this world'}</h1>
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
    </div>
  );
}
