/** The slider stops and presets of the Planet panel. It offers only values that keep the sea inside the world. */
import { type Body, overflowUnder } from '@spillway/shared/water/gravity/planet-gravity';
import { DEFAULT_GRAVITY, type GravitySettings } from '@spillway/shared/water/settings';
import { EARTH } from '@spillway/shared/world/planet';

export const HOUR = 3600;

export type SliderName = Exclude<keyof GravitySettings, 'metric'>;
export type Changes = Partial<GravitySettings>;

function steps(from: number, to: number, step: number): number[] {
  const count = Math.round((to - from) / step) + 1;
  return Array.from({ length: count }, (_, i) => Number((from + i * step).toFixed(2)));
}

/** The stops of each slider, from left to right. A day or an orbit of 0 means an endless one, so it comes last. */
const STOPS: Record<SliderName, number[]> = {
  day: [0.25, 0.5, ...steps(1, 30, 0.5), ...steps(32, 48, 2), 54, 60, 72, 96, 120, 240, 720, 0].map(
    (hours) => hours * HOUR,
  ),
  axisLatitude: steps(90, 0, -1),
  axisLongitude: steps(-180, 180, 5),
  bulge: steps(1, 2.5, 0.02),
  moonMass: [
    0,
    ...[0.01, 0.1, 1, 10, 100, 1000, 10_000].flatMap((decade) =>
      [1, 1.5, 2, 3, 5, 7].map((each) => Number((each * decade).toFixed(3))),
    ),
    100_000,
  ],
  moonDistance: [...steps(3, 6, 0.25), 7, 8, 9, 10, 12, 15, 20, 25, 30, 40, 50, 60, 80, 100, 150, 200],
  moonOrbit: [10, 15, 20, 30, 45, 60, 90, 120, 180, 240, 300, 450, 600, 900, 1200, 1800, 3600, 0],
  moonLatitude: steps(-90, 90, 5),
  moonLongitude: steps(-180, 180, 5),
};

export interface SliderStops {
  stops: number[];
  /** The index of the stop that is nearest to the current setting. */
  index: number;
}

/** The values that one setting can take while the others stay as they are. */
export function stopsOf(body: Body, settings: GravitySettings, name: SliderName): SliderStops {
  const rank = (value: number): number => (name === 'day' || name === 'moonOrbit' ? value || 1e12 : value);
  const all =
    name === 'day' ? [...new Set([...STOPS.day, body.day])].sort((a, b) => rank(a) - rank(b)) : STOPS[name];
  const allowed = all.filter((value) => !overflowUnder(body, { ...settings, [name]: value }));
  const stops = allowed.length > 0 ? allowed : [settings[name]];
  const gaps = stops.map((value) => Math.abs(rank(value) - rank(settings[name])));
  return { stops, index: gaps.indexOf(Math.min(...gaps)) };
}

export interface Preset {
  label: string;
  help: string;
  /** Returns the changes to try, the best first. `side` is the width of a planet's face, in columns. */
  candidates(body: Body, settings: GravitySettings, side: number): Changes[];
}

export const PRESETS: readonly Preset[] = [
  {
    label: 'Stop the spin',
    help: 'The bulge at the equator runs to the poles',
    candidates: () => [{ day: 0 }],
  },
  {
    label: 'A 16-hour day',
    help: 'The sea gathers round the equator',
    candidates: () => [{ day: 16 * HOUR }],
  },
  {
    label: 'Shift the pole',
    help: 'The bulge moves to a new equator',
    candidates: (body, { day }) =>
      steps(45, 85, 5).map((axisLatitude) => ({
        axisLatitude,
        axisLongitude: 0,
        day: day || body.day || EARTH.day,
      })),
  },
  {
    label: 'Bring the moon close',
    help: 'Two tides follow it round the planet',
    candidates(_body: Body, _settings: GravitySettings, side: number): Changes[] {
      // A wave circles the planet in about `side / 2` seconds. The moon must be slow enough for the sea to follow it.
      const moonOrbit = STOPS.moonOrbit.find((seconds) => seconds >= 1.8 * side) ?? 0;
      return STOPS.moonDistance.map((moonDistance) => ({ moonMass: 1, moonDistance, moonOrbit }));
    },
  },
];

/**
 * Returns the spin that the planet was made with, and no moon. The bulge factor and the metric are kept, because they
 * move no water in that state.
 */
export function startOf(body: Body, { bulge, metric }: GravitySettings): GravitySettings {
  return { ...DEFAULT_GRAVITY, day: body.day, bulge, metric };
}

/**
 * Returns the changes that a preset makes. They add to the current settings if the sea has room for both, and otherwise
 * replace them. If the sea has no room for the preset at all, this returns the reason.
 */
export function changesFor(
  preset: Preset,
  body: Body,
  settings: GravitySettings,
  side: number,
): Changes | string {
  const start = startOf(body, settings);
  const [added, alone] = [settings, start].map((base) => preset.candidates(body, base, side));
  const tries = added.flatMap((candidate, i) => [candidate, { ...start, ...alone[i] }]);
  const overflows = tries.map((changes) => overflowUnder(body, { ...settings, ...changes }));
  return tries[overflows.indexOf(null)] ?? overflows.at(-1);
}
