import { LIMITS } from '@spillway/shared/limits';
import type { JSX } from 'preact';
import type { Game } from '../app/game';
import { colorOfSeat, playerName } from '../app/identity';

/** Who is here, one's own name, and the link that brings others. */
export function PeoplePanel({ game }: { game: Game }): JSX.Element {
  const { players, seat } = game.status;
  const isLocal = ['localhost', '127.0.0.1', '[::1]'].includes(location.hostname);
  const rename = (input: HTMLInputElement): void => {
    const name = input.value.replace(/\p{Cc}/gu, ' ').trim();
    if (name) game.rename(name);
    input.value = playerName.value;
  };
  return (
    <>
      <label class="field">
        Your name
        <input
          type="text"
          defaultValue={playerName.value}
          maxLength={LIMITS.nameLength}
          onChange={(event) => rename(event.currentTarget)}
        />
      </label>
      <ul class="people">
        {players.value.map((player) => (
          <li key={player.seat}>
            <i style={{ background: colorOfSeat(player.seat) }} />
            <bdi>{player.name}</bdi>
            {player.seat === seat.value && <span class="quiet">you</span>}
          </li>
        ))}
      </ul>
      <label class="field">
        Anyone with this link can join and edit
        <input type="text" readOnly value={game.link} onFocus={(event) => event.currentTarget.select()} />
      </label>
      {isLocal && (
        <p class="quiet">
          This address works on this computer only. Start Spillway with --host 0.0.0.0, and it prints one for
          your network.
        </p>
      )}
    </>
  );
}

/** The names over the other players' cursors. */
export function NameTags({ game }: { game: Game }): JSX.Element {
  const { players } = game.status;
  return (
    <>
      {game.markers.names.value.map(({ id: seat, x, y }) => (
        <bdi
          key={seat}
          class="tag"
          style={{ left: `${100 * x}%`, top: `${100 * y}%`, background: colorOfSeat(seat) }}
        >
          {players.value.find((player) => player.seat === seat)?.name}
        </bdi>
      ))}
    </>
  );
}
