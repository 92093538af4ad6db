import { LIMITS } from '@spillway/shared/limits';
import type { Replica } from '@spillway/shared/sync/replica/replica';
import { hexFromRgb } from '@spillway/shared/voxels/palette';
import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import type { Engine } from '../../engine/engine';
import type { Status } from '../../state/status';
import { DenialNotice } from '../widgets/controls';
import { boundTo, panelState } from '../widgets/panel-state';

export interface ChatPanelDeps {
  readonly status: Status;
  readonly replica: Pick<Replica<Engine>, 'say'>;
}

export function ChatPanel({ game: { status, replica } }: { game: ChatPanelDeps }): JSX.Element {
  const [log, field] = [useRef<HTMLUListElement>(null), useRef<HTMLInputElement>(null)];
  const denial = status.whyDenied('chat');
  const lines = status.chat.value;
  const draft = panelState('chat draft', '');
  // Keys that are typed before the next frame would otherwise run shortcuts.
  useLayoutEffect(() => field.current?.focus(), []);
  useEffect(() => log.current?.scrollTo(0, log.current.scrollHeight), [lines]);
  const say = (event: Event): void => {
    event.preventDefault();
    const text = draft.value.replace(/\p{Cc}/gu, ' ').trim();
    if (!text || denial) return;
    if (status.connection.value !== 'connected')
      return status.notify('There is no chat until the connection is back.');
    replica.say(text);
    draft.value = '';
  };
  return (
    <>
      <ul ref={log} class="chat" role="log">
        {lines.map(({ name, color, text }, i) => (
          <li key={i}>
            <bdi style={{ color: hexFromRgb(color) }}>{name}</bdi> <bdi>{text}</bdi>
          </li>
        ))}
      </ul>
      <DenialNotice text={denial} />
      <form class="field" onSubmit={say}>
        <input
          ref={field}
          type="text"
          {...boundTo(draft)}
          // A disabled field loses the focus, and the rest of a sentence would run shortcuts.
          readOnly={denial !== null}
          aria-label="Say something"
          placeholder="Say something"
          enterKeyHint="send"
          maxLength={LIMITS.chatLength}
        />
      </form>
    </>
  );
}
