import type { Fixture } from '@spillway/shared/fixtures/fixture';
import type { JSX } from 'preact';
import type { PanelProps } from '../../fixtures/kind';
import { viewOfKind } from '../../fixtures/kinds';
import type { Game } from '../../session/game';
import { Card, Guarded } from '../widgets/controls';

interface Props {
  game: Game;
  id: string;
  fixture: Fixture;
}

export function FixturePanel({ game, id, fixture }: Props): JSX.Element {
  const close = (): void => void (game.viewState.selected.value = null);
  if (game.optimistic.isWaiting(id)) {
    return (
      <Card title={id} onClose={close}>
        <p class="quiet">It starts once the server has it.</p>
      </Card>
    );
  }
  const { Readout, Controls } = viewOfKind(fixture);
  const { optimistic, viewState, units, replica } = game;
  const props: PanelProps<Fixture> = {
    ...{ id, fixture, units, riding: viewState.riding },
    states: () => replica.world?.states,
    adjust: (changes) => optimistic.adjust(id, changes),
    setGate: (height) => optimistic.setGate(id, height),
    ride() {
      viewState.riding.value = id;
      viewState.map.value = false;
    },
  };
  return (
    <Card title={id} onClose={close}>
      {Readout && <Readout {...props} />}
      <Guarded denial={game.status.whyDenied('edit')}>
        <Controls {...props} />
        <button
          class="plain"
          onClick={() => void game.send({ tool: 'removeFixture', id }, game.tools.beginStroke())}
        >
          Remove
        </button>
      </Guarded>
    </Card>
  );
}
