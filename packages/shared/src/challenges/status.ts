/** A challenge as pages, scripts and a teacher's board show it. */
import { TICKS_PER_SECOND } from '../water/units';
import { trueScaleOf } from '../world/scale';
import type { WorldSpec } from '../world/spec';
import type { Challenge, ChallengeRules, Phase } from './challenge';
import type { GoalReport } from './goals/goal-spec';
import { type GoalKind, specOfGoal } from './goals/goals';

export interface ChallengeStatus {
  title: string;
  brief: string;
  phase: Phase;
  budget: number;
  spent: number;
  goals: (GoalReport & { kind: GoalKind })[];
  /** The length of a run, and how much of it has passed. */
  seconds: number;
  elapsed: number;
  /** 1 to 3 once a run is won, and otherwise 0. */
  stars: number;
  /** Why a run was won or lost; null until it ends. */
  verdict: string | null;
  tries: number;
  /** The cheapest win so far. */
  best: { spent: number; stars: number } | null;
}

export function starsFor({ stars: [two, three] }: ChallengeRules, spent: number): number {
  return spent <= three ? 3 : spent <= two ? 2 : 1;
}

export function statusOf(world: {
  challenge: Challenge | null;
  spec: WorldSpec;
  tick: number;
}): ChallengeStatus | null {
  if (!world.challenge) return null;
  const { rules, startTick, phase, spent, scores, tries, best } = world.challenge;
  const { title, brief, budget, seconds } = rules;
  const goals = rules.goals.map((goal, i) => ({
    kind: goal.kind,
    ...specOfGoal(goal).report(goal, scores[i], trueScaleOf(world.spec)),
  }));
  const reasons = goals.filter(({ isMet }) => isMet === (phase === 'won')).map(({ why }) => why);
  return {
    ...{ title, brief, phase, budget, spent, goals, seconds, tries },
    elapsed: (world.tick - startTick) / TICKS_PER_SECOND,
    stars: phase === 'won' ? starsFor(rules, spent) : 0,
    verdict: phase === 'won' || phase === 'lost' ? reasons.join(' ') : null,
    best: best === null ? null : { spent: best, stars: starsFor(rules, best) },
  };
}
