import type { Fixture, FixtureKind } from '@spillway/shared/fixtures/fixture';
import type { JSX } from 'preact';
import type { Game } from '../app/game';
import { KINDS } from '../tools/placing';
import type { ToolName } from '../tools/tools';
import type { Callout } from './callouts';

/** How far, in pixels, a pin may stand from its fixture. */
const REACH = 120;

/** The order in which pins choose their places. A boat's is last, so that it pushes no other about as it sails. */
const ORDER: readonly FixtureKind[] = ['gate', 'gauge', 'fountain', 'spring', 'sink', 'boat'];

/** These tools need every spot of the ground, so they leave only the pins that they have a use for. */
const KINDS_WITH_TOOL: Partial<Record<ToolName, readonly FixtureKind[]>> = {
  measure: ['gauge'],
  point: [],
  select: [],
};

/** A pin for each fixture that is in sight. */
export function pinsOf(game: Game): Callout[] {
  const { markers, dials, outlook, hands } = game;
  const kinds = outlook.pins.value ? (KINDS_WITH_TOOL[hands.toolName.value] ?? ORDER) : [];
  return kinds.flatMap((kind) =>
    markers.pins.value.flatMap(({ id, x, y }) => {
      const fixture = dials.fixtures.value.get(id);
      if (fixture?.kind !== kind || outlook.riding.value === id) return [];
      const label = pinOf(game, id, fixture);
      return {
        key: `pin ${id}`,
        x,
        y,
        color: KINDS[kind].color,
        reach: REACH,
        moves: kind === 'boat',
        label,
      };
    }),
  );
}

/** A button that opens the fixture's panel. A gate's also says when it is open. */
function pinOf({ outlook }: Game, id: string, fixture: Fixture): JSX.Element {
  const { icon: Icon } = KINDS[fixture.kind];
  return (
    <button
      class="pin"
      aria-label={id}
      aria-current={outlook.selected.value === id}
      onClick={() => (outlook.selected.value = id)}
    >
      <Icon size={15} aria-hidden />
      <span class={fixture.kind === 'fountain' || fixture.kind === 'gate' ? 'always' : ''}>
        <bdi>{id}</bdi>
        {fixture.kind === 'gate' && fixture.height === 0 && ', open'}
      </span>
    </button>
  );
}
