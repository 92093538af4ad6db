/** Plays built-in challenges, for their tests. */
import type { ChallengeName } from '../challenges/levels/catalog';
import { generateChallenge } from '../challenges/levels/levels';
import { type ChallengeStatus, statusOf } from '../challenges/status';
import { applyCommand } from '../edits/apply';
import type { Command } from '../edits/command';
import type { PathEdit } from '../edits/commands/path';
import type { Vec3 } from '../vector';
import { TICKS_PER_SECOND } from '../water/units';
import { imbalance, STONE } from './scenes';

/** Builds, releases, and runs to the verdict or for so many seconds. `failures` says why each unmet goal is unmet. */
export function playChallenge(
  name: ChallengeName,
  building: readonly Command[],
  seconds = Infinity,
): ChallengeStatus & { failures: string } {
  const world = generateChallenge(name);
  for (const command of [...building, { tool: 'release' } as const]) applyCommand(world, command);
  world.step(seconds * TICKS_PER_SECOND);
  if (imbalance(world) !== 0) throw new Error('The run has made or lost water.');
  const status = statusOf(world) as ChallengeStatus;
  return { ...status, failures: status.goals.flatMap(({ isMet, why }) => (isMet ? [] : [why])).join(' ') };
}

export function path(form: PathEdit['form'], width: number, height: number, ...points: Vec3[]): Command {
  return { tool: 'path', form, width, height, points, color: STONE };
}
