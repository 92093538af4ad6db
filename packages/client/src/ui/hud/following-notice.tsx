import type { JSX } from 'preact';
import type { Following } from '../../presence/following';

/** Says whom the camera follows, or why the owner has moved it, and offers the ways out. */
export function FollowingNotice({ following }: { following: Following }): JSX.Element | null {
  const [player, gathering] = [following.player.value, following.gathering.value];
  if (gathering)
    return (
      <p class="toast mode">
        <span>
          <bdi>{gathering.by}</bdi> {player ? 'is showing everybody their view' : 'gathered everybody here'}
        </span>
        <button class="plain" onClick={() => following.goBack()}>
          Go back
        </button>
        <button class="plain" onClick={() => following.stay()}>
          Stay here
        </button>
      </p>
    );
  return (
    player && (
      <p class="toast mode">
        <span>
          Following <bdi>{player.name}</bdi>
        </span>
        <button class="plain" onClick={() => following.stop()}>
          Stop following
        </button>
      </p>
    )
  );
}
