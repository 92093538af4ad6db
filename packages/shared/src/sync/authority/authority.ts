import { isChallengeCommand, type PackedProgress, packProgress } from '../../challenges/challenge';
import { type Command, isVoxelEdit } from '../../edits/command';
import type { Readings } from '../../fixtures/states';
import type { FloodHistory } from '../../flood/history';
import { LIMITS } from '../../limits';
import { pack, packDeflated } from '../../packing';
import { formatCount, Refusal } from '../../refusal';
import { runTimeSliced, runToEnd, type Scheduler } from '../../task';
import { MAX_STEPS_PER_FRAME, TICKS_PER_SECOND } from '../../water/units';
import { balanceOf } from '../../world/ledger';
import { isRealPlace } from '../../world/scale';
import { type Outcome, type Simulation, worldHash } from '../../world/world';
import { type Journal, type LogEntry, LostWorld, type StoredWorld } from '../log/journal';
import type { ApplyResult, LogApplier } from '../log/log-applier';
import { type Recovered, recoverTask } from '../log/recovery';
import { PresenceRelay } from '../poses/presence-relay';
import type { WorldAccess } from '../protocol/access';
import { packCommand } from '../protocol/packed';
import { type Frame, type FrameStatus, type Guest, type Operation, ToClient } from '../protocol/protocol';
import { Broadcaster } from './broadcaster';
import { Chat } from './chat';
import { Crews } from './crews';
import { DamageCheckpoints } from './damage-checkpoints';
import { EditScheduler } from './edit-scheduler';
import { Pace } from './pace';
import { PlayerRateLimits } from './rate-limits';
import { Saver } from './saver';
import { Seat, type SeatHost, type Socket } from './seat';
import type { Timeline } from './timeline';

/** How often hashes and fixture readings are sent, in ticks. */
const HASH_EVERY = TICKS_PER_SECOND;
const READINGS_EVERY = 5;
/** How much of a tick's 33 ms can go to stepping the water. The rest is for sockets and other rooms. */
const STEP_BUDGET_MS = 24;

/** What the authority needs from outside. It is passed in, so that tests can run with no clock and no network. */
export interface Environment extends Scheduler {
  warn(message: string, cause?: unknown): void;
}

/** Owns one world: orders, stores and applies its edits, steps its water, and streams frames to the replicas. */
export class Authority implements SeatHost {
  readonly timeline: Timeline;
  readonly applier: LogApplier;
  readonly floods: FloodHistory;
  readonly world: Simulation;
  readonly chat = new Chat();
  readonly crews: Crews;
  readonly broadcaster: Broadcaster;
  readonly relay = new PresenceRelay();
  readonly rateLimits = new PlayerRateLimits();
  readonly stats = { ticks: 0, steps: 0, edits: 0, refusals: 0 };

  private readonly journal: Journal;
  private readonly seats = new Map<string, Seat>();
  private readonly editScheduler: EditScheduler;
  private readonly saver: Saver;
  private readonly damageCheckpoints: DamageCheckpoints;
  private reportFixtures: (tick: number, isDue: boolean) => Readings | undefined;
  private readonly pace = new Pace();
  private waitingSteps = 0;
  /** The progress of a challenge as frames last told it, in JSON. */
  private sentProgress = '';

  constructor(
    stored: StoredWorld,
    public access: WorldAccess,
    private readonly environment: Environment,
    recovered: Recovered = runToEnd(recoverTask(stored)),
  ) {
    ({ timeline: this.timeline, applier: this.applier, floods: this.floods } = recovered);
    this.world = this.timeline.world;
    this.journal = stored.journal;
    this.crews = new Crews(this.world);
    this.broadcaster = new Broadcaster(this.seats, this.crews);
    this.editScheduler = new EditScheduler(this.world, this.applier, this.rateLimits);
    this.saver = new Saver(recovered, stored, environment);
    this.damageCheckpoints = new DamageCheckpoints(this.saver);
    this.reportFixtures = this.world.states.createReporter(this.world.tick);
  }

  /** Loads the world a little at a time, so that other rooms play on. */
  static async open(stored: StoredWorld, access: WorldAccess, environment: Environment): Promise<Authority> {
    return new Authority(stored, access, environment, await runTimeSliced(recoverTask(stored), environment));
  }

  get playerCount(): number {
    return this.seats.size;
  }

  nowMs(): number {
    return this.environment.nowMs();
  }

  /** Seats a player. If a page reconnects before its old connection has timed out, the new seat replaces the old. */
  join(guest: Guest, socket: Socket): Seat {
    const { roster } = this.broadcaster;
    const old = this.seats.get(guest.sender);
    const number = Math.min(roster.lowestFreeSeat, old?.number ?? Infinity);
    const seat = new Seat(number, guest, socket, this);
    // The seat may have been reserved before its link was revoked.
    if (!this.admits(guest)) {
      this.disconnect(seat);
      return seat;
    }
    if (old) this.disconnect(old);
    this.seats.set(guest.sender, seat);
    roster.set(seat.player);
    this.relay.join(number, (bytes) => socket.send(bytes));
    // Refusals must go before the snapshot, whose counter confirms every edit up to it.
    for (const [, counter, reason] of this.applier.refusals.of(guest.sender)) seat.refuse(counter, reason);
    seat.updates.sendState();
    seat.stream.pump(this.nowMs());
    return seat;
  }

  /** Removes a seat and drops its waiting edits. They were never acknowledged, so the page sends them again. */
  leave(seat: Seat): void {
    seat.hasLeft = true;
    if (this.seats.get(seat.guest.sender) !== seat) return;
    this.seats.delete(seat.guest.sender);
    this.chat.releaseSeat(seat.number);
    this.relay.leave(seat.number);
    this.broadcaster.roster.delete(seat.number);
  }

  /** Disconnects players who have lost access. They are told why when their page tries to join again. */
  setAccess(access: WorldAccess): void {
    if (JSON.stringify(access) === JSON.stringify(this.access)) return;
    this.access = access;
    for (const seat of this.seats.values()) if (!this.admits(seat.guest)) this.disconnect(seat);
  }

  /**
   * Runs one tick of the server's clock. Await it before the next. Rejects if this process cannot go on
   * running the world.
   */
  async tick(): Promise<void> {
    const { stats, saver } = this;
    const entry = await this.storeWaitingEdits();
    // Nothing is awaited from here until the frame is appended, so a snapshot never sees half of a frame.
    const operations: Operation[] = [];
    if (entry) this.applier.apply(entry, (result) => operations.push(...this.report(result)));
    const steps = this.editScheduler.holdsWater ? 0 : this.step(operations);
    const changed = entry !== null || steps > 0;
    const withHash = ++stats.ticks % HASH_EVERY === 0;
    stats.steps += steps;
    if (changed) saver.noteChange();
    if (changed || withHash) this.appendFrame(steps, operations, withHash);

    const nowMs = this.nowMs();
    this.broadcaster.tick();
    for (const seat of this.seats.values()) seat.tick(nowMs);
    this.relay.tick();
    saver.saveIfDue();
  }

  /** Resolves once the world as it is now, or later, is in a snapshot. */
  save(): Promise<void> {
    return this.saver.save();
  }

  private admits({ role, secret, player }: Guest): boolean {
    const { links, removed } = this.access;
    return links[role] === secret && (role === 'owner' || !removed.includes(player));
  }

  private disconnect(seat: Seat): void {
    this.leave(seat);
    seat.socket.close();
  }

  /** Storing comes before applying, so an edit that could not be stored leaves no trace. */
  private async storeWaitingEdits(): Promise<LogEntry | null> {
    const { refusals } = this.applier;
    const nowMs = this.nowMs();
    const { edits, resumed } = this.editScheduler.take(this.seats, nowMs);
    const helms = this.crews.takeHelmChanges(nowMs);
    if (edits.length + resumed.length + helms.length === 0) return null;
    const entry: LogEntry = { seq: this.timeline.seq + 1, tick: this.world.tick, edits };
    if (helms.length > 0) entry.helms = helms;
    if (resumed.length > 0) entry.resumed = resumed;
    if (refusals.unlogged.length > 0) entry.refused = refusals.unlogged.splice(0);
    try {
      await this.journal.append(entry);
      return entry;
    } catch (error) {
      if (error instanceof LostWorld) throw error;
      // A full disk must not leave a boat with its motor running.
      this.world.states.setHelms(helms);
      for (const refusal of entry.refused ?? []) refusals.refuseUnlogged(...refusal);
      if (edits.length > 0) this.environment.warn('Could not store an edit', error);
      const reason = error instanceof Refusal ? error.message : 'The server could not store that edit.';
      for (const { sender, counter } of edits) {
        refusals.refuseUnlogged(sender, counter, reason);
        this.seats.get(sender)?.refuse(counter, reason);
        this.stats.refusals++;
      }
      return null;
    }
  }

  /** Returns the operation that every replica applies. A refused edit has none, and its sender is told why. */
  private report(result: ApplyResult): Operation[] {
    const { sender, counter } = result.edit;
    const seat = this.seats.get(sender);
    const refuse = (reason: string): [] => {
      this.stats.refusals++;
      seat?.refuse(counter, reason);
      return [];
    };
    if ('refusal' in result) return refuse(result.refusal);
    const { command, outcome, isLast } = result;
    if (command.tool === 'step') {
      if (this.waitingSteps + command.count > LIMITS.stepsAtOnce) {
        const reason = `Too many steps at once; the limit is ${formatCount(LIMITS.stepsAtOnce)}. Wait for the earlier ones.`;
        this.applier.refusals.refuseUnlogged(sender, counter, reason);
        return refuse(reason);
      }
      this.waitingSteps += command.count;
    }
    if (isChallengeCommand(command)) this.cut();
    if (isLast) this.stats.edits++;
    this.floods.noteCommand(command);
    if (isVoxelEdit(command)) this.damageCheckpoints.noteBuilding();
    return [this.operationFor(isLast && seat ? seat.number : -1, counter, command, outcome)];
  }

  /** Has every replica sent a snapshot in place of the frame that is being made. */
  private cut(): void {
    const { timeline, world } = this;
    timeline.cutSeq = timeline.seq + 1;
    this.waitingSteps = 0;
    this.reportFixtures = world.states.createReporter(world.tick);
  }

  private operationFor(seat: number, counter: number, command: Command, outcome: Outcome): Operation {
    const { levels, gained, sandGained = 0, changes } = outcome;
    const operation: Operation = [seat, counter, packCommand(command)];
    if (!levels.isEmpty || gained !== 0 || changes)
      operation.push(levels.isEmpty ? null : levels.encode(this.world.startLevels), gained);
    if (sandGained !== 0 || changes) operation.push(sandGained);
    if (changes) operation.push(packDeflated(changes));
    return operation;
  }

  /**
   * Steps the water, and adds the damage that it does to the operations. Steps that there is no time for are dropped, so
   * the water slows down and no backlog grows.
   */
  private step(operations: Operation[]): number {
    const { world } = this;
    world.damageListener = {
      // Retry undoes the damage of a challenge, so that needs no checkpoint.
      before: () => void (world.challenge ?? this.damageCheckpoints.beforeDamage(this.nowMs())),
      after: (command, outcome) => operations.push(this.operationFor(-1, 0, command, outcome)),
    };
    world.onGatesMoved = (command, outcome) => operations.push(this.operationFor(-1, 0, command, outcome));
    const { speed } = world.settings;
    const deadlineMs = this.nowMs() + STEP_BUDGET_MS;
    const wanted = Math.min(speed + this.waitingSteps, MAX_STEPS_PER_FRAME);
    let steps = 0;
    while (
      steps < wanted &&
      !world.isHeld &&
      (this.waitingSteps > 0 || !this.isIdle) &&
      (steps === 0 || this.nowMs() < deadlineMs)
    ) {
      this.floods.step(1);
      steps++;
      if (this.waitingSteps > 0) this.waitingSteps--;
    }
    if (world.isHeld) this.waitingSteps = 0;
    if (this.pace.record(this.nowMs(), steps, this.isIdle ? 0 : speed) === 'fell behind') {
      this.environment.warn(
        `The water runs at ${this.pace.percent}% of its speed, as this machine cannot keep up`,
      );
    }
    return steps;
  }

  /** Whether ticks need not pass. A passing day needs them even while the water is at rest. */
  private get isIdle(): boolean {
    const { world } = this;
    return world.isHeld || (world.settings.dayLength === 0 && world.isAtRest());
  }

  private appendFrame(steps: number, operations: Operation[], withHash: boolean): void {
    const { timeline, world } = this;
    const frame: Frame = [ToClient.Frame, timeline.epoch, timeline.seq + 1, steps];
    const hashes = withHash
      ? { land: world.landHashes(), water: Uint32Array.from(world.water.hashes.all()) }
      : undefined;
    // The last frame before the world stands still has to tell where the boats ended up.
    const stopping = (world.settings.speed === 0 && this.waitingSteps === 0) || this.isIdle;
    const readings = this.reportFixtures(world.tick, stopping || this.stats.ticks % READINGS_EVERY === 0);
    const progress = this.newProgress();
    if (operations.length > 0 || readings || hashes || progress) frame.push(operations);
    if (readings || hashes || progress) frame.push(readings ?? null);
    if (hashes) {
      const status: FrameStatus = [
        worldHash(hashes.land, hashes.water),
        this.pace.percent,
        world.water.awakeTiles().length,
      ];
      if (isRealPlace(world.spec)) status.push(balanceOf(world.ledger));
      frame.push(status);
    } else if (progress) frame.push(null);
    if (progress) frame.push(progress);
    timeline.append(pack(frame), hashes);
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
