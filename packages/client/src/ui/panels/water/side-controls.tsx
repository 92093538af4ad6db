/** What lies beyond each side of a flat world, and the sea's level, tide and swell. */
import { clamp } from '@spillway/shared/vector';
import { DEFAULT_SETTINGS, SETTING_RANGES, type SettingsChanges } from '@spillway/shared/water/settings';
import { type Edge, EDGES, kindOfSide, SIDE_NAMES, type SideName } from '@spillway/shared/water/world-sides';
import { ONE, TICKS_PER_SECOND } from '@spillway/shared/water/units';
import type { JSX } from 'preact';
import type { OptimisticSettings } from '../../../state/optimistic-settings';
import { SIDE_KINDS, SIDE_LABELS } from '../../../text/sides';
import { formatDuration, roundStep, type Units } from '../../../text/units';
import type { ToolController } from '../../../tools/tool-controller';
import { Choice, Slider, StopSlider } from '../../widgets/controls';
import { Disclosure } from '../../widgets/panel-state';

export interface SideDeps {
  readonly optimistic: OptimisticSettings;
  readonly units: Units;
  readonly tools: Pick<ToolController, 'size'>;
}

/** The stops of the sliders, in voxels and seconds. The longest period is that of the Earth's tide. */
const HEIGHTS = [0, 0.1, 0.2, 0.3, 0.5, 0.75, 1, 1.5, 2, 2.5, 3, 4];
const TIDE_RANGES = [...HEIGHTS, 5, 6, 8, 10, 12, 16];
const TIDE_PERIODS = [20, 30, 45, 60, 90, 120, 180, 300, 600, 1200, 1800, 3600, 44_712];
const SWELL_PERIODS = [2, 3, 4, 5, 6, 7, 8, 10, 12, 15, 20, 30];

/** The stops of the tide's period in a real place, in real seconds. */
const MOON_TIDE = 44_712;
const REAL_TIDE_PERIODS = [600, 1200, 1800, 3600, 7200, 10_800, 21_600, MOON_TIDE, 2 * MOON_TIDE];
/** Waves of a longer period than this, in seconds, are not made by the wind. */
const LONGEST_WIND_WAVE = 30;

/** The stops of a height's slider, in 1/65536 voxel. In a real place they stand for metres. */
function heightStops(stops: number[], units: Units, most: number): number[] {
  const heights = stops.map((stop) => Math.round((stop * ONE) / (units.isReal ? units.metresPerLayer : 1)));
  return heights.filter((height) => height <= most);
}

/** The stops of the tide's period, in ticks. */
function tidePeriods(units: Units): number[] {
  const [least, most] = SETTING_RANGES.tidePeriod;
  return (units.isReal ? REAL_TIDE_PERIODS : TIDE_PERIODS).map((seconds) =>
    clamp(units.ticksIn(seconds), least, most),
  );
}

export function SideControls({ game }: { game: SideDeps }): JSX.Element {
  const { optimistic, tools } = game;
  const settings = optimistic.settings.value;
  const kinds = new Set(SIDE_NAMES.map((side) => kindOfSide(settings, side)));
  const common = kinds.size === 1 ? [...kinds][0] : undefined;
  const setSides = (names: readonly SideName[], edge: Edge): void => {
    const changes: SettingsChanges = { sides: Object.fromEntries(names.map((name) => [name, edge])) };
    // Scripts that know only `edges` can then still read what surrounds the world.
    if (names.length === SIDE_NAMES.length) changes.edges = edge;
    if (edge === 'sea' && settings.seaLevel === 0) changes.seaLevel = Math.round(tools.size[1] / 6) * ONE;
    optimistic.configure(changes);
  };
  const heldSides = SIDE_NAMES.filter((side) => kindOfSide(settings, side) === 'held sea');
  return (
    <>
      <h2>Sides of the world</h2>
      <Choice<Edge>
        label="All sides"
        value={common === 'held sea' ? 'sea' : common}
        options={{ wall: 'Walls', drain: 'Drain away', sea: 'Sea' }}
        onChoose={(edge) => setSides(SIDE_NAMES, edge)}
      />
      {heldSides.length > 0 ? (
        <p class="quiet">
          {SIDE_KINDS['held sea'].note}{' '}
          <button class="inline" onClick={() => setSides(heldSides, 'sea')}>
            Open the sea
          </button>
        </p>
      ) : (
        common && <p class="quiet">{SIDE_KINDS[common].note}</p>
      )}
      <Disclosure title="Each side" isOpenAtFirst={!common}>
        <div class="side-plan">
          <div
            style={Object.fromEntries(
              SIDE_NAMES.map((side) => [`--${side}`, SIDE_KINDS[kindOfSide(settings, side)].color]),
            )}
          />
          {SIDE_NAMES.map((side) => (
            <label key={side} style={{ gridArea: side }}>
              {SIDE_LABELS[side]}
              <select
                aria-label={`${SIDE_LABELS[side]} side`}
                value={kindOfSide(settings, side)}
                onChange={(event) => setSides([side], event.currentTarget.value as Edge)}
              >
                {[...EDGES, ...(heldSides.includes(side) ? (['held sea'] as const) : [])].map((kind) => (
                  <option key={kind} value={kind}>
                    {SIDE_KINDS[kind].label}
                  </option>
                ))}
              </select>
            </label>
          ))}
        </div>
      </Disclosure>
      {(kinds.has('sea') || kinds.has('held sea')) && <SeaControls game={game} />}
    </>
  );
}

function SeaControls({ game: { optimistic, units, tools } }: { game: SideDeps }): JSX.Element {
  const { seaLevel, tide, swell } = optimistic.settings.value;
  const formatHeight = (height: number): string => (height === 0 ? 'none' : units.formatDepth(height / ONE));
  const period = (name: 'tide' | 'swell', label: string, stops: number[]): JSX.Element => (
    <StopSlider
      label={label}
      stops={[...new Set(stops)]}
      value={{ tide, swell }[name].period}
      text={formatDuration(units.seconds({ tide, swell }[name].period))}
      onInput={(ticks) => optimistic.configure({ [name]: { period: ticks } })}
    />
  );
  const setTide = (range: number): void => {
    const isNew = units.isReal && tide.period === DEFAULT_SETTINGS.tide.period;
    const moonPeriod = tidePeriods(units)[REAL_TIDE_PERIODS.indexOf(MOON_TIDE)];
    optimistic.configure({ tide: { range, ...(isNew && { period: moonPeriod }) } });
  };
  const shortestWave = units.seconds(SETTING_RANGES.swellPeriod[0]);
  return (
    <>
      <h2>The sea</h2>
      <Slider
        label="Sea level"
        value={seaLevel / ONE}
        range={[0, tools.size[1]]}
        step={units.isReal ? roundStep(units.metresPerLayer / 10) / units.metresPerLayer : 0.5}
        text={units.formatHeight(seaLevel / ONE)}
        onInput={(level) => optimistic.configure({ seaLevel: Math.round(level * ONE) })}
      />
      <StopSlider
        label="Tide"
        help="From low water to high water"
        value={tide.range}
        stops={heightStops(TIDE_RANGES, units, SETTING_RANGES.tideRange[1])}
        text={formatHeight(tide.range)}
        onInput={setTide}
      />
      {tide.range > 0 && period('tide', 'Tide every', tidePeriods(units))}
      <StopSlider
        label="Swell"
        help="Waves that come in from the sea, from trough to crest"
        value={swell.height}
        stops={heightStops(HEIGHTS, units, SETTING_RANGES.swellHeight[1])}
        text={formatHeight(swell.height)}
        onInput={(height) => optimistic.configure({ swell: { height } })}
      />
      {swell.height > 0 &&
        period(
          'swell',
          'Wave every',
          SWELL_PERIODS.map((seconds) => seconds * TICKS_PER_SECOND),
        )}
      {swell.height > 0 && shortestWave > LONGEST_WIND_WAVE && (
        <p class="quiet">
          Columns of {units.formatLength(1)} are too wide for wind waves. The shortest wave that they carry
          takes {formatDuration(shortestWave)}.
        </p>
      )}
    </>
  );
}
