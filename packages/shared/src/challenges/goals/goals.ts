/** The table of the kinds of goal. */
import { dry, type DryGoal } from './dry';
import type { GoalSpec } from './goal-spec';
import { power, type PowerGoal } from './power';
import { reach, type ReachGoal } from './reach';
import { stand, type StandGoal } from './stand';
import { wet, type WetGoal } from './wet';

/** This is spelled out, and not read from the table, so that the public types need no schema library. */
export type Goal = DryGoal | PowerGoal | ReachGoal | StandGoal | WetGoal;
export type GoalKind = Goal['kind'];

export const GOAL_KINDS = {
  dry,
  wet,
  stand,
  reach,
  power,
} satisfies Record<GoalKind, unknown>;

/** The table's entry for a goal, typed for code that handles every kind alike. */
export function specOfGoal({ kind }: { kind: GoalKind }): GoalSpec<Goal> {
  return GOAL_KINDS[kind];
}
