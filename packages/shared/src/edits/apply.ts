/**
 * Applies commands. Only a machine that holds the water on its CPU can tell where an edit moves water and sand.
 * So the server applies a command and sends the outcome with it, and replicas apply that without reading their GPU back.
 */
import { type ChallengeCommand, isChallengeCommand } from '../challenges/challenge';
import type { Building } from '../challenges/cost';
import { restoreGates } from '../fixtures/fitted-gates';
import { fixturesAfter } from '../fixtures/fixture';
import { LIMITS } from '../limits';
import { formatCount, Refusal } from '../refusal';
import { runToEnd, type Task } from '../task';
import { VoxelWriter } from '../voxels/voxel-writer';
import { Draft } from '../voxels/voxels';
import { findSpans } from '../water/basins';
import { Levels } from '../water/levels';
import { tileOf } from '../world/grid';
import type { Outcome, Simulation, World } from '../world/world';
import { type Command, isHistoryCommand, specOfCommand } from './command';
import type { Staged } from './command-spec';
import type { BasinDraft } from './displacement/basin-draft';
import { planDisplacement } from './displacement/displacement';
import { type Author, SOLE_AUTHOR } from './history/history';
import { type Changes, deltasOf, type EditContext, editContextOf, writeDelta } from './history/targets';
import { touches } from './shapes/footprint';

/** What a command has staged, and the voxels as they will be once fitted gates have filled the air that it leaves. */
type Prepared = Staged & { draft: Draft };

/** The world as a command would leave it, and the tiles in which that may differ from the world now. */
export type Proposal = Building & { tiles: Iterable<number> };

/** Holds a simulation to the rules of its challenge, if it has one. */
export interface Referee {
  /**
   * Throws a Refusal for a command that the challenge forbids. Otherwise it tells whether the command builds, and so must
   * be priced, or is a run's own doing, which Retry takes back and the history therefore leaves out.
   */
  admit(command: Command): 'free' | 'priced' | 'unrecorded';
  /** Throws a Refusal for a building that breaks the rules. Call the result once the command is applied. */
  price(proposal: Proposal): () => void;
  run(command: ChallengeCommand): void;
}

/** Applies a command, or throws a Refusal and changes nothing. */
export function applyCommand(world: Simulation, command: Command, author: Author = SOLE_AUTHOR): Outcome {
  return runToEnd(applyCommandTask(world, command, author));
}

/** Does what `applyCommand` does. Nothing else may read or change the world until the task has ended. */
export function* applyCommandTask(
  world: Simulation,
  command: Command,
  author: Author = SOLE_AUTHOR,
): Task<Outcome> {
  const { apply } = specOfCommand(command);
  const { referee } = world as Simulation & { referee?: Referee };
  if (isChallengeCommand(command)) {
    referee?.run(command);
    return { levels: new Levels(), gained: 0 };
  }
  const admitted = referee?.admit(command);
  const { prepared, changes } = prepare(world, command, author);
  yield;
  const displace = () =>
    planDisplacement(
      world,
      { draft: prepared.draft, reshaped: prepared.writer.reshaped },
      // Sand that is pushed aside would stay there after an undo, and a challenge could not refund it.
      admitted === 'priced' || apply.liftsSand?.(command) ? 'up' : 'aside',
    );
  const { draft, roofsGained } = yield* displace();
  const objection = whyTooManyRoofs(world, roofsGained);
  if (objection) throw new Refusal(objection);
  const ofWater = apply.planWater && (yield* apply.planWater(world, command));
  apply.moveSand?.(draft, command);
  let pay: (() => void) | undefined;
  if (admitted === 'priced') {
    // Pricing reads whole tiles into its draft, so it gets one of its own.
    const basins = (yield* displace()).draft;
    apply.moveSand?.(basins, command);
    if (isHistoryCommand(command)) world.history.previewSand(author, command, basins);
    pay = referee?.price(proposalOf(world, prepared, basins));
  }

  // Nothing is refused from here on.
  if (admitted !== 'unrecorded') {
    if (apply.record) apply.record(world, prepared, command, author, draft);
    else {
      const written = { deltas: deltasOf(prepared.writer), fixtures: [] };
      yield;
      world.history.record(author, written, prepared.before, draft.sandChanges);
    }
  }
  yield;
  const outcome = ofWater ?? { levels: yield* draft.toLevels(), gained: 0, sandGained: draft.sandGained };
  yield* commit(world, command, prepared, outcome);
  pay?.();
  return changes ? { ...outcome, changes } : outcome;
}

function proposalOf(world: World, { draft, palette, fixtures }: Prepared, basins: BasinDraft): Proposal {
  const tiles = new Set(draft.beds.keys());
  for (const chunk of draft.chunks.keys()) tiles.add(Math.floor(chunk / world.grid.layers));
  for (const column of basins.touched) tiles.add(tileOf(column));
  return { voxels: draft, palette, fixtures: fixturesAfter(world.fixtures, fixtures), basins, tiles };
}

/** Applies a command on a replica, with the outcome that it had on the server. */
export function applyOutcome(world: World, command: Command, outcome: Outcome): void {
  let prepared: Prepared;
  try {
    prepared = stage(world, editContextOf(world), command, outcome.changes);
  } catch (error) {
    // A world that has drifted can refuse what the server's took. The next hash catches that.
    if (error instanceof Refusal) return;
    throw error;
  }
  runToEnd(commit(world, command, prepared, outcome));
}

/** Counts how many more basins would be under a roof after a command. It changes nothing. */
export function roofsGainedBy(world: World, command: Command, author: Author): number {
  const { draft, writer } = prepare(world, command, author).prepared;
  let gained = 0;
  for (const column of writer.reshaped)
    gained += findSpans(draft, column).length - world.basins.chain(column).length;
  return gained;
}

/** Why a world cannot take so many more basins under a roof, or null if it can. */
export function whyTooManyRoofs({ basins }: World, gained: number): string | null {
  const roofed = basins.roofedCount + gained;
  if (roofed <= LIMITS.roofedBasins || gained <= 0) return null;
  return (
    `That would put ${formatCount(roofed)} pockets of air under a roof; the limit is ` +
    `${formatCount(LIMITS.roofedBasins)}. Fill in some caves first.`
  );
}

/** Runs the steps of a command that come before `planWater`, as the server does. They change nothing. */
function prepare(world: World, command: Command, author: Author): { prepared: Prepared; changes?: Changes } {
  const spec = specOfCommand(command);
  const [bounds, before] = [spec.bounds(command), editContextOf(world)];
  if (bounds && !touches(world.grid, bounds))
    throw new Refusal(`That shape is outside the world, which is ${world.grid.size.join(' × ')} voxels.`);
  spec.apply.check?.(world, command);
  const changes = spec.apply.resolve?.(world, before, command, author);
  return { prepared: stage(world, before, command, changes), changes };
}

function stage(world: World, before: EditContext, command: Command, changes?: Changes): Prepared {
  const { apply } = specOfCommand(command);
  const [writer, palette] = [new VoxelWriter(new Draft(before.voxels)), world.palette.clone()];
  const staged: Staged = { before, writer, palette, fixtures: [...(changes?.fixtures ?? [])] };
  for (const delta of changes?.deltas ?? []) writeDelta(writer, palette, delta);
  apply.sculpt?.(writer, palette, command);
  apply.stage?.(staged, world, command);
  const draft = restoreGates(
    writer,
    world.voxels,
    world.fixtures,
    fixturesAfter(world.fixtures, staged.fixtures),
  );
  return { ...staged, draft };
}

function* commit(
  world: World,
  command: Command,
  { draft, writer, palette, fixtures }: Prepared,
  outcome: Outcome,
): Task<void> {
  const changesKinds = world.palette.changesKindIn(palette);
  // A palette is replaced whole, and only when it changes, so that whoever draws it can tell.
  if (!palette.equals(world.palette)) world.palette = palette;
  world.voxels.commit(draft);
  yield* world.reshapeTask([...writer.reshaped]);
  if (changesKinds) world.updateKinds();
  else if (palette.hasKinds) world.updateKinds(writer.runs.filter((_, i) => i % 3 === 0));
  if (world.onVoxelsChanged) for (const box of writer.boxes) world.onVoxelsChanged(box);
  for (const change of fixtures) world.changeFixture(change);
  specOfCommand(command).apply.commit?.(world, command);
  yield* world.settleTask(outcome);
}
