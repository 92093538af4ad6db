import {
  CONTROLS,
  INLET,
  isStreamTable,
  profileOf,
} from '@spillway/shared/terrain/generators/stream-table-plan';
import { ONE } from '@spillway/shared/water/units';
import type { JSX } from 'preact';
import type { CommandSender } from '../../session/command-sender';
import type { OptimisticSettings } from '../../state/optimistic-settings';
import { confirmed } from '../../state/questions';
import type { Status } from '../../state/status';
import type { ViewState } from '../../state/view-state';
import type { Units } from '../../text/units';
import { DenialNotice, DisabledIfDenied, Slider } from '../widgets/controls';
import { Disclosure, panelState } from '../widgets/panel-state';

export interface StreamTablePanelDeps extends CommandSender {
  readonly status: Status;
  readonly viewState: ViewState;
  readonly optimistic: OptimisticSettings;
  readonly units: Units;
}

/** The stream table's controls. Other worlds have none. */
export function StreamTablePanel({ game }: { game: StreamTablePanelDeps }): JSX.Element | null {
  const { status, viewState } = game;
  const spec = status.spec.value;
  if (!spec || !isStreamTable(spec)) return null;
  const denial = status.whyDenied('configure');
  return (
    <section class="panel card" aria-label="Stream table">
      <Disclosure title="Stream table" isOpenAtFirst>
        <div class="table-controls">
          <DenialNotice text={denial} />
          <DisabledIfDenied denial={status.whyDenied('edit')}>
            <InletControls game={game} />
          </DisabledIfDenied>
          <DisabledIfDenied denial={denial}>
            <BaseLevel game={game} />
            <Screed game={game} />
          </DisabledIfDenied>
          <button class="plain" onClick={() => (viewState.section.value = profileOf(spec.size))}>
            Show the long profile
          </button>
        </div>
      </Disclosure>
    </section>
  );
}

function InletControls({ game: { optimistic, units } }: { game: StreamTablePanelDeps }): JSX.Element {
  const inlet = optimistic.fixtures.value.get(INLET);
  if (inlet?.kind !== 'spring')
    return <p class="quiet">The Inlet has been removed. Place a Spring instead.</p>;
  const feed = inlet.sand ?? 0;
  return (
    <>
      <Slider
        label="Discharge"
        help="The water that the Inlet gives"
        value={inlet.rate}
        range={CONTROLS.discharge.range}
        text={units.formatDischarge(inlet.rate)}
        onInput={(rate) => optimistic.adjust(INLET, { rate })}
      />
      <Slider
        label="Sand feed"
        help="The sand that the Inlet gives"
        value={feed}
        range={CONTROLS.feed.range}
        step={0.1}
        text={feed > 0 ? units.formatDischarge(feed) : 'none'}
        onInput={(sand) => optimistic.adjust(INLET, { sand })}
      />
    </>
  );
}

function BaseLevel({ game: { optimistic, units } }: { game: StreamTablePanelDeps }): JSX.Element {
  const level = optimistic.settings.value.seaLevel / ONE;
  return (
    <Slider
      label="Base level"
      help="The height of the sea that the river ends in"
      value={level}
      range={CONTROLS.baseLevel.range}
      step={0.5}
      text={units.formatHeight(level)}
      onInput={(height) => optimistic.configure({ seaLevel: height * ONE })}
    />
  );
}

/** The slope is this player's own choice until the sand is laid at it. */
function Screed({ game }: { game: StreamTablePanelDeps }): JSX.Element {
  const percent = panelState('table slope', 100 * CONTROLS.slope.start);
  const [min, max] = CONTROLS.slope.range;
  const reset = async (): Promise<void> => {
    const text = 'The river’s work is smoothed away for everybody, and Undo does not bring it back.';
    if (await confirmed('Reset the sand?', text, 'Reset'))
      await game.send({ tool: 'screed', slope: percent.value / 100 });
  };
  return (
    <>
      <Slider
        label="Slope"
        help="The slope that the next reset lays the sand at"
        value={percent.value}
        range={[100 * min, 100 * max]}
        text={`${percent.value}%`}
        onInput={(value) => (percent.value = value)}
      />
      <button class="primary" onClick={() => void reset()}>
        Reset the sand at {percent.value}%
      </button>
    </>
  );
}
