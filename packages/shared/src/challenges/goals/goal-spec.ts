/** The shape of a goal's entry in the table. `goals.ts` holds the table. */
import type { FieldSchemas, SchemasFor } from '../../field-schemas';
import type { Fixtures } from '../../fixtures/fixture';
import type { WaterView } from '../../fixtures/kind';
import type { FixtureStates } from '../../fixtures/states';
import type { Box } from '../../vector';
import type { VoxelSource } from '../../voxels/voxels';
import { TICKS_PER_SECOND } from '../../water/units';
import type { Grid } from '../../world/grid';
import type { TrueScale } from '../../world/scale';

/** What a goal can read of a world. */
export interface GoalView extends WaterView {
  voxels: VoxelSource;
  fixtures: Fixtures;
  states: FixtureStates;
}

/** What a goal has counted so far. Every page is sent it when it changes, so keep to a few small whole numbers. */
export type Score = number[];

/** A goal's score in words. */
export interface GoalReport {
  /** Whether the goal would be met if the run ended now. */
  isMet: boolean;
  /** The live score, such as "4 of 6 houses dry". */
  text: string;
  /** How much of the goal is met, from 0 to 1. */
  share: number;
  /** A sentence for the verdict, which says why the goal is met or missed. */
  why: string;
  /** The regions to mark in the world. */
  places: { name: string; box: Box; isMet: boolean }[];
}

export interface GoalSpec<Goal extends { kind: string }> {
  schema(schemas: FieldSchemas): SchemasFor<Omit<Goal, 'kind'>>;
  /** The regions that a goal reads. They must be inside the world. */
  boxes(goal: Goal): Box[];
  /** Whether those regions, and the ground that they stand on, are protected. */
  protectsBoxes: boolean;
  /** The score before any water has moved. Every later score has the same length. */
  start(goal: Goal, world: GoalView): Score;
  /** Gives the next score. It runs every `SAMPLE_TICKS` of a run, `ticks` after Release. */
  sample(goal: Goal, score: Readonly<Score>, world: GoalView, ticks: number): Score;
  /** Whether nothing can take the goal away any more. A run ends early once all of its goals say so. */
  isSecured?(goal: Goal, score: Readonly<Score>): boolean;
  report(goal: Goal, score: Readonly<Score>, scale: TrueScale): GoalReport;
}

export const SAMPLE_TICKS = 6;

/** Stands in a score for the tick of something that has not happened. */
export const NEVER = -1;

export function columnsUnder(grid: Grid, [low, high]: Box): number[] {
  const columns: number[] = [];
  for (let z = low[2]; z <= high[2]; z++)
    for (let x = low[0]; x <= high[0]; x++) columns.push(grid.columnAt(x, z));
  return columns;
}

export function formatSeconds(ticks: number): string {
  return `${Math.round(ticks / TICKS_PER_SECOND)} s`;
}

export function capitalized(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
