/** A challenge as plain data: its rules, and how far its players have got. */
import type { FixtureChanges, FixtureKind } from '../fixtures/fixture';
import type { Box, Vec3 } from '../vector';
import type { SettingsChanges } from '../water/settings';
import type { NewStorm } from '../water/storm';
import type { Score } from './goals/goal-spec';
import type { Goal } from './goals/goals';

/** The kinds of work on the land. Each is counted in voxels, but `packed` and `grass` in columns of sand. */
export const WORKS = ['build', 'dig', 'sand', 'scoop', 'packed', 'grass'] as const;
export type Work = (typeof WORKS)[number];

/** What players may do, and what it costs. Whatever has no price is not allowed. */
export interface PricesOf<Kind extends string> extends Partial<Record<Work, number>> {
  /** A gate also costs `build`, or else 1, for each cell of its box. */
  fixtures?: Partial<Record<Kind, number>>;
}

/** What Release does, in this order. */
export interface ReleaseOf<Changes> {
  settings?: SettingsChanges;
  /** Changes to the challenge's own fixtures, such as `['Dam', { height: 0 }]` or `['River', { rate: 80 }]`. */
  adjust?: [id: string, changes: Changes][];
  /** Hollows to scoop in the sand, `depth` voxels deep at their middles. */
  scoops?: { at: Vec3; radius: number; depth: number }[];
  storm?: NewStorm;
}

/** The types of fixtures are parameters, since scripts have public ones of their own. */
export interface RulesOf<Kind extends string, Changes> {
  title: string;
  brief: string;
  budget: number;
  /** The most that a win may cost to get two stars, and three. Any other win gets one. */
  stars: [two: number, three: number];
  prices: PricesOf<Kind>;
  /** Regions in which nothing may change. The challenge's own fixtures, and most goals' regions, are protected too. */
  protect: Box[];
  /** The ids of the challenge's own fixtures that players may adjust. */
  adjustable?: string[];
  release: ReleaseOf<Changes>;
  /** How long a run lasts, by the water's clock. */
  seconds: number;
  /** A run is won if all of these are met. */
  goals: Goal[];
}

export type Prices = PricesOf<FixtureKind>;
export type Release = ReleaseOf<FixtureChanges>;
export type ChallengeRules = RulesOf<FixtureKind, FixtureChanges>;

export const PHASES = ['building', 'running', 'won', 'lost'] as const;
export type Phase = (typeof PHASES)[number];

export interface Progress {
  phase: Phase;
  spent: number;
  /** A score for each goal. */
  scores: Score[];
  /** How many times Release has been pressed. */
  tries: number;
  /** The cost of the cheapest win so far. */
  best: number | null;
}

/** A world replaces this whole at each change, and its `rules` only when they change. */
export interface Challenge extends Progress {
  rules: ChallengeRules;
  /** The world's tick while building. Every run begins at it. */
  startTick: number;
}

export type ChallengeCommand =
  | { tool: 'release' }
  | { tool: 'retry' }
  /** Makes a world a challenge, with its present state as the start; or changes the rules of one, and keeps its start. */
  | { tool: 'setChallenge'; rules: ChallengeRules }
  /** Goes back to free play, with the world as it is. */
  | { tool: 'endChallenge' };

const TOOLS: readonly string[] = ['release', 'retry', 'setChallenge', 'endChallenge'];

export function isChallengeCommand(command: { tool: string }): command is ChallengeCommand {
  return TOOLS.includes(command.tool);
}

/** Progress as a frame carries it. */
export type PackedProgress = [
  phase: number,
  spent: number,
  scores: Score[],
  tries: number,
  best: number | null,
];

export function packProgress({ phase, spent, scores, tries, best }: Progress): PackedProgress {
  return [PHASES.indexOf(phase), spent, scores, tries, best];
}

export function unpackProgress([phase, spent, scores, tries, best]: PackedProgress): Progress {
  return { phase: PHASES[phase], spent, scores, tries, best };
}
