/**
 * Counts the work of replaying a log. It counts tiles, slots and voxels, and never reads a clock, so every machine gets the
 * same. Each is weighed by about the microseconds that it takes on one core. `npm run bench "--" reopen` checks that.
 */
import { isChallengeCommand } from '../../challenges/challenge';
import { type Command, isHistoryCommand, mayBeSliced, specOfCommand } from '../../edits/command';
import { LIMITS } from '../../limits';
import type { Simulation } from '../../world/world';
import type { ApplyResult } from './log-applier';

const STEP = { fixed: 30, fixture: 3, tile: 60, roofedPair: 0.05, timesWithSand: 1.5 };
const EDIT = { fixed: 100, voxel: 0.025, possibleVoxel: 0.004, slot: 0.33, chunk: 150, decodedChunk: 100 };
/** A challenge's command opens, measures and encodes whole copies of the world. */
const CHALLENGE = { column: 10, roofedPair: 4 };
/** This includes the first step, for which every tile is awake and is searched for wood. */
const OPENING = { column: 1.2, chunk: 50, encodedByte: 0.004, roofedPair: 0.75 };
const SAVING = { column: 2, roofedPair: 0.5 };

const REOPENING = LIMITS.reopenSeconds * 1e6;
/** A replay gets this share of the time that the opening leaves. The rest is for code that is not compiled yet. */
const REPLAY_SHARE = 2 / 3;
/** Even the world that is slowest to open may log this much, or it would do little but save. */
const MIN_BUDGET = REOPENING / 12;

/** The most work that a replay of this world's log may take. */
export function replayBudgetOf({ grid, voxels, basins }: Simulation): number {
  const opening =
    grid.columnCount * OPENING.column +
    grid.tileCount * grid.layers * OPENING.chunk +
    voxels.cache.encodedBytes * OPENING.encodedByte +
    basins.pairCount * OPENING.roofedPair;
  return Math.max(MIN_BUDGET, REPLAY_SHARE * (REOPENING - opening));
}

/** The work of a save in which every tile has changed. */
export function workOfSaving({ grid, basins }: Simulation): number {
  return grid.columnCount * SAVING.column + basins.pairCount * SAVING.roofedPair;
}

/** The part of a command's work that is known before it runs. */
export function workForeseen(world: Simulation, command: Command): number {
  if (isChallengeCommand(command) && command.tool !== 'endChallenge')
    return world.grid.columnCount * CHALLENGE.column + world.basins.pairCount * CHALLENGE.roofedPair;
  const cost = specOfCommand(command).cost(world, command);
  const voxels = Math.min(cost, mayBeSliced(world, command) ? LIMITS.voxelsAtOnce : Infinity);
  // The cost of these is the most that they could reach. What they do reach is counted as they write it.
  const isUpperBound = command.tool === 'fill' || isHistoryCommand(command);
  return EDIT.fixed + voxels * (isUpperBound ? EDIT.possibleVoxel : EDIT.voxel);
}

/** Running totals of work. */
export interface Work {
  /** The work of all steps and commands. It goes on from a snapshot's, so the log and every snapshot share one scale. */
  all: number;
  /** The work that no replay can leave out: commands, and all that a challenge depends on. It starts at 0 on opening. */
  needed: number;
}

/** Adds up the work that is done on a world. */
export class WorkMeter implements Work {
  needed = 0;
  private written: { slots: number; chunks: number; decoded: number };

  constructor(
    private readonly world: Simulation,
    public all = 0,
  ) {
    this.written = this.readWritten();
  }

  get totals(): Work {
    return { all: this.all, needed: this.needed };
  }

  /** Leaves out of the next command's work what has been read since the last, as by a dry run, which no replay repeats. */
  mark(): void {
    this.written = this.readWritten();
  }

  /** Call it just before a step. */
  noteStep(): void {
    this.mark();
    const { water, basins, fixtures, challenge } = this.world;
    let tiles = 0;
    for (const tile of water.asleep ? [] : water.awakeTiles())
      tiles += STEP.tile + basins.shape[basins.firstTile + tile] * STEP.roofedPair;
    const work = STEP.fixed + fixtures.size * STEP.fixture + tiles * (water.hasSand ? STEP.timesWithSand : 1);
    this.add(work, challenge !== null);
  }

  /** Call it just after a command has been applied, or refused. */
  noteCommand(command: Command): void {
    const [before, now] = [this.written, this.readWritten()];
    this.written = now;
    const writing =
      (now.slots - before.slots) * EDIT.slot +
      (now.chunks - before.chunks) * EDIT.chunk +
      (now.decoded - before.decoded) * EDIT.decodedChunk;
    this.add(workForeseen(this.world, command) + writing, true);
  }

  noteResult(result: ApplyResult): void {
    this.noteCommand('command' in result ? result.command : result.edit.command);
  }

  private add(work: number, isNeeded: boolean): void {
    this.all += Math.ceil(work);
    if (isNeeded) this.needed += Math.ceil(work);
  }

  private readWritten(): WorkMeter['written'] {
    const { basins, voxels } = this.world;
    return { slots: basins.slotsReshaped, chunks: voxels.versions.latest, decoded: voxels.cache.decodeCount };
  }
}
