import { hexFromRgb } from '@spillway/shared/voxels/palette';
import type { Markers } from '../../render/overlays/markers';
import type { Status } from '../../state/status';
import type { Callout } from './callout';

export interface NameTagsDeps {
  readonly markers: Markers;
  readonly status: Status;
}

/**
 * How far, in pixels, a tag may stand from its spot. A cursor's tag stays close or is left out, so that a class looking
 * at one spot does not bury it in names.
 */
const REACH = { cursor: 10, ping: 90 };

/** Returns a name tag for each ping, and then one for each other player's figure or cursor. */
export function nameTagsOf({ markers, status }: NameTagsDeps): Callout[] {
  const players = status.labelledPlayers.value;
  return markers.names.value
    .toSorted((a, b) => Number(b.id[1]) - Number(a.id[1]))
    .flatMap(({ id: [seat, isPing], x, y }) => {
      const player = players.get(seat);
      if (!player) return [];
      const kind = isPing ? 'ping' : 'cursor';
      const label = (
        <span class="tag">
          <bdi>{player.label}</bdi>
          {isPing && ': look here'}
        </span>
      );
      return {
        key: `${kind} ${seat}`,
        x,
        y,
        color: hexFromRgb(player.color),
        reach: REACH[kind],
        moves: true,
        label,
      };
    });
}
