import { type Fixture, type FixtureKind, KIND_NAMES } from '@spillway/shared/fixtures/fixture';
import type { World } from '@spillway/shared/world/world';
import type { JSX } from 'preact';
import { viewOfKind } from '../../fixtures/kinds';
import type { Markers } from '../../render/overlays/markers';
import type { OptimisticSettings } from '../../state/optimistic-settings';
import type { ViewState } from '../../state/view-state';
import type { Units } from '../../text/units';
import type { ToolController } from '../../tools/tool-controller';
import type { ToolName } from '../../tools/tools';
import type { Callout } from './callout';

export interface PinsDeps {
  readonly markers: Markers;
  readonly units: Units;
  readonly replica: { readonly world: World | null };
  readonly viewState: ViewState;
  readonly optimistic: OptimisticSettings;
  readonly tools: Pick<ToolController, 'toolName'>;
}

/** How far, in pixels, a pin may stand from its fixture. */
const REACH = 120;

/** The order in which pins choose their places. */
const ORDER = KIND_NAMES.toSorted(
  (a, b) => viewOfKind({ kind: a }).pin.rank - viewOfKind({ kind: b }).pin.rank,
);

/** The kinds whose pins stay visible with these tools, which must be able to click any spot of the ground. */
const KINDS_WITH_TOOL: Partial<Record<ToolName, readonly FixtureKind[]>> = {
  measure: ['gauge'],
  point: [],
  dye: [],
  floats: [],
  select: [],
};

/** A pin for each fixture that is in sight. */
export function pinsOf(game: PinsDeps): Callout[] {
  const { markers, optimistic, viewState, tools } = game;
  const kinds = viewState.pins.value ? (KINDS_WITH_TOOL[tools.toolName.value] ?? ORDER) : [];
  return kinds.flatMap((kind) =>
    markers.pins.value.flatMap(({ id, x, y }) => {
      const fixture = optimistic.fixtures.value.get(id);
      if (fixture?.kind !== kind || viewState.aboard.value === id) return [];
      const label = <Pin {...{ game, id, fixture }} units={game.units} />;
      return {
        key: `pin ${id}`,
        x,
        y,
        color: viewOfKind(fixture).color,
        reach: REACH,
        moves: kind === 'boat',
        label,
      };
    }),
  );
}

interface PinProps {
  game: PinsDeps;
  id: string;
  fixture: Fixture;
  units: Units;
}

/**
 * A button that opens the fixture's panel. A component that reads a signal is not rendered again for the same props, so
 * a pin costs nothing while it only moves.
 */
function Pin({ game: { viewState, replica }, id, fixture, units }: PinProps): JSX.Element {
  const { icon: Icon, pin } = viewOfKind(fixture);
  return (
    <button
      class="pin"
      aria-label={id}
      aria-current={viewState.selected.value === id}
      onClick={() => (viewState.selected.value = id)}
    >
      <Icon size={15} aria-hidden />
      <span class={pin.caption ? 'always' : ''}>
        <bdi>{id}</bdi>
        {pin.caption?.(fixture)}
      </span>
      {pin.Reading && (
        <span class="always">
          <pin.Reading key={id} {...{ id, units }} world={() => replica.world} />
        </span>
      )}
    </button>
  );
}
