import type { ChallengeRules, Release } from '@spillway/shared/challenges/challenge';
import { type FixtureChanges, fixturesOf } from '@spillway/shared/fixtures/fixture';
import { SETTING_RANGES } from '@spillway/shared/water/settings';
import { TICKS_PER_SECOND } from '@spillway/shared/water/units';
import type { JSX } from 'preact';
import { ratesIn } from '../fixtures/source';
import type { OptimisticSettings } from '../state/optimistic-settings';
import { formatDuration, roundSteps, type Units } from '../text/units';
import { StopSlider } from '../ui/widgets/controls';
import type { ChallengeSession } from './challenge-session';

export interface FloodFieldsDeps {
  readonly challenge: ChallengeSession;
  readonly optimistic: OptimisticSettings;
  readonly units: Units;
}

interface Props {
  game: FloodFieldsDeps;
  rules: ChallengeRules;
  change: (changes: Partial<ChallengeRules>) => void;
}

const RUN_SECONDS = [10, 15, 20, 30, 45, 60, 90, 120, 180, 300, 600];

/** What Release does: a storm, stronger springs and opened gates; and how long the run lasts. */
export function FloodFields({ game: { challenge, optimistic, units }, rules, change }: Props): JSX.Element {
  const { release, seconds } = rules;
  const { storm, adjust = [], ...others } = release;
  const fixtures = challenge.givenFixtures ?? optimistic.fixtures.value;
  const changesOf = (id: string): FixtureChanges | undefined => adjust.find(([each]) => each === id)?.[1];
  const setChanges = (id: string, changes: FixtureChanges | null): void => {
    const rest = adjust.filter(([each]) => each !== id);
    change({ release: { ...release, adjust: changes ? [...rest, [id, changes]] : rest } });
  };
  /** A storm that is set here lasts for the whole run. */
  const withStorm = (rain: number, length: number): Release => ({
    ...others,
    adjust,
    ...(rain > 0 && { storm: { rain, ticks: length * TICKS_PER_SECOND } }),
  });
  const maxRain = SETTING_RANGES.rain[1];
  const rains = units.isReal
    ? roundSteps(1, Math.min(500, units.mmPerHour(maxRain))).map(
        (mmPerHour) => mmPerHour / units.mmPerHour(1),
      )
    : roundSteps(1, maxRain);
  const lastsTheRun = storm?.ticks === seconds * TICKS_PER_SECOND && !storm.table;
  return (
    <>
      <h2>At Release</h2>
      <StopSlider
        label="Storm"
        value={storm?.rain ?? 0}
        stops={[0, ...rains]}
        text={storm ? units.formatRain(storm.rain) : 'none'}
        onInput={(rain) => change({ release: withStorm(rain, seconds) })}
      />
      {fixturesOf(fixtures, 'spring').map(([id, spring]) => {
        const { rate = spring.rate } = (changesOf(id) ?? {}) as { rate?: number };
        return (
          <StopSlider
            key={id}
            label={id}
            help="What this spring gives from Release on"
            value={rate}
            stops={ratesIn(units)}
            text={units.formatDischarge(rate)}
            onInput={(chosen) => setChanges(id, { rate: chosen })}
          />
        );
      })}
      {fixturesOf(fixtures, 'gate').map(([id]) => (
        <label key={id} class="switch">
          <input
            type="checkbox"
            checked={changesOf(id) !== undefined}
            onChange={(event) => setChanges(id, event.currentTarget.checked ? { height: 0 } : null)}
          />
          <span>
            Open <bdi>{id}</bdi>
          </span>
        </label>
      ))}
      <StopSlider
        label="Run lasts"
        value={seconds}
        stops={RUN_SECONDS}
        text={formatDuration(units.seconds(seconds * TICKS_PER_SECOND))}
        onInput={(length) =>
          change({ seconds: length, release: lastsTheRun ? withStorm(storm.rain, length) : release })
        }
      />
    </>
  );
}
