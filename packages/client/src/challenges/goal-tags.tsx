import { capitalized } from '@spillway/shared/challenges/goals/goal-spec';
import type { Markers } from '../render/overlays/markers';
import { ZONE_COLORS } from '../render/overlays/zones';
import type { Callout } from '../ui/callouts/callout';

/** How far, in pixels, a tag may stand from its place. */
const REACH = 70;

/** Returns a tag for each named zone that is in sight. */
export function goalTagsOf({ markers }: { markers: Markers }): Callout[] {
  return markers.zones.value.map(({ id: { name = '', look, box }, x, y }) => ({
    ...{ key: `zone ${name} ${String(box)}`, x, y, color: ZONE_COLORS[look], reach: REACH, moves: false },
    label: (
      <span class="tag">
        <bdi>{capitalized(name)}</bdi>
      </span>
    ),
  }));
}
