import { allowsTool } from '@spillway/shared/challenges/allowed';
import type { ChallengeRules } from '@spillway/shared/challenges/challenge';
import { KIND_NAMES } from '@spillway/shared/fixtures/fixture';
import type { ToolName } from '../tools/tools';

/** Whether a tool that edits is of any use under some rules. The server has the last word on each edit. */
export function isToolOffered(rules: ChallengeRules, name: ToolName): boolean {
  const { build, dig, scoop, fixtures = {} } = rules.prices;
  const kind = KIND_NAMES.find((each) => each === name);
  if (kind) return fixtures[kind] !== undefined;
  switch (name) {
    case 'paint':
    case 'fill':
    case 'pick':
    case 'pour':
    case 'rain':
    case 'flood':
    case 'drain':
      return false;
    // Dig also takes back what a player has built.
    case 'dig':
      return (dig ?? build ?? scoop) !== undefined;
    case 'path':
      return allowsTool(rules, 'path');
    case 'sand':
      return allowsTool(rules, 'sand');
    case 'raise':
    case 'lower':
    case 'flatten':
    case 'smooth':
      return allowsTool(rules, name) || allowsTool(rules, 'shapeSand');
    default:
      return build !== undefined;
  }
}
