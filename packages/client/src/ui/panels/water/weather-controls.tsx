import type { Replica } from '@spillway/shared/sync/replica/replica';
import { SETTING_RANGES } from '@spillway/shared/water/settings';
import { RAIN_UNIT, TICKS_PER_SECOND } from '@spillway/shared/water/units';
import type { JSX } from 'preact';
import type { Engine } from '../../../engine/engine';
import type { CommandSender } from '../../../session/command-sender';
import type { OptimisticSettings } from '../../../state/optimistic-settings';
import { storedSignal } from '../../../storage/local-storage';
import { formatNumber, type Units } from '../../../text/units';
import { Slider, Switch, usePolled } from '../../widgets/controls';
import { panelState } from '../../widgets/panel-state';

export interface WeatherDeps extends CommandSender {
  readonly optimistic: OptimisticSettings;
  readonly units: Units;
  readonly replica: Pick<Replica<Engine>, 'world'>;
}

const stormRain = storedSignal('stormRain', 44);
const stormSeconds = storedSignal('stormSeconds', 30);

function formatRain({ units }: WeatherDeps, rain: number): string {
  return rain === 0 ? 'none' : `${formatNumber(rain * RAIN_UNIT * units.metresPerLayer, 2)} m/min`;
}

export function WeatherControls({ game }: { game: WeatherDeps }): JSX.Element {
  const settings = game.optimistic.settings.value;
  const slider = (name: 'rain' | 'evaporation', label: string, help: string): JSX.Element => (
    <Slider
      {...{ label, help }}
      value={settings[name]}
      range={SETTING_RANGES[name]}
      text={formatRain(game, settings[name])}
      onInput={(value) => game.optimistic.configure({ [name]: value })}
    />
  );
  return (
    <>
      <h2>Weather</h2>
      {slider('rain', 'Rain', 'Steady rain on the whole world')}
      {slider('evaporation', 'Evaporation', 'From all water under the sky')}
      <StormControls game={game} />
    </>
  );
}

function StormControls({ game }: { game: WeatherDeps }): JSX.Element {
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
