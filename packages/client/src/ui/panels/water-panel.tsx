import { DEGREE } from '@spillway/shared/angles';
import type { Replica } from '@spillway/shared/sync/replica/replica';
import { DEFAULT_SETTINGS, SETTING_RANGES, type Settings } from '@spillway/shared/water/settings';
import { ONE, RAIN_UNIT, TICKS_PER_SECOND } from '@spillway/shared/water/units';
import type { JSX } from 'preact';
import type { Engine } from '../../engine/engine';
import type { CommandSender } from '../../session/command-sender';
import type { OptimisticSettings } from '../../state/optimistic-settings';
import { confirmed } from '../../state/questions';
import type { Status } from '../../state/status';
import { storedSignal } from '../../storage/local-storage';
import { formatNumber, type Units } from '../../text/units';
import type { ToolController } from '../../tools/tool-controller';
import { Choice, DenialNotice, DisabledIfDenied, Slider, Switch, usePolled } from '../widgets/controls';
import { Disclosure, panelState } from '../widgets/panel-state';

export interface WaterPanelDeps extends CommandSender {
  readonly status: Status;
  readonly optimistic: OptimisticSettings;
  readonly units: Units;
  readonly replica: Pick<Replica<Engine>, 'world'>;
  readonly tools: Pick<ToolController, 'size'>;
}

/** The greatest tilt that the settings allow, rounded down to whole degrees. */
const MAX_TILT_DEGREES = 28;

const stormRain = storedSignal('stormRain', 44);
const stormSeconds = storedSignal('stormSeconds', 30);

function formatRain({ units }: WaterPanelDeps, rain: number): string {
  return rain === 0 ? 'none' : `${formatNumber(rain * RAIN_UNIT * units.metresPerLayer, 2)} m/min`;
}

/** The settings of the weather, the edges and the physics, which all players share. */
export function WaterPanel({ game }: { game: WaterPanelDeps }): JSX.Element {
  const { optimistic } = game;
  const settings = optimistic.settings.value;
  const isFlat = !game.status.isPlanet;
  const { fluidity, threshold, inertia, slope } = DEFAULT_SETTINGS;
  const slider = (
    name: 'rain' | 'evaporation' | 'fluidity' | 'threshold' | 'inertia',
    label: string,
    help: string,
    text?: string,
  ): JSX.Element => (
    <Slider
      {...{ label, help, text }}
      value={settings[name]}
      range={SETTING_RANGES[name]}
      onInput={(value) => optimistic.configure({ [name]: value })}
    />
  );
  const tilt = (axis: number, label: string, [toLow, toHigh]: string): JSX.Element => {
    const degrees = Math.round(Math.atan(settings.slope[axis] / ONE) / DEGREE);
    const setTilt = (value: number): void => {
      const [x, z] = settings.slope.map((old, each) =>
        each === axis ? Math.round(Math.tan(value * DEGREE) * ONE) + 0 : old,
      );
      optimistic.configure({ slope: [x, z] });
    };
    return (
      <Slider
        label={label}
        help="Tilts gravity, so that water runs that way"
        value={degrees}
        range={[-MAX_TILT_DEGREES, MAX_TILT_DEGREES]}
        text={degrees === 0 ? 'level' : `${Math.abs(degrees)}° ${degrees < 0 ? toLow : toHigh}`}
        onInput={setTilt}
      />
    );
  };

  const denial = game.status.whyDenied('configure');
  return (
    <DisabledIfDenied denial={denial}>
      <DenialNotice text={denial} />
      <h2>Weather</h2>
      {slider('rain', 'Rain', 'Steady rain on the whole world', formatRain(game, settings.rain))}
      {slider(
        'evaporation',
        'Evaporation',
        'From all water under the sky',
        formatRain(game, settings.evaporation),
      )}
      <StormControls game={game} />
      {isFlat && <EdgeControls game={game} />}
      <Disclosure title="Physics">
        {slider(
          'fluidity',
          'Fluidity',
          'How strongly a difference in height drives water. 714 is the gravity of the Earth.',
        )}
        {slider('threshold', 'Threshold', 'Friction: the least difference in height that moves water')}
        {slider('inertia', 'Inertia', 'How much of its flow water keeps. Without it there are no waves.')}
        {isFlat && tilt(0, 'Tilt west–east', 'WE')}
        {isFlat && tilt(1, 'Tilt north–south', 'NS')}
        <button class="plain" onClick={() => optimistic.configure({ fluidity, threshold, inertia, slope })}>
          Back to real water
        </button>
      </Disclosure>
      <DryButton game={game} />
    </DisabledIfDenied>
  );
}

function EdgeControls({ game: { optimistic, units, tools } }: { game: WaterPanelDeps }): JSX.Element {
  const settings = optimistic.settings.value;
  const height = tools.size[1];
  const chooseEdges = (edges: Settings['edges']): void =>
    optimistic.configure(
      edges === 'sea' && settings.seaLevel === 0
        ? { edges, seaLevel: Math.round(height / 6) * ONE }
        : { edges },
    );
  return (
    <>
      <h2>Edges of the world</h2>
      <Choice
        label="Edges"
        value={settings.edges}
        options={{ wall: 'Walls', drain: 'Drain away', sea: 'Sea' }}
        onChoose={chooseEdges}
      />
      {settings.edges === 'sea' && (
        <Slider
          label="Sea level"
          value={settings.seaLevel / ONE}
          range={[0, height]}
          step={0.5}
          text={units.formatHeight(settings.seaLevel / ONE)}
          onInput={(level) => optimistic.configure({ seaLevel: level * ONE })}
        />
      )}
    </>
  );
}

function StormControls({ game }: { game: WaterPanelDeps }): JSX.Element {
  // Drying first makes storms comparable. It is off by default in a world that starts with water, such as a lake.
  const dryFirst = panelState('dry first', game.replica.world?.ledger.start === 0);
  const secondsLeft = usePolled(() => {
    const { world } = game.replica;
    return world?.storm ? Math.ceil((world.storm.end - world.tick) / TICKS_PER_SECOND) : 0;
  }, 200);
  const start = (): void => {
    if (dryFirst.value) void game.send({ tool: 'dry' });
    void game.send({ tool: 'storm', rain: stormRain.value, ticks: stormSeconds.value * TICKS_PER_SECOND });
  };
  return (
    <>
      <h2>Storm</h2>
      <Slider
        label="Strength"
        value={stormRain.value}
        range={[1, SETTING_RANGES.rain[1]]}
        text={formatRain(game, stormRain.value)}
        onInput={(value) => (stormRain.value = value)}
      />
      <Slider
        label="Length"
        value={stormSeconds.value}
        range={[5, 180]}
        step={5}
        text={`${stormSeconds.value} s`}
        onInput={(value) => (stormSeconds.value = value)}
      />
      <div class="row spread">
        <Switch label="Dry the world first" on={dryFirst} />
        {secondsLeft !== undefined && secondsLeft > 0 ? (
          <button class="plain" onClick={() => void game.send({ tool: 'storm', rain: 0, ticks: 0 })}>
            Stop ({secondsLeft} s)
          </button>
        ) : (
          <button class="primary" onClick={start}>
            Start storm
          </button>
        )}
      </div>
    </>
  );
}

function DryButton({ game }: { game: CommandSender }): JSX.Element {
  const dry = async (): Promise<void> => {
    const text = 'The water goes for everybody, and Undo does not bring it back.';
    if (await confirmed('Dry the world?', text, 'Take all the water')) await game.send({ tool: 'dry' });
  };
  return (
    <button class="plain" onClick={() => void dry()}>
      Dry the world
    </button>
  );
}
