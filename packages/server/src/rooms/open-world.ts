import { setImmediate as yieldControl } from 'node:timers/promises';
import { statusOf } from '@spillway/shared/challenges/status';
import { pack } from '@spillway/shared/packing';
import { Refusal } from '@spillway/shared/refusal';
import type { ChallengeInfo } from '@spillway/shared/routes';
import { Authority } from '@spillway/shared/sync/authority/authority';
import { type Journal, LostWorld } from '@spillway/shared/sync/log/journal';
import type { WorldAccess } from '@spillway/shared/sync/protocol/access';
import { CLOSED_FOR_RESTORE, type Guest } from '@spillway/shared/sync/protocol/protocol';
import { Busy } from '../busy';
import { Lease } from '../cluster/lease';
import { log, warn } from '../log';
import type { Claim } from '../storage/store';
import type { Capacity } from './admission';
import { FloodMaps } from './flood-maps';
import { estimateMemoryBytes } from './memory-estimate';
import { runTicks } from './ticker';
import { VisitorLog } from './visitor-log';
import { type SeatReservation, WorldRoom } from './world-room';

/** What an open world needs from the process that runs it. */
export interface WorldHost {
  capacity(): Capacity;
  noteVisitor(player: string, name: string): Promise<void>;
  onTick(seconds: number): void;
  /** Called as the world starts to close. `closed` resolves once it is saved and its lease is given up. */
  onClosing(closed: Promise<void>): void;
}

/** Owns a claimed world's lease, tick loop and room, from its loading to its last save. */
export class OpenWorld {
  authority!: Authority;
  floodMaps!: FloodMaps;
  /** Set once the world starts to close, and resolved when it has. It never rejects. */
  closed?: Promise<void>;
  private room!: WorldRoom;
  private access!: WorldAccess;
  private ticking!: Promise<void>;
  /** Set if the world may be half changed, or held by another process. Its players then rejoin the last stored state. */
  private unsavable = false;
  private readonly stop = new AbortController();
  private readonly lease: Lease;
  private readonly visitorLog: VisitorLog;

  private constructor(
    private readonly id: string,
    claim: Claim,
    private readonly host: WorldHost,
  ) {
    this.lease = new Lease(claim);
    this.visitorLog = new VisitorLog((player, name) => host.noteVisitor(player, name));
  }

  /** Loads and starts a world. If that fails, the claim is released. */
  static async open(id: string, claim: Claim, host: WorldHost): Promise<OpenWorld> {
    const world = new OpenWorld(id, claim, host);
    try {
      await world.load(claim);
      await world.start();
      return world;
    } catch (error) {
      await world.lease.release();
      throw error;
    }
  }

  get guestCount(): number {
    return this.room.guestCount;
  }

  /** The estimate for the world as it is now. It may have got sand or a flood since it was opened. */
  get memoryBytes(): number {
    return estimateMemoryBytes(this.authority.world.header, !this.authority.floods.isEmpty);
  }

  get challenge(): ChallengeInfo {
    return { isOpen: true, players: this.authority.playerCount, challenge: statusOf(this.authority.world) };
  }

  /** The scene that the world's challenge began with, or null in free play, as msgpack. */
  packChallengeStart(): Uint8Array {
    return pack(this.authority.world.scenes?.start ?? null);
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
    await this.closed;
  }

  /** Saves a snapshot. A failure loses no edit, as edits are in the log. */
  async save(): Promise<void> {
    await (this.closed ?? this.saveNow());
  }

  /** `keepLease` is for a restore: nobody can open the world before the restoring writer has claimed it by force. */
  close({ keepLease = false } = {}): Promise<void> {
    if (this.closed) return this.closed;
    this.stop.abort();
    this.closed = this.shutDown(keepLease);
    this.host.onClosing(this.closed);
    return this.closed;
  }

  private async load(claim: Claim): Promise<void> {
    const { lease } = this;
    lease.onAccess = (access) => (this.access = access);
    const access = await lease.renew();
    const journal: Journal = {
      append: (entry) => lease.append(entry, this.stop.signal),
      // A save may have been waiting its turn when a tick failed.
      save: async (snapshot) => (this.unsavable ? undefined : claim.journal.save(snapshot)),
      keepBeforeFlood: (snapshot) => claim.journal.keepBeforeFlood(snapshot),
    };
    const { epoch, snapshot, log: entries } = claim;
    try {
      const environment = { nowMs: () => performance.now(), warn, yieldControl: () => yieldControl() };
      this.authority = await Authority.open({ epoch, snapshot, log: entries, journal }, access, environment);
      this.floodMaps = new FloodMaps(this.authority, environment);
    } catch (cause) {
      warn('Could not open a world', cause);
      if (cause instanceof Refusal) throw cause;
      throw new Refusal(
        "This world's stored data cannot be opened. Its owner can restore a checkpoint, or its host a backup.",
        {
          cause,
        },
      );
    }
    if (this.access !== access) this.authority.setAccess(this.access);
    lease.onAccess = (changed) => this.authority.setAccess((this.access = changed));
  }

  private async start(): Promise<void> {
    const { lost } = this.lease;
    if (lost.aborted) throw new Busy('This world is being opened elsewhere. Try again in a moment.');
    this.room = await WorldRoom.create({
      authority: this.authority,
      capacity: () => this.host.capacity(),
      onVisit: (player, name) => this.visitorLog.note(player, name),
      onDispose: () => void this.close(),
    });
    lost.addEventListener('abort', () => this.fail(lost.reason));
    this.ticking = runTicks(() => this.tick(), this.stop.signal).catch((error: unknown) => this.fail(error));
    log.info({ world: this.id }, 'Opened a world');
    // The lease may have been lost while the room was being made.
    if (lost.aborted) this.fail(lost.reason);
  }

  private async tick(): Promise<void> {
    const startMs = performance.now();
    await this.authority.tick();
    this.host.onTick((performance.now() - startMs) / 1000);
  }

  private fail(error: unknown): void {
    if (!(error instanceof LostWorld)) warn('A world stopped', error);
    else if (!this.unsavable) log.info({ world: this.id, reason: error.message }, 'Lost a world');
    this.unsavable = true;
    void this.close();
  }

  private async saveNow(): Promise<void> {
    try {
      await this.authority.save();
    } catch (error) {
      if (error instanceof LostWorld) this.fail(error);
      else warn('Could not save the world', error);
    }
  }

  private async shutDown(keepLease: boolean): Promise<void> {
    // The last tick may still acknowledge edits, but one that waits for a lost database must not delay the disconnect.
    await (this.unsavable ? undefined : this.ticking);
    await this.room.disconnect(keepLease ? CLOSED_FOR_RESTORE : undefined);
    await this.ticking;
    if (!this.unsavable) await this.saveNow();
    await this.visitorLog.close();
    await (keepLease ? this.lease.abandon() : this.lease.release());
    log.info({ world: this.id }, 'Closed a world');
  }
}
