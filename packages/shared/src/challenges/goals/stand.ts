import { formatCount } from '../../refusal';
import { bedSpanOf } from '../../sand/layer';
import type { Box } from '../../vector';
import { ceilingOf, floorOf } from '../../water/slots';
import { ONE } from '../../water/units';
import { capitalized, columnsUnder, formatSeconds, type GoalSpec, type GoalView, NEVER } from './goal-spec';

/** A region in which enough sand and voxels must stand when the run ends. */
export interface StandGoal {
  kind: 'stand';
  name: string;
  box: Box;
  /** How much must be left, in voxels. */
  volume: number;
}

/** The volume of the voxels and the sand in a box, in whole voxels. */
function volumeIn(world: GoalView, box: Box): number {
  const [low, high] = [box[0][1] * ONE, (box[1][1] + 1) * ONE];
  let volume = 0;
  for (const column of columnsUnder(world.grid, box)) {
    volume += high - low;
    for (const basin of world.basins.chain(column)) {
      const span = bedSpanOf(world, basin);
      volume -= Math.max(0, Math.min(ceilingOf(span), high) - Math.max(floorOf(span), low));
    }
  }
  return Math.floor(volume / ONE);
}

/** The score is the volume now, and the tick at which it last fell short. */
export const stand: GoalSpec<StandGoal> = {
  schema: (s) => ({ name: s.label, box: s.box, volume: s.integerIn([1, 1e8]) }),
  boxes: ({ box }) => [box],
  protectsBoxes: false,
  start: ({ box }, world) => [volumeIn(world, box), NEVER],

  sample(goal, [before, fellAt], world, ticks) {
    const volume = volumeIn(world, goal.box);
    return [volume, before >= goal.volume && volume < goal.volume ? ticks : fellAt];
  },

  report(goal, [volume, fellAt]) {
    const [name, isMet] = [capitalized(goal.name), volume >= goal.volume];
    const tally = `${formatCount(volume)} of the ${formatCount(goal.volume)} voxels that it needs`;
    const failure =
      fellAt === NEVER
        ? `${name} was too small, with ${tally}.`
        : `${name} gave way after ${formatSeconds(fellAt)}, and has ${tally}.`;
    return {
      isMet,
      text: `${name}: ${formatCount(volume)} standing, ${formatCount(goal.volume)} needed`,
      share: Math.min(1, volume / goal.volume),
      why: isMet ? `${name} still stands.` : failure,
      places: [{ name: goal.name, box: goal.box, isMet }],
    };
  },
};
