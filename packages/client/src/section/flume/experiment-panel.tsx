import { useSignal } from '@preact/signals';
import { type Gate, layersOf } from '@spillway/shared/fixtures/gate';
import { DAM, JUMP, WEIR } from '@spillway/shared/terrain/generators/flume-plan';
import type { JSX } from 'preact';
import type { CommandSender } from '../../session/command-sender';
import type { OptimisticSettings } from '../../state/optimistic-settings';
import type { Status } from '../../state/status';
import type { Units } from '../../text/units';
import { Choice, DisabledIfDenied, Slider } from '../../ui/widgets/controls';
import { panelState } from '../../ui/widgets/panel-state';
import type { Comparison, Figure } from './comparison';
import { type Bench, refillCommands } from './experiments';

export interface ExperimentDeps extends CommandSender {
  readonly status: Status;
  readonly optimistic: OptimisticSettings;
  readonly units: Units;
}

interface ControlsProps {
  game: ExperimentDeps;
  bench: Bench;
}

/** An experiment's controls, and its figures beside the theory's. */
export function ExperimentPanel({
  comparison,
  ...props
}: ControlsProps & { comparison?: Comparison }): JSX.Element {
  const { game, bench } = props;
  const dam = game.optimistic.fixtures.value.get(DAM.gate);
  return (
    <div class="experiment">
      <DisabledIfDenied denial={game.status.whyDenied('edit')}>
        {bench.name !== 'damBreak' ? (
          <FlowControls {...props} />
        ) : (
          dam?.kind === 'gate' && <DamControls {...props} gate={dam} />
        )}
      </DisabledIfDenied>
      <p class="quiet">{comparison?.note}</p>
      {comparison && comparison.figures.length > 0 && <Figures figures={comparison.figures} />}
    </div>
  );
}

function DamControls({ game, bench, gate }: ControlsProps & { gate: Gate }): JSX.Element {
  const tailwater = panelState('tailwater', 0);
  const isBusy = useSignal(false);
  const refill = async (thenLift: boolean): Promise<void> => {
    const isPaused = game.optimistic.settings.value.speed === 0;
    const commands = refillCommands(bench.channel, gate, tailwater.value, isPaused);
    if (thenLift) commands.push({ tool: 'setGate', id: DAM.gate, height: 0 });
    // Without the step, the channel would be left empty.
    const denial = isPaused && game.status.whyDenied('configure');
    if (denial) return game.status.notify(`The channel can be filled only while the water runs. ${denial}`);
    isBusy.value = true;
    for (const command of commands) if (!(await game.send(command))) break;
    isBusy.value = false;
  };
  return (
    <fieldset disabled={isBusy.value}>
      <button
        class="primary"
        onClick={() => (gate.height > 0 ? game.optimistic.setGate(DAM.gate, 0) : void refill(true))}
      >
        {gate.height > 0 ? 'Lift the gate' : 'Run it again'}
      </button>
      <div class="row refill">
        <span>Refill, onto</span>
        <Choice
          label="Tailwater"
          value={String(tailwater.value)}
          options={Object.fromEntries(
            DAM.tailwaters.map((depth) => [depth, depth > 0 ? `${depth} m` : 'dry bed']),
          )}
          onChoose={(depth) => {
            tailwater.value = Number(depth);
            void refill(false);
          }}
        />
      </div>
    </fieldset>
  );
}

function FlowControls({ game: { optimistic, units }, bench }: ControlsProps): JSX.Element {
  const { spring: id, rates } = bench.name === 'weir' ? WEIR : JUMP;
  const [spring, gate] = [id, JUMP.gate].map((each) => optimistic.fixtures.value.get(each));
  return (
    <>
      {spring?.kind === 'spring' && (
        <Slider
          label="Discharge"
          value={spring.rate}
          range={rates}
          text={units.formatDischarge(spring.rate)}
          onInput={(rate) => optimistic.adjust(id, { rate })}
        />
      )}
      {bench.name === 'jump' && gate?.kind === 'gate' && (
        <Slider
          label="Tail gate"
          value={gate.height}
          range={[0, layersOf(gate)]}
          text={units.formatDepth(gate.height)}
          onInput={(height) => optimistic.setGate(JUMP.gate, height)}
        />
      )}
    </>
  );
}

function Figures({ figures }: { figures: readonly Figure[] }): JSX.Element {
  const format = (metres: number): string => `${metres.toFixed(Number.isInteger(metres) ? 0 : 2)} m`;
  return (
    <table class="figures">
      <tr>
        <td />
        <th>Measured</th>
        <th>Theory</th>
      </tr>
      {figures.map(({ name, measured, theory }) => (
        <tr key={name}>
          <th scope="row">{name}</th>
          <td>{format(measured)}</td>
          <td>{format(theory)}</td>
        </tr>
      ))}
    </table>
  );
}
