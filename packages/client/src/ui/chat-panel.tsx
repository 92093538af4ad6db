import { LIMITS } from '@spillway/shared/limits';
import { hexFromRgb } from '@spillway/shared/voxels/palette';
import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { Game } from '../app/game';
import { Objection } from './controls';

export function ChatPanel({ game: { status, replica } }: { game: Game }): JSX.Element {
  const [log, field] = [useRef<HTMLUListElement>(null), useRef<HTMLInputElement>(null)];
  const objection = status.objectionTo('chat');
  const lines = status.chat.value;
  useEffect(() => field.current?.focus(), []);
  useEffect(() => log.current?.scrollTo(0, log.current.scrollHeight), [lines]);
  const say = (event: Event): void => {
    event.preventDefault();
    const text = field.current?.value.replace(/\p{Cc}/gu, ' ').trim();
    if (!text || !field.current) return;
    if (status.connection.value !== 'connected')
      return status.notify('There is no chat until the connection is back.');
    replica.say(text);
    field.current.value = '';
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
      <Objection text={objection} />
      <form class="field" onSubmit={say}>
        <input
          ref={field}
          type="text"
          disabled={objection !== null}
          aria-label="Say something"
          placeholder="Say something"
          enterKeyHint="send"
          maxLength={LIMITS.chatLength}
        />
      </form>
    </>
  );
}
