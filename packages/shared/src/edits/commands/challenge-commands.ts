/** The commands that move a challenge from phase to phase. `applyCommand` hands them to the world's referee. */
import type { ChallengeCommand } from '../../challenges/challenge';
import { COLUMN_COST, type CommandSpec, unbounded } from '../command-spec';

/** The table entry of `release` and `retry`. Each may load every column again. */
export const changePhase: CommandSpec<{ tool: 'release' | 'retry' }> = {
  schema: () => ({}),
  right: 'edit',
  bounds: unbounded,
  cost: ({ grid }) => grid.columnCount * COLUMN_COST,
  apply: {},
  wire: 'map',
};

export const setChallenge: CommandSpec<ChallengeCommand & { tool: 'setChallenge' }> = {
  schema: ({ challengeRules }) => ({ rules: challengeRules }),
  right: 'moderate',
  bounds: unbounded,
  cost: ({ grid }) => grid.columnCount * COLUMN_COST,
  apply: {},
  wire: 'map',
};

export const endChallenge: CommandSpec<{ tool: 'endChallenge' }> = {
  schema: () => ({}),
  right: 'moderate',
  bounds: unbounded,
  cost: () => COLUMN_COST,
  apply: {},
  wire: 'map',
};
