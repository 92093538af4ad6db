import { perform } from '../edits/apply';
import { Lookout } from '../fixtures/readings';
import { LIMITS } from '../limits';
import { pack, packSmall } from '../packing';
import { formatCount, Refusal } from '../refusal';
import { MAX_STEPS_PER_FRAME, TICKS_PER_SECOND } from '../water/units';
import { takeImage } from '../world/image';
import { type Simulation, worldHash } from '../world/world';
import { Chat } from './chat';
import { authorOf, type Counters, type Journal, type LoggedEdit, recover, type StoredWorld } from './journal';
import { Pace } from './pace';
import { packCommand } from './packed';
import { type Frame, type Identity, type Operation, type ServerMessage, ToClient } from './protocol';
import type { Refusals } from './refusals';
import { Seat, type Socket, type Table } from './seat';
import type { Timeline } from './timeline';

const HASH_EVERY = TICKS_PER_SECOND;
const CURSORS_EVERY = 3;
const BOATS_EVERY = 5;
const SAVE_EVERY_MS = 30_000;
/** Of a tick's 33 ms. The rest is for sockets and other rooms. */
const STEP_BUDGET_MS = 24;

/** What the authority needs of the outside, so that tests can run it with no clock and no network. */
export interface Environment {
  nowMs(): number;
  warn(message: string, cause?: unknown): void;
}

/** Owns one world: orders, stores and applies its edits, steps its water, and feeds the replicas. */
export class Authority implements Table {
  readonly timeline: Timeline;
  readonly counters: Counters;
  readonly refusals: Refusals;
  readonly world: Simulation;
  readonly chat = new Chat();

  private readonly journal: Journal;
  private readonly seats = new Map<string, Seat>();
  private readonly lookout: Lookout;
  private readonly pace = new Pace();
  private ticks = 0;
  private waitingSteps = 0;
  private rosterIsStale = false;
  private saved: { atMs: number; unchanged: boolean };

  constructor(
    stored: StoredWorld,
    private readonly environment: Environment,
  ) {
    ({ timeline: this.timeline, counters: this.counters, refusals: this.refusals } = recover(stored));
    this.world = this.timeline.world;
    this.lookout = new Lookout(this.world);
    this.journal = stored.journal;
    this.saved = { atMs: this.nowMs(), unchanged: stored.log.length === 0 };
  }

  nowMs(): number {
    return this.environment.nowMs();
  }

  /** A page that comes back before its old connection has timed out takes that one's place. */
  join(identity: Identity, socket: Socket): Seat {
    const old = this.seats.get(identity.sender);
    if (old) {
      this.leave(old);
      old.socket.close();
    }
    const taken = new Set([...this.seats.values()].map((seat) => seat.number));
    let number = 0;
    while (taken.has(number)) number++;
    const seat = new Seat(number, identity, socket, this);
    this.seats.set(identity.sender, seat);
    // Before the snapshot, whose counter confirms every edit up to it.
    for (const [, counter, reason] of this.refusals.of(identity.sender)) seat.refuse(counter, reason);
    seat.sendNews();
    seat.feed.pump(this.nowMs());
    this.repeatPresence();
    return seat;
  }

  /** Its waiting edits go with it. They were never acknowledged, so the page sends them again. */
  leave(seat: Seat): void {
    if (this.seats.get(seat.identity.sender) !== seat) return;
    this.seats.delete(seat.identity.sender);
    this.chat.vacate(seat.number);
    this.rosterChanged();
  }

  broadcast(message: ServerMessage): void {
    const bytes = pack(message);
    for (const seat of this.seats.values()) seat.sendPresence(bytes);
  }

  rosterChanged(): void {
    this.rosterIsStale = true;
  }

  repeatPresence(): void {
    for (const seat of this.seats.values()) seat.cursorMoved = true;
    this.rosterChanged();
  }

  /** One tick of the server's clock. Wait for it before the next tick, and before a save. */
  async tick(): Promise<void> {
    const edits = await this.storeWaitingEdits();
    // From here to the frame nothing is awaited, so a snapshot can never catch the world between two frames.
    const operations = edits.flatMap((edit) => this.perform(edit));
    const steps = this.step();
    const changed = edits.length > 0 || steps > 0;
    const withHash = ++this.ticks % HASH_EVERY === 0;
    if (changed) this.saved.unchanged = false;
    if (changed || withHash) this.appendFrame(steps, operations, withHash);

    const nowMs = this.nowMs();
    for (const seat of this.seats.values()) {
      seat.sendNews();
      seat.feed.pump(nowMs);
    }
    if (this.ticks % CURSORS_EVERY === 0) this.sharePresence();
    if (nowMs - this.saved.atMs >= SAVE_EVERY_MS) {
      await this.save().catch((error: unknown) => this.environment.warn('Could not save the world', error));
    }
  }

  async save(): Promise<void> {
    this.saved.atMs = this.nowMs();
    if (this.saved.unchanged) return;
    const { seq, encoder } = this.timeline;
    await this.journal.save({
      seq,
      image: takeImage(this.world, encoder),
      counters: this.counters.entries(),
      refusals: this.refusals.entries(),
      history: this.world.history.stored(),
    });
    this.saved.unchanged = true;
  }

  /** Storing comes before applying, so an edit that could not be stored leaves no trace. */
  private async storeWaitingEdits(): Promise<LoggedEdit[]> {
    const edits: LoggedEdit[] = [];
    for (const [sender, seat] of this.seats) {
      let last = this.counters.of(sender);
      for (const edit of seat.waiting.splice(0, LIMITS.editsPerFrame)) {
        const reason = this.refusals.reasonFor(sender, edit.counter);
        if (reason !== undefined) seat.refuse(edit.counter, reason);
        else if (edit.counter > last) {
          last = edit.counter;
          edits.push(edit);
        }
      }
    }
    if (edits.length === 0) return edits;
    try {
      await this.journal.append({ seq: this.timeline.seq + 1, tick: this.world.tick, edits });
      return edits;
    } catch (error) {
      this.environment.warn('Could not store an edit', error);
      for (const edit of edits) this.refuse(edit, 'The server could not store that edit.');
      return [];
    }
  }

  private refuse({ sender, counter }: LoggedEdit, reason: string): void {
    this.refusals.note(sender, counter, reason);
    this.seats.get(sender)?.refuse(counter, reason);
  }

  private perform(edit: LoggedEdit): Operation[] {
    const seat = this.seats.get(edit.sender);
    this.counters.note(edit);
    try {
      const { levels, gained, restored } = perform(this.world, edit.command, authorOf(edit));
      if (edit.command.tool === 'step') this.oweSteps(edit.command.count);
      const operation: Operation = [seat?.number ?? -1, edit.counter, packCommand(edit.command)];
      if (!levels.isEmpty || gained !== 0 || restored)
        operation.push(levels.isEmpty ? null : levels.encode(this.world.startLevels), gained);
      if (restored) operation.push(packSmall(restored));
      return [operation];
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.refuse(edit, error.message);
      return [];
    }
  }

  private oweSteps(count: number): void {
    if (this.waitingSteps + count > LIMITS.stepsAtOnce) {
      throw new Refusal(
        `Too many steps at once; the limit is ${formatCount(LIMITS.stepsAtOnce)}. Wait for the earlier ones.`,
      );
    }
    this.waitingSteps += count;
  }

  /** Steps that there is no time for are dropped, so the water slows down and no backlog grows. */
  private step(): number {
    const { world } = this;
    const { speed } = world.settings;
    const deadlineMs = this.nowMs() + STEP_BUDGET_MS;
    const wanted = Math.min(speed + this.waitingSteps, MAX_STEPS_PER_FRAME);
    let steps = 0;
    while (
      steps < wanted &&
      (this.waitingSteps > 0 || !world.isAtRest()) &&
      (steps === 0 || this.nowMs() < deadlineMs)
    ) {
      world.step(1);
      steps++;
      if (this.waitingSteps > 0) this.waitingSteps--;
    }
    if (this.pace.record(this.nowMs(), steps, world.isAtRest() ? 0 : speed) === 'fell behind') {
      this.environment.warn(
        `The water runs at ${this.pace.percent}% of its speed, as this machine cannot keep up`,
      );
    }
    return steps;
  }

  private appendFrame(steps: number, operations: Operation[], withHash: boolean): void {
    const { timeline, world } = this;
    const frame: Frame = [ToClient.Frame, timeline.epoch, timeline.seq + 1, steps];
    const hashes = withHash
      ? { land: world.landHashes(), water: Uint32Array.from(world.water.hashes.all()) }
      : undefined;
    // The last frame before the world stands still has to tell where the boats ended up.
    const stopping = (world.settings.speed === 0 && this.waitingSteps === 0) || world.isAtRest();
    const readings = this.lookout.report(stopping || this.ticks % BOATS_EVERY === 0);
    if (operations.length > 0 || readings || hashes) frame.push(operations);
    if (readings || hashes) frame.push(readings ?? null);
    if (hashes)
      frame.push([worldHash(hashes.land, hashes.water), this.pace.percent, world.water.awakeTiles().length]);
    timeline.append(pack(frame), hashes);
  }

  private sharePresence(): void {
    const seats = [...this.seats.values()];
    if (this.rosterIsStale) this.broadcast([ToClient.Players, seats.map((seat) => seat.player)]);
    this.rosterIsStale = false;
    const moved = seats.filter((seat) => seat.cursorMoved);
    if (moved.length > 0) this.broadcast([ToClient.Cursors, moved.map((seat) => [seat.number, seat.cursor])]);
    for (const seat of moved) seat.cursorMoved = false;
  }
}
