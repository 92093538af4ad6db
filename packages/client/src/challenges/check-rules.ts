/** This file is loaded only when a challenge is saved, since the schemas are large. */
import './schemas-without-eval';
import type { ChallengeRules } from '@spillway/shared/challenges/challenge';
import type { Command } from '@spillway/shared/edits/command';
import { parseCommand } from '@spillway/shared/edits/command-schema';

/** Returns the command that sets the rules, or throws a Refusal that says what is wrong with them. */
export function commandFor(rules: ChallengeRules): Command {
  return parseCommand({ tool: 'setChallenge', rules });
}
