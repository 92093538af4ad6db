/** The table of the kinds of goal. */
import { dry } from './dry';
import type { GoalSpec } from './goal-spec';
import { power } from './power';
import { reach } from './reach';
import { stand } from './stand';
import { wet } from './wet';

export const GOAL_KINDS = {
  dry,
  wet,
  stand,
  reach,
  power,
};

export type GoalKind = keyof typeof GOAL_KINDS;
export type Goal = Parameters<(typeof GOAL_KINDS)[GoalKind]['boxes']>[0];

/** The table's entry for a goal, typed for code that handles every kind alike. */
export function specOfGoal({ kind }: { kind: GoalKind }): GoalSpec<Goal> {
  return GOAL_KINDS[kind] as GoalSpec<Goal>;
}
