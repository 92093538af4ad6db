/** Works out in the page what some commands would cost, with the same pricing as the server. */
import type { ChallengeRules } from '@spillway/shared/challenges/challenge';
import { type Building, Pricer } from '@spillway/shared/challenges/cost';
import { loadScene } from '@spillway/shared/challenges/scenes';
import { type Command, isVoxelEdit, sculpt, specOfCommand } from '@spillway/shared/edits/command';
import { BasinDraft } from '@spillway/shared/edits/displacement/basin-draft';
import { formatCount, Refusal } from '@spillway/shared/refusal';
import { Draft } from '@spillway/shared/voxels/voxels';
import { PlainWater } from '@spillway/shared/water/plain-water';
import { tileOf } from '@spillway/shared/world/grid';
import { type Scene, type Simulation, World } from '@spillway/shared/world/world';

/** A cost, which is negative for a refund; or why the rules forbid the edit. */
export type Quote = { cost: number } | { refusal: string };

/** A quote as the page shows it. `cost` is 0 for an edit that is forbidden. */
export interface Price {
  cost: number;
  text: string;
  isRefused: boolean;
}

/** Words a quote, or returns null for an edit that changes nothing. */
export function priceOf(quote: Quote, budgetLeft: number): Price | null {
  if ('refusal' in quote) return { cost: 0, text: quote.refusal, isRefused: true };
  const { cost } = quote;
  if (cost <= 0) return cost === 0 ? null : { cost, text: `Refunds ${formatCount(-cost)}`, isRefused: false };
  const isRefused = cost > budgetLeft;
  const shortfall = isRefused ? `, and only ${formatCount(Math.max(0, budgetLeft))} is left` : '';
  return { cost, text: `Costs ${formatCount(cost)}${shortfall}`, isRefused };
}

export function openStart(scene: Scene): Simulation {
  const start = new World(scene.header.charter, (slots) => new PlainWater(slots));
  loadScene(start, scene);
  return start;
}

/** The server rounds the whole building's cost up and not each edit's, so a quote can be out by 1. */
export function quote(
  rules: ChallengeRules,
  start: Simulation,
  world: World,
  commands: readonly Command[],
): Quote {
  const { grid, voxels, palette, fixtures, basins, water } = world;
  const before: Building = { voxels, palette, fixtures, basins: new BasinDraft(basins, water.sand) };
  const after = {
    voxels: new Draft(voxels),
    palette: palette.clone(),
    fixtures: new Map(fixtures),
    basins: new BasinDraft(basins, water.sand),
  };
  try {
    for (const [i, command] of commands.entries()) {
      if (isVoxelEdit(command)) sculpt(after.voxels, after.palette, command);
      specOfCommand(command).apply.moveSand?.(after.basins, command);
      // No fixture's id is empty or begins with a space.
      if (command.tool === 'addFixture') after.fixtures.set(` ${i}`, command.fixture);
    }
    const tiles = new Set([
      ...after.voxels.beds.keys(),
      ...[...after.voxels.chunks.keys()].map((chunk) => Math.floor(chunk / grid.layers)),
      ...[...after.basins.touched].map(tileOf),
    ]);
    const pricer = new Pricer(rules, start);
    const costOf = (building: Building): number =>
      pricer.total(
        [...tiles].map((tile) => pricer.measureTile(building, tile)),
        building.fixtures,
      );
    return { cost: costOf(after) - costOf(before) };
  } catch (error) {
    if (error instanceof Refusal) return { refusal: error.message };
    throw error;
  }
}
