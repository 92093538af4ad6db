import type { Fixture } from '@spillway/shared/fixtures/fixture';
import type { JSX } from 'preact';
import type { Game } from '../app/game';
import type { PanelProps } from '../fixtures/kind';
import { viewOfKind } from '../fixtures/kinds';
import { Card, Guarded } from './controls';

interface Props {
  game: Game;
  id: string;
  fixture: Fixture;
}

export function FixturePanel({ game, id, fixture }: Props): JSX.Element {
  const close = (): void => void (game.outlook.selected.value = null);
  if (game.dials.isWaiting(id)) {
    return (
      <Card title={id} onClose={close}>
        <p class="quiet">It starts once the server has it.</p>
      </Card>
    );
  }
  const { Readout, Controls } = viewOfKind(fixture);
  const { dials, outlook, measures, replica } = game;
  const props: PanelProps<Fixture> = {
    ...{ id, fixture, measures, riding: outlook.riding },
    states: () => replica.world?.states,
    adjust: (changes) => dials.adjust(id, changes),
    setGate: (height) => dials.setGate(id, height),
    ride() {
      outlook.riding.value = id;
      outlook.map.value = false;
    },
  };
  return (
    <Card title={id} onClose={close}>
      {Readout && <Readout {...props} />}
      <Guarded objection={game.status.objectionTo('edit')}>
        <Controls {...props} />
        <button
          class="plain"
          onClick={() => void game.send({ tool: 'removeFixture', id }, game.hands.beginStroke())}
        >
          Remove
        </button>
      </Guarded>
    </Card>
  );
}
