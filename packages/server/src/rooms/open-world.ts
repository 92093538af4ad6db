import { Refusal } from '@spillway/shared/refusal';
import type { ChallengeInfo } from '@spillway/shared/routes';
import { LostWorld, type WorldCopy } from '@spillway/shared/sync/log/journal';
import type { WorldAccess } from '@spillway/shared/sync/protocol/access';
import { CLOSED_FOR_RESTORE, type Guest } from '@spillway/shared/sync/protocol/protocol';
import { Busy } from '../busy';
import { Lease } from '../cluster/lease';
import { log, warn } from '../log';
import type { Claim } from '../storage/store';
import type { WorldReport } from '../threads/calls';
import { ChannelClosed } from '../threads/channel';
import type { RemoteWorld } from '../threads/remote-world';
import type { ThreadPool } from '../threads/thread-pool';
import type { Capacity } from './admission';
import type { FloodQuery } from './flood-maps';
import { type Visit, VisitorLog } from './visitor-log';
import { type SeatReservation, WorldRoom } from './world-room';

/** What an open world needs from the process that runs it. */
export interface WorldHost {
  threads: ThreadPool;
  capacity(): Capacity;
  noteVisitors(visits: Visit[]): Promise<void>;
  onTick(seconds: number): void;
  /** Called as the world starts to close. `closed` resolves once it is saved and its lease is given up. */
  onClosing(closed: Promise<void>): void;
}

/** Owns a claimed world's lease, room and place on a thread, from its loading to its last save. */
export class OpenWorld {
  /** Set once the world starts to close, and resolved when it has. It never rejects. */
  closed?: Promise<void>;
  private room!: WorldRoom;
  private access!: WorldAccess;
  private ticking!: Promise<void>;
  /** Set if the world may be half changed, or held by another process. Its players then rejoin the last stored state. */
  private unsavable = false;
  /** The writes that are under way. They outlast a thread that dies. */
  private readonly writes = new Set<Promise<unknown>>();
  private readonly stop = new AbortController();
  private readonly remote: RemoteWorld;
  private readonly lease: Lease;
  private readonly visitorLog: VisitorLog;

  private constructor(
    readonly id: string,
    claim: Omit<Claim, keyof WorldCopy>,
    private readonly host: WorldHost,
  ) {
    this.remote = host.threads.place(id, {
      append: (entry) => this.track(this.lease.append(entry, this.stop.signal)),
      // A save may have been waiting its turn when a tick failed.
      saveRecord: async (seq, record) => !this.unsavable && this.track(claim.saveRecord(seq, record)),
      keepRecord: (name, record) => this.track(claim.keepRecord(name, record)),
      noteVisitor: (player, name) => this.visitorLog.note(player, name),
      onTick: (seconds) => host.onTick(seconds),
    });
    this.lease = new Lease(claim);
    this.visitorLog = new VisitorLog((visits) => host.noteVisitors(visits));
  }

  /** Loads and starts a world. If that fails, the claim is released. */
  static async open(id: string, stored: Claim, host: WorldHost): Promise<OpenWorld> {
    // The snapshot is kept apart from the claim, so that this thread does not hold it while the world is open.
    const { snapshot, log: entries, ...claim } = stored;
    let world: OpenWorld | undefined;
    try {
      world = new OpenWorld(id, claim, host);
      await world.load({ snapshot, log: entries, epoch: claim.epoch });
      await world.start();
      return world;
    } catch (error) {
      world?.remote.close();
      await (world?.lease ?? claim).release();
      throw error;
    }
  }

  get guestCount(): number {
    return this.room.guestCount;
  }

  get report(): WorldReport {
    return this.remote.report;
  }

  /** This and the next two resolve to null if the world has left its thread meanwhile. */
  floodMaps(query: FloodQuery): Promise<Uint8Array | null> {
    return this.remote.call('floodMaps', query).catch(nullIfClosed);
  }

  challenge(): Promise<ChallengeInfo | null> {
    return this.remote.call('challenge').catch(nullIfClosed);
  }

  challengeStart(): Promise<Uint8Array | null> {
    return this.remote.call('challengeStart').catch(nullIfClosed);
  }

  /** Resolves to null if the world is closing. */
  async reserveSeat(guest: Guest): Promise<SeatReservation | null> {
    // The command line may have changed the access since the last renewal.
    const { links, removed } = this.access;
    if (links[guest.role] !== guest.secret || removed.includes(guest.player)) await this.refresh();
    return this.closed ? null : this.room.reserve(guest);
  }

  /** Applies the access as it is stored now. If the world is lost, this waits until it has closed. */
  async refresh(): Promise<void> {
    if (!this.closed) await this.lease.renewWithRetries(this.stop.signal).catch(() => undefined);
    await this.remote.sync();
    await this.closed;
  }

  /** Stores the name of everybody who has joined so far. */
  async storeVisitors(): Promise<void> {
    await this.remote.sync();
    await this.visitorLog.flush();
  }

  /** Saves a snapshot. A failure loses no edit, as edits are in the log. */
  async save(): Promise<void> {
    await (this.closed ?? this.saveNow());
  }

  /** `keepLease` is for a restore: nobody can open the world before the restoring writer has claimed it by force. */
  close({ keepLease = false } = {}): Promise<void> {
    if (this.closed) return this.closed;
    this.stop.abort();
    this.remote.notify('stop');
    this.closed = this.shutDown(keepLease);
    this.host.onClosing(this.closed);
    return this.closed;
  }

  private async load(stored: WorldCopy & { epoch: number }): Promise<void> {
    const { lease, remote } = this;
    lease.onAccess = (access) => (this.access = access);
    const access = await lease.renew();
    try {
      await remote.open(stored, access);
    } catch (cause) {
      if (cause instanceof ChannelClosed)
        throw new Busy('The server failed as it opened this world. Try again in a moment.', { cause });
      this.warn('Could not open a world', cause);
      if (cause instanceof Refusal) throw cause;
      throw new Refusal(
        "This world's stored data cannot be opened. Its owner can restore a checkpoint, or its host a backup.",
        { cause },
      );
    }
    if (this.access !== access) remote.notify('setAccess', this.access);
    lease.onAccess = (changed) => remote.notify('setAccess', (this.access = changed));
  }

  private async start(): Promise<void> {
    const { lost } = this.lease;
    if (lost.aborted) throw new Busy('This world is being opened elsewhere. Try again in a moment.');
    this.room = await WorldRoom.create({
      world: this.remote,
      capacity: () => this.host.capacity(),
      onDispose: () => void this.close(),
    });
    lost.addEventListener('abort', () => this.fail(lost.reason));
    this.ticking = this.remote.call('run').catch((error: unknown) => this.fail(error));
    log.info({ world: this.id }, 'Opened a world');
    // The lease may have been lost while the room was being made.
    if (lost.aborted) this.fail(lost.reason);
  }

  private track<Result>(write: Promise<Result>): Promise<Result> {
    this.writes.add(write);
    return write.finally(() => this.writes.delete(write));
  }

  private fail(error: unknown): void {
    if (!(error instanceof LostWorld)) this.warn('A world stopped', error);
    else if (!this.unsavable) log.info({ world: this.id, reason: error.message }, 'Lost a world');
    this.unsavable = true;
    void this.close();
  }

  private async saveNow(): Promise<void> {
    try {
      await this.remote.call('save');
    } catch (error) {
      if (error instanceof LostWorld) this.fail(error);
      else this.warn('Could not save the world', error);
    }
  }

  private async shutDown(keepLease: boolean): Promise<void> {
    // The last tick may still acknowledge edits, but one that waits for a lost database must not delay the disconnect.
    await (this.unsavable ? undefined : this.ticking);
    await this.room.disconnect(keepLease ? CLOSED_FOR_RESTORE : undefined);
    await this.ticking;
    await (this.unsavable ? this.remote.sync() : this.saveNow());
    this.remote.close();
    await Promise.allSettled(this.writes);
    await this.visitorLog.close();
    await (keepLease ? this.lease.abandon() : this.lease.release());
    log.info({ world: this.id }, 'Closed a world');
  }

  private warn(message: string, cause: unknown): void {
    warn(message, cause, { world: this.id });
  }
}

function nullIfClosed(error: unknown): null {
  if (error instanceof ChannelClosed) return null;
  throw error;
}
