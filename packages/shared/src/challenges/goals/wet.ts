import type { Box } from '../../vector';
import { DEPTH_STEPS, depthsIn, formatDepth } from './depth';
import { capitalized, formatSeconds, type GoalSpec, type GoalView, NEVER } from './goal-spec';

/** A region that must get water, or keep it. */
export interface WetGoal {
  kind: 'wet';
  name: string;
  box: Box;
  /** The mean depth over the box's columns that it needs, in voxels. */
  depth: number;
  /** Whether it needs that depth at any one time, when the run ends, or all through the run. */
  when: 'once' | 'end' | 'always';
}

function meanDepth(world: GoalView, box: Box): number {
  const depths = depthsIn(world, box);
  return Math.round((depths.reduce((a, b) => a + b) / depths.length) * DEPTH_STEPS);
}

function needOf({ depth }: WetGoal): number {
  return Math.round(depth * DEPTH_STEPS);
}

/** The score is the depth now, the greatest depth, and the first ticks at which there was enough and too little. */
export const wet: GoalSpec<WetGoal> = {
  schema: (s) => ({
    name: s.label,
    box: s.box,
    depth: s.numberIn([0.01, 256]),
    when: s.oneOf(['once', 'end', 'always']),
  }),
  boxes: ({ box }) => [box],
  protectsBoxes: true,
  start: ({ box }, world) => [meanDepth(world, box), 0, NEVER, NEVER],

  sample(goal, [, peak, filledAt, shortAt], world, ticks) {
    const depth = meanDepth(world, goal.box);
    const isEnough = depth >= needOf(goal);
    return [
      depth,
      Math.max(peak, depth),
      isEnough && filledAt === NEVER ? ticks : filledAt,
      !isEnough && shortAt === NEVER ? ticks : shortAt,
    ];
  },

  isSecured: ({ when }, [, , filledAt]) => when === 'once' && filledAt !== NEVER,

  report(goal, [depth, peak, filledAt, shortAt], scale) {
    const { box, when } = goal;
    const [name, need] = [capitalized(goal.name), needOf(goal)];
    const [now, most, needed] = [depth, peak, need].map((steps) => formatDepth(steps, scale));
    const isMet =
      when === 'once' ? filledAt !== NEVER : depth >= need && (when === 'end' || shortAt === NEVER);
    const success = {
      once: `${name} had its water after ${formatSeconds(filledAt)}.`,
      end: `${name} ended with ${now} of water.`,
      always: `${name} kept its water.`,
    };
    const failure = {
      once: `${name} got only ${most} of the ${needed} of water that it needs.`,
      end: `${name} ended with ${now} of the ${needed} of water that it needs.`,
      always: `${name} fell under ${needed} of water after ${formatSeconds(shortAt)}.`,
    };
    return {
      isMet,
      text: `${name}: ${now} deep, ${needed} needed`,
      share: isMet ? 1 : Math.min(1, depth / need),
      why: isMet ? success[when] : peak === 0 ? `No water reached ${goal.name}.` : failure[when],
      places: [{ name: goal.name, box, isMet }],
    };
  },
};
