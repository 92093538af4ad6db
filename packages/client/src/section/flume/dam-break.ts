import { BED, DAM } from '@spillway/shared/terrain/generators/flume-plan';
import { stoker, stokerBore } from '@spillway/shared/water/theory';
import type { Profile } from '../profile';
import { type Comparison, withoutTheory } from './comparison';

/** The grid smears the edge of a wave, so water counts as undisturbed only this many columns ahead of it. */
const SMEAR = 8;
/** Water counts as level, and a volume as the same, within this share. */
const TOLERANCE = 0.02;
/** On a dry bed the front is where the depth falls to this share of the reservoir's. */
const FRONT_SHARE = 0.02;

const OVER = 'The theory holds from still water until a wave reaches an end of the channel.';

/**
 * Compares a dam break with Ritter's or Stoker's solution, `seconds` after the gate opened, or with null while it is
 * shut. The depths before the break are read at the two ends, where the waves have not been yet. So a player who joins
 * in the middle of it gets the same curve as everybody else.
 */
export function compareDamBreak({ samples, gravity }: Profile, seconds: number | null): Comparison {
  if (seconds === null) return withoutTheory('Lift the gate. Space pauses the water, for a closer look.');
  const depths = samples.map(({ stream }) => stream?.depth ?? 0);
  const [reservoir, tailwater] = [depths[0], depths[depths.length - 1]];
  if (reservoir <= tailwater) return withoutTheory(OVER);

  const celerity = Math.sqrt(gravity * reservoir);
  const bore = tailwater > 0 ? stokerBore(reservoir, tailwater, gravity) : null;
  const [back, front] = [DAM.at - celerity * seconds, DAM.at + (bore?.speed ?? 2 * celerity) * seconds];
  const margin = TOLERANCE * reservoir;
  const isLevelAhead = depths.every(
    (depth, i) =>
      (i > back - SMEAR || Math.abs(depth - reservoir) < margin) &&
      (i < front + SMEAR || Math.abs(depth - tailwater) < margin),
  );
  const volume = DAM.at * reservoir + (depths.length - DAM.at - 1) * tailwater;
  const hasSameVolume = Math.abs(depths.reduce((sum, depth) => sum + depth) - volume) < TOLERANCE * volume;
  if (back < SMEAR / 2 || front > depths.length - SMEAR / 2 || !isLevelAhead || !hasSameVolume)
    return withoutTheory(OVER);

  const predicted = depths.map(
    (_, i) => stoker(i + 0.5 - DAM.at, seconds, reservoir, tailwater, gravity).depth,
  );
  const frontDepth = bore ? (bore.depth + tailwater) / 2 : FRONT_SHARE * reservoir;
  const figure = (name: string, of: (depths: number[]) => number) => ({
    name,
    measured: of(depths),
    theory: of(predicted),
  });
  return {
    note: `${seconds.toFixed(1)} s after the gate was lifted.`,
    curves: [
      {
        name: bore ? 'Stoker’s solution' : 'Ritter’s solution',
        heights: predicted.map((depth, i) => (depth > 0 || predicted[i - 1] > 0 ? BED + depth : null)),
      },
    ],
    figures: [
      figure('Depth at the gate', (all) => (all[DAM.at - 1] + all[DAM.at]) / 2),
      figure(bore ? 'Bore’s run' : `Run of the ${Math.round(100 * frontDepth)} cm front`, (all) =>
        Math.max(0, all.findLastIndex((depth) => depth > frontDepth) + 1 - DAM.at),
      ),
    ],
  };
}
