import { signal } from '@preact/signals';
import { LIMITS } from '@spillway/shared/limits';
import { cleanName } from '@spillway/shared/names';
import type { Player } from '@spillway/shared/sync/protocol/protocol';
import { hexFromRgb } from '@spillway/shared/voxels/palette';
import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import type { Following } from '../../presence/following';
import type { OtherPlayers } from '../../presence/other-players';
import { PLAYER_COLORS, playerColor, playerName } from '../../session/identity';
import type { Status } from '../../state/status';
import type { ViewState } from '../../state/view-state';
import { useShortList } from '../widgets/short-list';

export interface PeoplePanelDeps {
  readonly status: Status;
  readonly following: Following;
  readonly presence: { readonly others: Pick<OtherPlayers, 'ranks'> };
  setIdentity(name: string, color: number): void;
  goTo(seat: number): void;
}

/** How many players of a crowd are listed. */
const CROWD_ROWS = 10;

const nameNeedsFocus = signal(false);

/** Opens the panel with the player's name selected, so that typing replaces it. */
export function editOwnName(viewState: ViewState): void {
  viewState.panel.value = 'People';
  nameNeedsFocus.value = true;
}

/** Lists the players who are here, to visit or follow, and lets this player change their name and colour. */
export function PeoplePanel({ game }: { game: PeoplePanelDeps }): JSX.Element {
  const { following } = game;
  const { players, labelledPlayers, seat, permissions } = game.status;
  // The distances are those of when the panel opened, so that no row moves from under the pointer.
  const ranks = useMemo(() => game.presence.others.ranks(), []);
  const followedSeat = useMemo(() => following.player.peek()?.seat, []);
  const groupOf = (player: Player): number =>
    [player.seat === seat.value, player.seat === followedSeat, player.role === 'owner', true].indexOf(true);
  const rankOf = (player: Player): number => ranks.get(player.seat) ?? Number.MAX_VALUE;
  const compare = (a: Player, b: Player): number => groupOf(a) - groupOf(b) || rankOf(a) - rankOf(b);
  const list = useShortList([...labelledPlayers.value.values()], CROWD_ROWS, compare);
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    if (!nameNeedsFocus.value) return;
    nameNeedsFocus.value = false;
    field.current?.focus();
    field.current?.select();
  }, [nameNeedsFocus.value]);
  const rename = (input: HTMLInputElement): void => {
    const name = cleanName(input.value);
    if (name) game.setIdentity(name, playerColor.value);
    input.value = playerName.value;
  };
  return (
    <>
      <label class="field">
        Your name
        <input
          ref={field}
          type="text"
          defaultValue={playerName.value}
          maxLength={LIMITS.nameLength}
          onChange={(event) => rename(event.currentTarget)}
        />
      </label>
      <div class="row swatches" role="group" aria-label="Your colour">
        {Object.entries(PLAYER_COLORS).map(([name, rgb]) => (
          <button
            key={name}
            class="swatch"
            style={{ background: hexFromRgb(rgb) }}
            aria-label={name}
            aria-pressed={playerColor.value === rgb}
            onClick={() => game.setIdentity(playerName.value, rgb)}
          />
        ))}
      </div>
      {list.search}
      <ul class="people">
        {list.rows.map((player) => (
          <li key={player.seat}>
            <i style={{ background: hexFromRgb(player.color) }} />
            <bdi>{player.label}</bdi>
            {player.role !== 'edit' && (
              <span class="quiet">{player.role === 'owner' ? 'owner' : 'looking'}</span>
            )}
            {player.seat === seat.value ? (
              <span class="quiet">you</span>
            ) : (
              <>
                <button
                  class="plain"
                  aria-label={`Go to ${player.name}`}
                  onClick={() => game.goTo(player.seat)}
                >
                  Go to
                </button>
                <button
                  class="plain"
                  aria-label={`Follow ${player.name}`}
                  aria-pressed={following.player.value?.seat === player.seat}
                  onClick={() =>
                    following.player.value?.seat === player.seat ? following.stop() : following.start(player)
                  }
                >
                  Follow
                </button>
              </>
            )}
          </li>
        ))}
      </ul>
      {list.rest}
      {permissions.value?.role === 'owner' && players.value.length > 1 && (
        <button
          class="plain"
          title="Everybody follows you, until they move their own view"
          onClick={() => following.gather()}
        >
          Gather everybody
        </button>
      )}
    </>
  );
}
