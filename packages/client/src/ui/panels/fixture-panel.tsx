import type { Fixture } from '@spillway/shared/fixtures/fixture';
import type { Replica } from '@spillway/shared/sync/replica/replica';
import type { JSX } from 'preact';
import type { ChallengeSession } from '../../challenges/challenge-session';
import type { Engine } from '../../engine/engine';
import type { BoatActions, PanelProps } from '../../fixtures/kind';
import { viewOfKind } from '../../fixtures/kinds';
import type { CommandSender } from '../../session/command-sender';
import type { OptimisticSettings } from '../../state/optimistic-settings';
import type { Status } from '../../state/status';
import type { ViewState } from '../../state/view-state';
import type { Units } from '../../text/units';
import type { ToolController } from '../../tools/tool-controller';
import { Card, DenialNotice, DisabledIfDenied } from '../widgets/controls';

export interface FixturePanelDeps extends CommandSender {
  readonly status: Status;
  readonly challenge: Pick<ChallengeSession, 'whyFixed'>;
  readonly viewState: ViewState;
  readonly optimistic: OptimisticSettings;
  readonly units: Units;
  readonly boating: BoatActions;
  readonly replica: Pick<Replica<Engine>, 'world'>;
  readonly tools: Pick<ToolController, 'beginStroke'>;
}

interface Props {
  game: FixturePanelDeps;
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
  const { optimistic, boating, units, replica } = game;
  const props: PanelProps<Fixture> = {
    ...{ id, fixture, units, boating, players: game.status.players.value },
    fixtures: optimistic.fixtures.value,
    world: () => replica.world,
    states: () => replica.world?.states,
    adjust: (changes) => optimistic.adjust(id, changes),
    setGate: (height) => optimistic.setGate(id, height),
  };
  return (
    <Card title={id} onClose={close}>
      {Readout && <Readout {...props} />}
      <DenialNotice text={game.challenge.whyFixed(id)} />
      <DisabledIfDenied denial={game.status.whyDenied('edit') ?? game.challenge.whyFixed(id)}>
        <Controls {...props} />
        <button
          class="plain"
          onClick={() => void game.send({ tool: 'removeFixture', id }, game.tools.beginStroke())}
        >
          Remove
        </button>
      </DisabledIfDenied>
    </Card>
  );
}
