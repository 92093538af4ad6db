import { kindOfSide } from '@spillway/shared/water/world-sides';
import type { Markers } from '../../render/overlays/markers';
import type { OptimisticSettings } from '../../state/optimistic-settings';
import { SIDE_KINDS, SIDE_LABELS } from '../../text/sides';
import type { Callout } from './callout';

/** How far, in pixels, a tag may stand from its side. */
const REACH = 60;

/** Returns a tag for each marked side of the world, which names it and what lies beyond it. */
export function sideTagsOf({
  markers,
  optimistic,
}: {
  markers: Markers;
  optimistic: OptimisticSettings;
}): Callout[] {
  return markers.sides.value.map(({ id: side, x, y }) => {
    const { label, color } = SIDE_KINDS[kindOfSide(optimistic.settings.value, side)];
    const tag = (
      <span class="tag">
        {SIDE_LABELS[side]}: {label.toLowerCase()}
      </span>
    );
    return { key: `side ${side}`, x, y, color, reach: REACH, moves: false, label: tag };
  });
}
