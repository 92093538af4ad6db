import { useComputed } from '@preact/signals';
import { hexFromRgb } from '@spillway/shared/voxels/palette';
import type { JSX } from 'preact';
import type { Game } from '../app/game';
import { tellApart } from '../app/namesakes';

/** The names over the other players' cursors, and over the spots that anybody points at. */
export function NameTags({ game: { markers, status } }: { game: Game }): JSX.Element {
  const players = useComputed(() => tellApart(status.players.value));
  return (
    <>
      {markers.names.value.map(({ id: [seat, isPing], x, y }) => {
        const player = players.value.find((each) => each.seat === seat);
        return (
          player && (
            <span
              key={`${seat} ${isPing}`}
              class="tag"
              style={{ left: `${100 * x}%`, top: `${100 * y}%`, background: hexFromRgb(player.color) }}
            >
              <bdi>{player.label}</bdi>
              {isPing && ': look here'}
            </span>
          )
        );
      })}
    </>
  );
}
