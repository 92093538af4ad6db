import { bodyOf } from '@spillway/shared/water/gravity/gravity';
import type { JSX } from 'preact';
import type { OptimisticSettings } from '../../state/optimistic-settings';
import { changesFor, HOUR, PRESETS, type SliderName, startOf, stopsOf } from '../../state/planet-controls';
import type { Status } from '../../state/status';
import type { ViewState } from '../../state/view-state';
import { formatLatitude, formatLongitude, formatNumber } from '../../text/units';
import type { ToolController } from '../../tools/tool-controller';
import { Choice, DenialNotice, DisabledIfDenied, Slider, Switch } from '../widgets/controls';
import { Disclosure } from '../widgets/panel-state';

export interface PlanetPanelDeps {
  readonly status: Status;
  readonly viewState: ViewState;
  readonly optimistic: OptimisticSettings;
  readonly tools: Pick<ToolController, 'size'>;
}

const SLIDERS: Record<SliderName, [label: string, help: string, text: (value: number) => string]> = {
  day: ['Day', 'The time of one turn. The far end is no spin at all.', formatDay],
  axisLatitude: ['Pole latitude', 'Where the axis of the spin comes out of the ground', formatLatitude],
  axisLongitude: ['Pole longitude', 'Which way the axis leans', formatLongitude],
  bulge: [
    'Bulge factor',
    'A bulge attracts the sea, and so grows. 1 leaves that out, and 1.94 is the Earth’s.',
    (factor) => `× ${factor.toFixed(2)}`,
  ],
  moonMass: [
    'Mass',
    'In masses of the Earth’s moon',
    (mass) => (mass === 0 ? 'no moon' : `× ${formatNumber(mass)}`),
  ],
  moonDistance: [
    'Distance',
    'In radii of the planet. Our moon is at 60.',
    (radii) => `${formatNumber(radii)} radii`,
  ],
  moonOrbit: [
    'Orbit',
    'The time that it takes to go round, in the sandbox’s seconds',
    (seconds) => (seconds === 0 ? 'held still' : `${formatNumber(seconds, 4)} s`),
  ],
  moonLatitude: ['Moon latitude', 'How far from the spin’s equator it stands', formatLatitude],
  moonLongitude: ['Moon longitude', 'Where it stands overhead', formatLongitude],
};

function formatDay(seconds: number): string {
  if (seconds === 0) return 'no spin';
  const hours = seconds / HOUR;
  return hours > 72 ? `${formatNumber(hours / 24)} days` : `${formatNumber(hours)} h`;
}

/** The settings of a planet's spin and moon, which all players share. */
export function PlanetPanel({
  game: { optimistic, status, viewState, tools },
}: {
  game: PlanetPanelDeps;
}): JSX.Element {
  const settings = optimistic.settings.value;
  const body = status.spec.value && bodyOf(status.spec.value);
  if (!body) return <p class="quiet">This world is flat.</p>;
  const slider = (name: SliderName): JSX.Element => {
    const [label, help, text] = SLIDERS[name];
    const { stops, index } = stopsOf(body, settings, name);
    return (
      <Slider
        {...{ label, help }}
        value={index}
        range={[0, stops.length - 1]}
        text={text(settings[name])}
        onInput={(chosen) => optimistic.configure({ [name]: stops[chosen] })}
      />
    );
  };

  const denial = status.whyDenied('configure');
  return (
    <>
      <Switch label="Show the sea’s rise and fall (h_OQ)" on={viewState.rise} />
      <DisabledIfDenied denial={denial}>
        <DenialNotice text={denial} />
        <div class="presets">
          {PRESETS.map((preset) => {
            const changes = changesFor(preset, body, settings, tools.size[2] / 2);
            const isRefused = typeof changes === 'string';
            return (
              <button
                key={preset.label}
                class="plain"
                title={isRefused ? changes : preset.help}
                onClick={() => (isRefused ? status.notify(changes) : optimistic.configure(changes))}
              >
                {preset.label}
              </button>
            );
          })}
          <button
            class="plain"
            title="The spin that the planet was made under, and no moon"
            onClick={() => optimistic.configure(startOf(body, settings))}
          >
            Back to the first spin
          </button>
        </div>
        <h2>Spin</h2>
        {slider('day')}
        {slider('axisLatitude')}
        {settings.axisLatitude < 90 && slider('axisLongitude')}
        <h2>Moon</h2>
        {slider('moonMass')}
        {slider('moonDistance')}
        {slider('moonOrbit')}
        <Disclosure title="More">
          {slider('moonLatitude')}
          {settings.moonOrbit === 0 && slider('moonLongitude')}
          {slider('bulge')}
          <Choice
            label="Metric"
            value={settings.metric}
            options={{ Middle: 'Middle', RadiusIntersection: 'Radius intersection' }}
            onChoose={(metric) => optimistic.configure({ metric })}
          />
          <p class="quiet">The metric is where the level planes of two neighbouring columns are compared.</p>
        </Disclosure>
        <p class="quiet">Each slider stops where the sea would leave the world.</p>
      </DisabledIfDenied>
    </>
  );
}
