import { type Fixture, layersOf } from '@spillway/shared/fixtures/fixture';
import type { JSX } from 'preact';
import type { Game } from '../app/game';
import { KINDS } from '../tools/placing';

/** A button over each fixture. It opens the fixture's panel, and works a gate. */
export function Pins({ game: { markers, dials, outlook, status } }: { game: Game }): JSX.Element {
  const mayEdit = !status.objectionTo('edit');
  const click = (id: string, fixture: Fixture): void => {
    if (fixture.kind === 'gate' && mayEdit)
      dials.adjust(id, { height: fixture.height > 0 ? 0 : layersOf(fixture) });
    outlook.selected.value = id;
  };
  return (
    <>
      {markers.pins.value.map(({ id, x, y }) => {
        const fixture = dials.fixtures.value.get(id);
        if (!fixture || !outlook.pins.value || outlook.riding.value === id) return null;
        const { icon: Icon, color } = KINDS[fixture.kind];
        const action = fixture.kind !== 'gate' || !mayEdit ? '' : fixture.height > 0 ? 'Open ' : 'Shut ';
        return (
          <button
            key={id}
            class="pin"
            style={{ left: `${100 * x}%`, top: `${100 * y}%`, background: color }}
            aria-label={`${action}${id}`}
            aria-current={outlook.selected.value === id}
            onClick={() => click(id, fixture)}
          >
            <Icon size={15} aria-hidden />
            <span class={fixture.kind === 'fountain' || action ? 'always' : ''}>
              {action}
              <bdi>{id}</bdi>
            </span>
          </button>
        );
      })}
    </>
  );
}
