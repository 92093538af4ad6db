import { computed } from '@preact/signals';
import { SOAKING } from '@spillway/shared/voxels/ground-kinds';
import { SETTING_RANGES } from '@spillway/shared/water/settings';
import { isStormActive, type NewStorm } from '@spillway/shared/water/storm';
import { TICKS_PER_SECOND } from '@spillway/shared/water/units';
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { CommandSender } from '../../../session/command-sender';
import type { OptimisticSettings } from '../../../state/optimistic-settings';
import { storedSignal } from '../../../storage/local-storage';
import { formatDuration, formatNumber } from '../../../text/units';
import { Choice, Slider, StopSlider, Switch, usePolled } from '../../widgets/controls';
import { panelState } from '../../widgets/panel-state';
import { Hyetograph, spellsUntil } from './hyetograph';
import { planStorm, StormPlanner } from './storm-plan';
import type { BalanceDeps } from './water-balance';

export interface WeatherDeps extends CommandSender, BalanceDeps {
  readonly optimistic: OptimisticSettings;
}

interface Props {
  game: WeatherDeps;
}

/** The stops of the sliders in a real place, in mm/h. */
const STOPS = {
  rain: [0, 0.1, 0.2, 0.5, 1, 2, 3, 5, 7.5, 10, 15, 20, 30, 50, 75, 100],
  evaporation: [0, 0.05, 0.1, 0.2, 0.3, 0.5, 1, 2, 5, 10],
  soak: [0.5, 1, 2, 3, 5, 7.5, 10, 15, 20, 25, 30, 50, 75, 100, 200],
};

const stormRain = storedSignal('stormRain', 44);
const stormSeconds = storedSignal('stormSeconds', 30);

export function WeatherControls({ game: { optimistic, units } }: Props): JSX.Element {
  const settings = optimistic.settings.value;
  const slider = (name: 'rain' | 'evaporation', label: string, help: string): JSX.Element => {
    const [value, range] = [settings[name], SETTING_RANGES[name]];
    const onInput = (rate: number): void => optimistic.configure({ [name]: rate });
    const props = { label, help, value, onInput, text: units.formatRain(value) };
    if (!units.isReal) return <Slider {...props} range={range} />;
    const stops = STOPS[name].map((mmPerHour) => mmPerHour / units.mmPerHour(1));
    return <StopSlider {...props} stops={stops.filter((stop) => stop <= range[1])} />;
  };
  return (
    <>
      <h2>Weather</h2>
      {slider('rain', 'Rain', 'Steady rain on the whole world')}
      {slider('evaporation', 'Evaporation', 'From all water under the sky')}
    </>
  );
}

export function SoakControls({ game: { optimistic } }: Props): JSX.Element {
  const { soak } = optimistic.settings.value;
  const { grass, forest, sand } = SOAKING;
  return (
    <>
      <h2>Soak</h2>
      <Choice
        label="Soak"
        value={soak === null ? 'byGround' : soak === 0 ? 'off' : 'same'}
        options={{ off: 'Off', byGround: 'By ground', same: 'One rate' }}
        onChoose={(choice) =>
          optimistic.configure({
            soak: { off: 0, byGround: null, same: soak === 0 ? grass : (soak ?? grass) }[choice],
          })
        }
      />
      {soak === null && (
        <p class="quiet">
          Grass takes {grass} mm/h, forest {forest} and sand {sand}. Paving, rock and plain ground take none.
        </p>
      )}
      {soak !== null && soak > 0 && (
        <StopSlider
          label="Soaks up"
          help="All ground but paving"
          value={soak}
          stops={STOPS.soak}
          text={`${formatNumber(soak)} mm/h`}
          onInput={(value) => optimistic.configure({ soak: value })}
        />
      )}
    </>
  );
}

/** The storm of a world that is no real place, in its own units. */
export function StormControls({ game }: Props): JSX.Element {
  return (
    <>
      <h2>Storm</h2>
      <Slider
        label="Strength"
        value={stormRain.value}
        range={[1, SETTING_RANGES.rain[1]]}
        text={game.units.formatRain(stormRain.value)}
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
      <StormButton
        game={game}
        storm={{ rain: stormRain.value, ticks: stormSeconds.value * TICKS_PER_SECOND }}
      />
    </>
  );
}

/** The storm of a real place. While one is under way, whoever started it, the chart shows that one. */
export function RealStormControls({ game }: Props): JSX.Element {
  const { replica, units } = game;
  const plan = useMemo(() => computed(() => planStorm(units)), [units]).value;
  const tick = usePolled(() => replica.world?.tick, 200) ?? replica.world?.tick ?? 0;
  const storm = replica.world?.storm ?? null;
  return (
    <>
      <h2>Storm</h2>
      <StormPlanner plan={plan} />
      {plan.problem && (
        <p class="denial" role="alert">
          {plan.problem}
        </p>
      )}
      {isStormActive(storm, tick) ? (
        <Hyetograph
          spells={spellsUntil(storm, storm.end, units)}
          fallen={spellsUntil(storm, Math.max(tick, storm.start), units)}
        />
      ) : (
        plan.spells && <Hyetograph spells={plan.spells} />
      )}
      <StormButton game={game} storm={plan.storm} />
    </>
  );
}

function StormButton({ game, storm }: Props & { storm?: NewStorm }): JSX.Element {
  // Drying first makes storms comparable. It is off by default in a world that starts with water, such as a lake.
  const dryFirst = panelState('dry first', game.replica.world?.ledger.start === 0);
  const secondsLeft = usePolled(() => {
    const { world } = game.replica;
    return world?.storm ? Math.ceil(game.units.seconds(world.storm.end - world.tick)) : 0;
  }, 200);
  const start = (): void => {
    if (!storm) return;
    if (dryFirst.value) void game.send({ tool: 'dry' });
    void game.send({ tool: 'storm', ...storm });
  };
  return (
    <div class="row spread">
      <Switch label="Dry the world first" on={dryFirst} />
      {secondsLeft !== undefined && secondsLeft > 0 ? (
        <button class="plain" onClick={() => void game.send({ tool: 'storm', rain: 0, ticks: 0 })}>
          Stop ({formatDuration(secondsLeft)})
        </button>
      ) : (
        <button class="primary" disabled={!storm} onClick={start}>
          Start storm
        </button>
      )}
    </div>
  );
}
