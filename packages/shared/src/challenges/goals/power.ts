import { formatPower, readingOfWheel } from '../../fixtures/machines/wheel';
import { TICKS_PER_SECOND } from '../../water/units';
import type { GoalSpec } from './goal-spec';

/** A mean power that all the wheels together must give. */
export interface PowerGoal {
  kind: 'power';
  watts: number;
  /** The mean is taken from this many seconds after Release to the end, so that pools have time to fill. */
  after: number;
}

/** The score is the watts now, the sum of those that count, their number, and the wheels' greatest discharge in 1/100. */
export const power: GoalSpec<PowerGoal> = {
  schema: (s) => ({ watts: s.numberIn([1, 1e12]), after: s.integerIn([0, 3600]) }),
  boxes: () => [],
  protectsBoxes: false,
  start: () => [0, 0, 0, 0],

  sample({ after }, score, { spec, states }, ticks) {
    if (ticks % TICKS_PER_SECOND !== 0) return [...score];
    const wheels = [...states.of('wheel').values()].map((state) => readingOfWheel(spec, state));
    const watts = Math.round(wheels.reduce((sum, { power }) => sum + power, 0));
    const discharge = Math.round(100 * Math.max(0, ...wheels.map(({ discharge }) => discharge)));
    const counts = Number(ticks > after * TICKS_PER_SECOND);
    return [watts, score[1] + counts * watts, score[2] + counts, discharge];
  },

  report({ watts, after }, [now, sum, count, discharge], scale) {
    const mean = count > 0 ? sum / count : now;
    const [got, needed] = [mean, watts].map(formatPower);
    const isMet = count > 0 && mean >= watts;
    const flow = Number(((discharge / 100) * scale.cubicMetresPerSecond).toPrecision(2));
    const missed =
      discharge === 0
        ? 'No water ran past a wheel. Put one in the stream, and see that any pool fills in time.'
        : `The wheels gave ${got} of the ${needed} that is needed, and the busiest had ${flow} m³/s. ` +
          'Power is discharge × head: give them more water, or a higher fall.';
    return {
      isMet,
      text:
        count > 0
          ? `Mean power: ${got} of ${needed}`
          : `Power: ${got} of ${needed}, counted after ${after} s`,
      share: Math.min(1, mean / watts),
      why: isMet ? `The wheels gave a mean of ${got}, and ${needed} was needed. Can you get more?` : missed,
      places: [],
    };
  },
};
