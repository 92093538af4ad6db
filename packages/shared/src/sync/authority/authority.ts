import { isChallengeCommand } from '../../challenges/challenge';
import { isVoxelEdit } from '../../edits/command';
import type { FloodHistory } from '../../flood/history';
import { LIMITS } from '../../limits';
import { formatCount, Refusal } from '../../refusal';
import { forEachTask, runToEnd, type Task } from '../../task';
import { MAX_STEPS_PER_FRAME, TICKS_PER_SECOND } from '../../water/units';
import type { Outcome, Simulation } from '../../world/world';
import { type Journal, type LogEntry, LostWorld, type StepEffect, type StoredWorld } from '../log/journal';
import type { ApplyResult, LogApplier } from '../log/log-applier';
import { type Recovered, recoverTask } from '../log/recovery';
import { PresenceRelay } from '../poses/presence-relay';
import type { WorldAccess } from '../protocol/access';
import type { Guest } from '../protocol/protocol';
import { Broadcaster } from './broadcaster';
import { Chat } from './chat';
import { Crews } from './crews';
import { DamageCheckpoints } from './damage-checkpoints';
import { EditScheduler } from './edit-scheduler';
import { FrameWriter } from './frame-writer';
import { Pace } from './pace';
import { PlayerRateLimits } from './rate-limits';
import { ReplayLimiter } from './replay-limiter';
import { Saver, type SaverEnvironment } from './saver';
import { Seat, type SeatHost, type Socket } from './seat';
import type { Timeline } from './timeline';
import { Turns } from './turns';

/** A frame begins no further step after this long, so that a world that is behind still takes edits and sends poses. */
const FRAME_MS = 1000 / TICKS_PER_SECOND;

/** Newcomers to a crowd start in one of this many ticks, so that they share the work of encoding the moving water. */
const CROWD_JOINS_EVERY = 15;

/** What the authority needs from outside. It is passed in, so that tests can run with no clock and no network. */
export interface Environment extends SaverEnvironment {
  /** Called when the water stops keeping up, with the share of its speed that it reaches. */
  onFellBehind(percent: number): void;
}

/** Owns one world: orders, stores and applies its edits, steps its water, and streams frames to the replicas. */
export class Authority implements SeatHost {
  readonly timeline: Timeline;
  readonly applier: LogApplier;
  readonly floods: FloodHistory;
  readonly world: Simulation;
  /** Whoever reads `world` or `floods` from outside must take a turn, as a step may be under way. */
  readonly turns: Turns;
  readonly chat = new Chat();
  readonly crews: Crews;
  readonly broadcaster: Broadcaster;
  readonly relay = new PresenceRelay();
  readonly rateLimits = new PlayerRateLimits();
  readonly replayLimiter: ReplayLimiter;
  readonly stats = { ticks: 0, steps: 0, edits: 0, refusals: 0 };

  private readonly journal: Journal;
  private readonly seats = new Map<string, Seat>();
  private readonly editScheduler: EditScheduler;
  private readonly saver: Saver;
  private readonly damageCheckpoints: DamageCheckpoints;
  private readonly frames: FrameWriter;
  private readonly pace = new Pace();
  private waitingSteps = 0;
  /**
   * A crowd's onlookers await no answer, so they are written to after the tick. That takes as long as a step, and a world
   * that is behind does it while the disk stores the next edits.
   */
  private sendingToOnlookers = Promise.resolve();

  constructor(
    stored: StoredWorld,
    public access: WorldAccess,
    private readonly environment: Environment,
    recovered: Recovered = runToEnd(recoverTask(stored)),
  ) {
    ({ timeline: this.timeline, applier: this.applier, floods: this.floods } = recovered);
    this.world = this.timeline.world;
    this.journal = stored.journal;
    this.turns = new Turns(environment);
    this.crews = new Crews(this.world);
    this.broadcaster = new Broadcaster(this.seats, this.crews);
    this.replayLimiter = new ReplayLimiter(recovered, stored);
    this.editScheduler = new EditScheduler(this.world, this.applier, this.rateLimits, this.replayLimiter);
    this.saver = new Saver(recovered, stored, environment, this.turns, this.replayLimiter);
    this.damageCheckpoints = new DamageCheckpoints(this.saver);
    this.frames = new FrameWriter(this.timeline);
    const addToFrame = (command: StepEffect[1], outcome: Outcome): void => {
      this.replayLimiter.noteEffect(command);
      this.frames.add(command, outcome);
    };
    this.world.damageListener = { before: () => this.beforeDamage(), after: addToFrame };
    this.world.onGatesMoved = addToFrame;
  }

  /** Loads the world a little at a time, so that other rooms play on. */
  static async open(stored: StoredWorld, access: WorldAccess, environment: Environment): Promise<Authority> {
    return new Authority(stored, access, environment, await environment.run(recoverTask(stored)));
  }

  get playerCount(): number {
    return this.seats.size;
  }

  get isCrowded(): boolean {
    return this.seats.size > LIMITS.crowd;
  }

  nowMs(): number {
    return this.environment.nowMs();
  }

  warn(message: string, cause: unknown): void {
    this.environment.warn(message, cause);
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
    if (!this.isCrowded) seat.updateStream();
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
    const entry = await this.turns.read(() => this.takeWaitingEdits());
    const [isStored] = await Promise.all([entry && this.store(entry), this.sendingToOnlookers]);
    const onlookers = await this.turns.take(this.playFrame(isStored ? entry : null));
    if (onlookers.length === 0) return;
    this.sendingToOnlookers = this.environment
      .run(forEachTask(onlookers, (seat) => seat.sendTick(this.nowMs())))
      .catch((error: unknown) => this.warn('The onlookers could not be sent a frame', error));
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

  /**
   * Applies an entry, steps the water and sends the frame. It is one turn, so a snapshot never sees half of a frame.
   * Returns the onlookers who are still to be written to.
   */
  private *playFrame(entry: LogEntry | null): Task<Seat[]> {
    const { stats, saver, world, replayLimiter } = this;
    if (entry) {
      replayLimiter.meter.mark();
      yield* this.applier.applyTask(entry, (result) => this.report(result));
      replayLimiter.noteEntry();
    }
    const steps = this.editScheduler.holdsWater || replayLimiter.holdsWater ? 0 : yield* this.step();
    const hasChanged = entry !== null || steps > 0;
    const isStopping = (world.settings.speed === 0 && this.waitingSteps === 0) || this.isIdle;
    stats.steps += steps;
    if (hasChanged) saver.noteChange();
    yield* this.frames.finishTask({
      number: ++stats.ticks,
      steps,
      hasChanged,
      isStopping,
      pacePercent: this.pace.percent,
    });

    // A player who has joined during this turn must be sent the head of the world before any pose or roster.
    if (!this.isCrowded || stats.ticks % CROWD_JOINS_EVERY === 0)
      for (const seat of this.seats.values()) if (!seat.stream.hasBegun) yield* seat.updateStreamTask();
    const onlookers = this.sendToPlayers(this.nowMs());
    saver.saveIfDue();
    return onlookers;
  }

  /** Writes to those who are sent every tick, and returns those of the others whose turn it is. */
  private sendToPlayers(nowMs: number): Seat[] {
    const { seats, relay } = this;
    for (const seat of seats.values()) seat.relayPose(nowMs);
    relay.tick();
    this.broadcaster.tick();
    const onlookers: Seat[] = [];
    for (const seat of seats.values()) {
      if (!seat.isBatched(nowMs)) seat.sendTick(nowMs);
      else if (relay.isTurnOf(seat.number)) onlookers.push(seat);
    }
    return onlookers;
  }

  private takeWaitingEdits(): LogEntry | null {
    const { refusals } = this.applier;
    const { replayLimiter } = this;
    const nowMs = this.nowMs();
    const { edits, resumed } = this.editScheduler.take(this.seats, nowMs);
    const changes = this.crews.takeHelmChanges(nowMs);
    // A change that has to wait is taken again, as the helm still differs from its order.
    const helms = changes.length > 0 && replayLimiter.admits(null) ? changes : [];
    if (edits.length + resumed.length + helms.length === 0) return null;
    const entry: LogEntry = {
      seq: this.timeline.seq + 1,
      tick: this.world.tick,
      edits,
      ...replayLimiter.entryFields,
    };
    if (helms.length > 0) entry.helms = helms;
    if (resumed.length > 0) entry.resumed = resumed;
    if (refusals.unlogged.length > 0) entry.refused = refusals.unlogged.splice(0);
    return entry;
  }

  /** Storing comes before applying, so an edit that could not be stored leaves no trace. */
  private async store(entry: LogEntry): Promise<boolean> {
    const { refusals } = this.applier;
    const { edits, helms = [] } = entry;
    try {
      await this.journal.append(entry);
      return true;
    } catch (error) {
      if (error instanceof LostWorld) throw error;
      // A full disk must not leave a boat with its motor running.
      await this.turns.read(() => this.world.states.setHelms(helms));
      for (const refusal of entry.refused ?? []) refusals.refuseUnlogged(...refusal);
      if (edits.length > 0) this.environment.warn('Could not store an edit', error);
      const reason = error instanceof Refusal ? error.message : 'The server could not store that edit.';
      for (const { sender, counter } of edits) {
        refusals.refuseUnlogged(sender, counter, reason);
        this.seats.get(sender)?.refuse(counter, reason);
        this.stats.refusals++;
      }
      return false;
    }
  }

  /** Adds the operation that every replica applies. A refused edit has none, and its sender is told why. */
  private *report(result: ApplyResult): Task<void> {
    const { sender, counter } = result.edit;
    const seat = this.seats.get(sender);
    const refuse = (reason: string): void => {
      this.stats.refusals++;
      seat?.refuse(counter, reason);
    };
    this.replayLimiter.meter.noteResult(result);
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
    if (isChallengeCommand(command)) {
      this.frames.cut();
      this.waitingSteps = 0;
    }
    if (isLast) this.stats.edits++;
    yield* this.floods.noteCommandTask(command);
    if (isVoxelEdit(command)) this.damageCheckpoints.noteBuilding();
    this.frames.add(command, outcome, isLast && seat ? seat.number : -1, counter);
  }

  /**
   * Steps the water, and adds the damage that it does to the frame. Steps that there is no time for are dropped, so
   * the water slows down and no backlog grows.
   */
  private *step(): Task<number> {
    const { world, environment } = this;
    const { speed } = world.settings;
    // A crowd takes most of the world's own thread.
    if (this.isCrowded) world.water.askForHelp();
    const deadlineMs = this.nowMs() + FRAME_MS;
    const wanted = Math.min(speed + this.waitingSteps, MAX_STEPS_PER_FRAME);
    let steps = 0;
    while (
      steps < wanted &&
      !world.isHeld &&
      (this.waitingSteps > 0 || !this.isIdle) &&
      (steps === 0 || this.nowMs() < deadlineMs)
    ) {
      this.replayLimiter.meter.noteStep();
      yield* this.floods.stepTask(1);
      steps++;
      if (this.waitingSteps > 0) this.waitingSteps--;
    }
    if (world.isHeld) this.waitingSteps = 0;
    if (this.pace.record(this.nowMs(), steps, this.isIdle ? 0 : speed) === 'fell behind')
      environment.onFellBehind(this.pace.percent);
    return steps;
  }

  /** Retry undoes the damage of a challenge, so that needs no checkpoint. */
  private *beforeDamage(): Task<void> {
    if (!this.world.challenge) yield* this.damageCheckpoints.beforeDamage(this.nowMs());
  }

  /** Whether ticks need not pass. A passing day needs them even while the water is at rest. */
  private get isIdle(): boolean {
    const { world } = this;
    return world.isHeld || (world.settings.dayLength === 0 && world.isAtRest());
  }
}
