/** How the water moves: plain choices, and the numbers behind them. */
import { DEGREE } from '@spillway/shared/angles';
import {
  CALM_WATER,
  DEFAULT_SETTINGS,
  REAL_WATER,
  SETTING_RANGES,
  type Settings,
} from '@spillway/shared/water/settings';
import { ONE } from '@spillway/shared/water/units';
import type { JSX } from 'preact';
import type { OptimisticSettings } from '../../../state/optimistic-settings';
import { Choice, Slider, StopSlider } from '../../widgets/controls';
import { Disclosure, panelState } from '../../widgets/panel-state';

interface Props {
  optimistic: OptimisticSettings;
}

const BEHAVIOURS = {
  real: { settings: REAL_WATER, note: 'It surges, swirls and makes waves.' },
  calm: { settings: CALM_WATER, note: 'It loses speed, and settles sooner.' },
  thick: { settings: { ...CALM_WATER, inertia: 0 }, note: 'It creeps to its level, with no waves.' },
};
type Behaviour = keyof typeof BEHAVIOURS;

/** Values of Manning's n, each with a surface that is about as rough. */
const SURFACES = new Map([
  [0, 'no friction'],
  [0.01, 'glass'],
  [0.013, 'paving'],
  [0.018, 'bare earth'],
  [0.025, 'gravel'],
  [0.04, 'grass'],
  [0.06, 'bushes'],
  [0.1, 'forest'],
  [0.2, 'thicket'],
]);
const GRAVEL = 0.025;

/** The stops of the slider for erosion, as multiples of the usual rate. */
const EROSION_RATES = [0, 0.25, 0.5, 1, 2, 4, 8];

/** The greatest tilt that the settings allow, rounded down to whole degrees. */
const MAX_TILT_DEGREES = 28;

/** Whether this player has set how the water behaves, and so needs no offer. */
const hasChosen = panelState('has chosen a behaviour', false);

function setBehaviour(optimistic: OptimisticSettings, settings: Partial<Settings>): void {
  hasChosen.value = true;
  optimistic.configure(settings);
}

/** Offers real water in a world whose Inertia and Threshold are as the first rules required. */
export function RealWaterOffer({ optimistic }: Props): JSX.Element | null {
  const { inertia, threshold } = optimistic.settings.value;
  if (hasChosen.value || inertia > CALM_WATER.inertia || threshold < CALM_WATER.threshold) return null;
  return (
    <div class="offer">
      <p>
        This world’s water loses speed as it goes, as in older versions, so floods are slow and eddies fade.
      </p>
      <div class="row even">
        <button class="primary" onClick={() => setBehaviour(optimistic, REAL_WATER)}>
          Use real water
        </button>
        <button class="plain" onClick={() => (hasChosen.value = true)}>
          Not now
        </button>
      </div>
    </div>
  );
}

export function FlowControls({ optimistic }: Props): JSX.Element {
  const { inertia, threshold, roughness, erosion } = optimistic.settings.value;
  const behaviour = (Object.keys(BEHAVIOURS) as Behaviour[]).find((name) => {
    const { settings } = BEHAVIOURS[name];
    return settings.inertia === inertia && settings.threshold === threshold;
  });
  return (
    <>
      <h2>How the water behaves</h2>
      <Choice
        label="How the water behaves"
        value={behaviour}
        options={{ real: 'Real', calm: 'Calm', thick: 'Thick' }}
        onChoose={(name) => setBehaviour(optimistic, BEHAVIOURS[name].settings)}
      />
      <p class="quiet">
        {behaviour ? BEHAVIOURS[behaviour].note : 'It has its own settings, under Advanced.'}
      </p>
      <h2>Roughness of the ground</h2>
      <Choice
        label="Roughness of the ground"
        value={roughness === null ? 'byKind' : 'same'}
        options={{ byKind: 'By its kind', same: 'Same everywhere' }}
        onChoose={(choice) =>
          optimistic.configure({ roughness: choice === 'same' ? (roughness ?? GRAVEL) : null })
        }
      />
      {roughness !== null && (
        <StopSlider
          label="As rough as"
          help={`Manning’s n is ${roughness}`}
          value={roughness}
          stops={[...SURFACES.keys()]}
          text={SURFACES.get(roughness) ?? `n = ${Number(roughness.toPrecision(2))}`}
          onInput={(value) => optimistic.configure({ roughness: value })}
        />
      )}
      <h2>Sand and wood</h2>
      <StopSlider
        label="Erosion"
        help="How fast currents carry sand and break wood. When it is off, sand does not even slide."
        value={erosion}
        stops={EROSION_RATES}
        text={erosion === 0 ? 'off' : `${erosion}×`}
        onInput={(value) => optimistic.configure({ erosion: value })}
      />
    </>
  );
}

export function AdvancedControls({ optimistic, isFlat }: Props & { isFlat: boolean }): JSX.Element {
  const settings = optimistic.settings.value;
  const slider = (name: 'fluidity' | 'threshold' | 'inertia', label: string, help: string): JSX.Element => (
    <Slider
      {...{ label, help }}
      value={settings[name]}
      range={SETTING_RANGES[name]}
      onInput={(value) => setBehaviour(optimistic, { [name]: value })}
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
  const { fluidity, slope } = DEFAULT_SETTINGS;
  const defaults = { fluidity, slope, ...(isFlat ? REAL_WATER : CALM_WATER) };
  return (
    <Disclosure title="Advanced">
      {slider(
        'fluidity',
        'Fluidity',
        'How strongly a difference in height drives water. 714 is the gravity of the Earth.',
      )}
      {slider(
        'threshold',
        'Threshold',
        'The least difference in height that moves water. It ends all motion.',
      )}
      {slider('inertia', 'Inertia', 'How much of its speed water keeps: all at 256, and none at 0')}
      {isFlat && tilt(0, 'Tilt west–east', 'WE')}
      {isFlat && tilt(1, 'Tilt north–south', 'NS')}
      <button class="plain" onClick={() => setBehaviour(optimistic, defaults)}>
        Back to the defaults
      </button>
    </Disclosure>
  );
}
