import { type PackedProgress, packProgress } from '../../challenges/challenge';
import type { Command } from '../../edits/command';
import type { Readings } from '../../fixtures/states';
import { pack, packDeflated } from '../../packing';
import type { Task } from '../../task';
import { TICKS_PER_SECOND } from '../../water/units';
import { balanceOf } from '../../world/ledger';
import { isRealPlace } from '../../world/scale';
import { type Outcome, type Simulation, worldHash } from '../../world/world';
import { packCommand } from '../protocol/packed';
import { type Frame, type FrameStatus, type Operation, ToClient } from '../protocol/protocol';
import type { Timeline } from './timeline';

/** How often hashes and fixture readings are sent, in ticks. */
const HASH_EVERY = TICKS_PER_SECOND;
const READINGS_EVERY = 5;

/** What one tick of the server's clock did. */
export interface TickSummary {
  /** Counts the ticks since the world was opened, from 1. */
  number: number;
  steps: number;
  hasChanged: boolean;
  /** Whether the world stands still after this tick. */
  isStopping: boolean;
  pacePercent: number;
}

/** Collects the operations of a tick, and appends its frame to the timeline. */
export class FrameWriter {
  private readonly world: Simulation;
  private operations: Operation[] = [];
  private reportFixtures: (tick: number, isDue: boolean) => Readings | undefined;
  /** The progress of a challenge as frames last told it, in JSON. */
  private sentProgress = '';

  constructor(private readonly timeline: Timeline) {
    this.world = timeline.world;
    this.reportFixtures = this.world.states.createReporter(this.world.tick);
  }

  /** Adds a command that has been applied. A `seat` of −1 confirms nobody's edit. */
  add(command: Command, outcome: Outcome, seat = -1, counter = 0): void {
    const { levels, gained, sandGained = 0, changes } = outcome;
    const operation: Operation = [seat, counter, packCommand(command)];
    if (!levels.isEmpty || gained !== 0 || changes)
      operation.push(levels.isEmpty ? null : levels.encode(this.world.startLevels), gained);
    if (sandGained !== 0 || changes) operation.push(sandGained);
    if (changes) operation.push(packDeflated(changes));
    this.operations.push(operation);
  }

  /** Has every replica sent a snapshot in place of the frame that is being made. */
  cut(): void {
    const { timeline, world } = this;
    timeline.cutSeq = timeline.seq + 1;
    this.reportFixtures = world.states.createReporter(world.tick);
  }

  /** Ends a tick. One that changed nothing has no frame, unless a hash is due. */
  *finishTask({ number, steps, hasChanged, isStopping, pacePercent }: TickSummary): Task<void> {
    const { timeline, world, operations } = this;
    const hashes = number % HASH_EVERY === 0 ? yield* this.hashTask() : undefined;
    if (!hasChanged && !hashes) return;
    this.operations = [];
    const frame: Frame = [ToClient.Frame, timeline.epoch, timeline.seq + 1, steps];
    // The last frame before the world stands still has to tell where the boats ended up.
    const readings = this.reportFixtures(world.tick, isStopping || number % READINGS_EVERY === 0);
    const progress = this.newProgress();
    if (operations.length > 0 || readings || hashes || progress) frame.push(operations);
    if (readings || hashes || progress) frame.push(readings ?? null);
    if (hashes) {
      const status: FrameStatus = [
        worldHash(hashes.land, hashes.water),
        pacePercent,
        world.water.awakeTiles().length,
      ];
      if (isRealPlace(world.spec)) status.push(balanceOf(world.ledger));
      frame.push(status);
    } else if (progress) frame.push(null);
    if (progress) frame.push(progress);
    timeline.append(pack(frame), hashes);
  }

  private *hashTask(): Task<{ land: Uint32Array; water: Uint32Array }> {
    const { world } = this;
    yield* world.voxels.hashes.refreshTask();
    yield* world.water.hashes.refreshTask();
    return { land: world.landHashes(), water: Uint32Array.from(world.water.hashes.all()) };
  }

  /** The progress of a challenge, if it has changed since a frame last told it. */
  private newProgress(): PackedProgress | null {
    const { challenge } = this.world;
    const progress = challenge && packProgress(challenge);
    const [before, now] = [this.sentProgress, JSON.stringify(progress)];
    this.sentProgress = now;
    return now === before ? null : progress;
  }
}
