import { LIMITS } from '@spillway/shared/limits';
import { formatCount, Refusal } from '@spillway/shared/refusal';
import type { ChallengeInfo } from '@spillway/shared/routes';
import { LostWorld } from '@spillway/shared/sync/log/journal';
import type { Guest } from '@spillway/shared/sync/protocol/protocol';
import { TICKS_PER_SECOND } from '@spillway/shared/water/units';
import { Busy } from '../busy';
import { Lease } from '../cluster/lease';
import { Peers } from '../cluster/peers';
import { warn } from '../log';
import { DiskFull } from '../storage/database/failures';
import type { Claim, Store } from '../storage/store';
import type { WorldReport } from '../threads/calls';
import type { ThreadPool } from '../threads/thread-pool';
import type { FloodQuery } from './flood-maps';
import { type MemoryUse, whyNoMemory, worldToClose } from './memory-budget';
import { estimateStoredBytes } from './memory-estimate';
import { OpenWorld, type WorldHost } from './open-world';
import type { SeatReservation } from './world-room';

export type { SeatReservation };

export interface DirectoryOptions {
  /** The threads that run the worlds. */
  threads: ThreadPool;
  /** Whether other processes share the database. A process that is alone takes every world by force. */
  clustered: boolean;
  /** How many worlds this process may have open at once. */
  maxRooms: number;
  /** How many players one world takes. */
  maxPlayers: number;
  /** How much memory the open worlds may take together. A world that would be the only one always opens. */
  memoryBytes: number;
}

/** `rooms` and `players` are current counts. The others are totals since the process started. */
export interface RoomStats {
  rooms: number;
  players: number;
  ticks: number;
  steps: number;
  edits: number;
  refusals: number;
}

interface Entry {
  /** Resolves to the open world, or to null if another process won the lease. */
  opening: Promise<OpenWorld | null>;
  world?: OpenWorld;
  bytes: number;
}

const COUNTS = ['ticks', 'steps', 'edits', 'refusals'] as const;
/**
 * How often a seat or a claim is tried. An attempt fails only in a race: the room closed, or another process opened
 * it.
 */
const ATTEMPTS = 4;
const BEING_MOVED = 'This world is being restored or moved. Try again in a moment.';

/**
 * Keeps exactly one room for each world in use, across all processes. The lease in the database decides which process
 * has it. Colyseus's own matchmaking would make several rooms when a world is slow to load.
 */
export class RoomDirectory {
  onTick?: (seconds: number) => void;
  private readonly entries = new Map<string, Entry>();
  /** The worlds that `withClaim` holds, each with a promise that settles when it is released. */
  private readonly claimed = new Map<string, Promise<unknown>>();
  private readonly closedTotals = { ticks: 0, steps: 0, edits: 0, refusals: 0 };
  private stopping = false;
  private readonly peers = new Peers({
    seat: (worldId, guest) => this.seatHere(worldId, guest),
    refresh: async (worldId) => (await this.worldHere(worldId))?.refresh(),
    flush: async (worldId) => (await this.worldHere(worldId))?.save(),
    storeVisitors: async (worldId) => (await this.worldHere(worldId))?.storeVisitors(),
    floods: async (worldId, query) => {
      const bytes = await (await this.worldHere(worldId))?.floodMaps(query);
      return bytes ? Buffer.from(bytes).toString('base64') : null;
    },
    challenge: async (worldId) => (await this.worldHere(worldId))?.challenge() ?? null,
    challengeStart: async (worldId) => {
      const bytes = await (await this.worldHere(worldId))?.challengeStart();
      return bytes ? Buffer.from(bytes).toString('base64') : null;
    },
    vacate: async (worldId) => !this.claimed.has(worldId) && this.vacateHere(worldId),
  });

  constructor(
    private readonly store: Store,
    private readonly options: DirectoryOptions,
  ) {}

  async reserveSeat(worldId: string, guest: Guest): Promise<SeatReservation> {
    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      const holder = await this.holderElsewhere(worldId).catch(asBusy);
      if (holder === null) this.open(worldId);
      const seat = await (holder === null
        ? this.seatHere(worldId, guest)
        : this.peers.ask(holder, 'seat', worldId, guest));
      if (seat) return seat;
    }
    throw new Busy(BEING_MOVED);
  }

  /**
   * Resolves once the world's room has applied the stored access, or has closed if the world is deleted. It never
   * rejects.
   */
  refresh(worldId: string): Promise<void> {
    return this.callRoom(worldId, 'refresh', (world) => world.refresh());
  }

  /** Makes the world's room save. It never rejects: at worst the stored water is some seconds old. */
  flush(worldId: string): Promise<void> {
    return this.callRoom(worldId, 'flush', (world) => world.save());
  }

  /** Makes the world's room store its latest visitors. It never rejects. */
  storeVisitors(worldId: string): Promise<void> {
    return this.callRoom(worldId, 'storeVisitors', (world) => world.storeVisitors());
  }

  /** Asks the world's room for its flood maps. Resolves to null if the world is not open. */
  async floodMaps(worldId: string, query: FloodQuery): Promise<Uint8Array | null> {
    const world = await this.worldHere(worldId);
    if (world) return world.floodMaps(query);
    const holder = await this.holderElsewhere(worldId);
    const text = holder === null ? null : await this.peers.ask(holder, 'floods', worldId, query);
    return text === null ? null : Buffer.from(text, 'base64');
  }

  /** Asks the world's room how its challenge stands. Resolves to null if the world is not open. */
  async challenge(worldId: string): Promise<ChallengeInfo | null> {
    const world = await this.worldHere(worldId);
    if (world) return world.challenge();
    const holder = await this.holderElsewhere(worldId);
    return holder === null ? null : this.peers.ask(holder, 'challenge', worldId);
  }

  /** Asks the world's room for its challenge's packed start. Resolves to null if the world is not open. */
  async challengeStart(worldId: string): Promise<Uint8Array | null> {
    const world = await this.worldHere(worldId);
    if (world) return world.challengeStart();
    const holder = await this.holderElsewhere(worldId);
    const text = holder === null ? null : await this.peers.ask(holder, 'challengeStart', worldId);
    return text === null ? null : Buffer.from(text, 'base64');
  }

  /** Saves and closes the world's room, and is the world's only writer while `work` runs. */
  async withClaim<T>(worldId: string, work: (claim: Claim) => Promise<T>): Promise<T> {
    this.checkAvailable(worldId);
    const done = this.takeOver(worldId).then(async (claim) => {
      const lease = new Lease(claim);
      try {
        return await work(claim);
      } catch (error) {
        throw error instanceof LostWorld ? new Busy(BEING_MOVED, { cause: error }) : error;
      } finally {
        await lease.release();
      }
    });
    this.claimed.set(worldId, done);
    return done.finally(() => this.claimed.delete(worldId));
  }

  roomStats(): RoomStats {
    const roomStats = { rooms: 0, players: 0, ...this.closedTotals };
    for (const [, report] of this.reports()) {
      roomStats.rooms++;
      roomStats.players += report.players;
      for (const name of COUNTS) roomStats[name] += report[name];
    }
    return roomStats;
  }

  /** The id and the latest figures of each open world. */
  reports(): [id: string, report: WorldReport][] {
    return [...this.entries].flatMap(([id, { world }]) => (world ? [[id, world.report]] : []));
  }

  /**
   * Closes every room, and resolves once their worlds are saved and free for another process. Colyseus's own
   * shutdown waits neither for a room that is still loading nor for one that has emptied and is still saving.
   */
  async close(): Promise<void> {
    this.stopping = true;
    const closing = [...this.entries.keys()].map(async (id) => (await this.worldHere(id))?.close());
    await Promise.allSettled([...closing, ...this.claimed.values()]);
    await this.peers.close();
  }

  private checkAvailable(worldId: string): void {
    if (this.stopping) throw new Busy('The server is stopping. Try again in a moment.');
    if (this.claimed.has(worldId)) throw new Busy(BEING_MOVED);
  }

  private async worldHere(worldId: string): Promise<OpenWorld | null> {
    return (await this.entries.get(worldId)?.opening.catch(() => null)) ?? null;
  }

  private async holderElsewhere(worldId: string): Promise<string | null> {
    return this.options.clustered && !this.entries.has(worldId) ? this.store.holderOf(worldId) : null;
  }

  private async seatHere(worldId: string, guest: Guest): Promise<SeatReservation | null> {
    const world = await this.entries.get(worldId)?.opening;
    this.checkAvailable(worldId);
    const seat = await world?.reserveSeat(guest);
    if (!seat) await world?.closed;
    return seat ?? null;
  }

  private async callRoom(
    worldId: string,
    call: 'refresh' | 'flush' | 'storeVisitors',
    here: (world: OpenWorld) => Promise<void>,
  ): Promise<void> {
    try {
      const world = await this.worldHere(worldId);
      if (world) await here(world);
      // A local room that has closed may have been stale, and then another process holds the world.
      if (!this.options.clustered || (world && !world.closed)) return;
      const holder = await this.store.holderOf(worldId);
      if (holder !== null) await this.peers.ask(holder, call, worldId);
    } catch (error) {
      warn("Could not reach a world's room", error);
    }
  }

  private async vacateHere(worldId: string): Promise<boolean> {
    const world = await this.worldHere(worldId);
    const wasOpen = world !== null && !world.closed;
    await world?.close({ keepLease: true });
    return wasOpen;
  }

  private async takeOver(worldId: string): Promise<Claim> {
    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      let force = (await this.vacateHere(worldId)) || !this.options.clustered;
      const holder = force ? null : await this.store.holderOf(worldId);
      if (holder !== null) force = await this.peers.ask(holder, 'vacate', worldId);
      const claim = await this.store.claim(worldId, { holder: await this.peers.newHolder(), force });
      if (claim) return claim;
    }
    throw new Busy(BEING_MOVED);
  }

  private open(worldId: string): void {
    this.checkAvailable(worldId);
    if (this.entries.has(worldId)) return;
    const { maxRooms, threads } = this.options;
    threads.checkAvailable(worldId);
    if (this.activeEntries().length >= maxRooms)
      throw new Busy(
        `This server has as many worlds open as it takes: ${formatCount(maxRooms)}. Wait for one to empty.`,
      );
    const entry: Entry = {
      bytes: 0,
      opening: this.peers
        .newHolder()
        .then((holder) => this.claimAndLoad(worldId, holder, entry))
        .catch(asBusy)
        .finally(() => entry.world ?? this.entries.delete(worldId)),
    };
    this.entries.set(worldId, entry);
  }

  private async claimAndLoad(worldId: string, holder: string, entry: Entry): Promise<OpenWorld | null> {
    const claim = await this.store.claim(worldId, { holder, force: !this.options.clustered });
    if (!claim) return null;
    const needed = estimateStoredBytes(claim.snapshot);
    const objection = whyNoMemory(needed, this.memoryUses(), this.options.memoryBytes);
    if (objection) {
      await claim.release();
      throw new Busy(objection);
    }
    entry.bytes = needed;
    return (entry.world = await OpenWorld.open(worldId, claim, this.hostOf(worldId, entry)));
  }

  private activeEntries(): Entry[] {
    return [...this.entries.values()].filter(({ world }) => !world?.closed);
  }

  /** Lists the worlds that are open or loading. One that is still being claimed takes no memory. */
  private memoryUses(): (MemoryUse & { world?: OpenWorld })[] {
    return this.activeEntries()
      .filter(({ bytes }) => bytes > 0)
      .map(({ world, bytes }) => ({ world, bytes: world?.report.memoryBytes ?? bytes, openingBytes: bytes }));
  }

  /** The world is saved as it closes, and its players then wait for memory as they would to open any world. */
  private closeIfOverBudget(): void {
    const world = worldToClose(this.memoryUses(), this.options.memoryBytes)?.world;
    if (!world) return;
    warn('The open worlds have outgrown --max-memory, so the one that grew most is closed', undefined, {
      world: world.id,
    });
    void world.close();
  }

  private hostOf(worldId: string, entry: Entry): WorldHost {
    const { maxPlayers, threads } = this.options;
    let ticks = 0;
    const guests = (): number =>
      this.activeEntries().reduce((sum, { world }) => sum + (world?.guestCount ?? 0), 0);
    return {
      threads,
      capacity: () => ({ maxPlayers, serverIsFull: guests() >= Math.max(maxPlayers, LIMITS.serverPlayers) }),
      noteVisitors: (visits) => this.store.access.noteVisitors(worldId, visits),
      onTick: (seconds) => {
        this.onTick?.(seconds);
        if (++ticks % TICKS_PER_SECOND === 0) this.closeIfOverBudget();
      },
      onClosing: (closed) =>
        void closed.then(() => {
          for (const name of COUNTS) this.closedTotals[name] += entry.world?.report[name] ?? 0;
          this.entries.delete(worldId);
        }),
    };
  }
}

/** Turns an unreachable or full database into `Busy`, so that the player's client tries again. */
function asBusy(cause: unknown): never {
  if (cause instanceof DiskFull) throw new Busy(cause.message, { cause });
  if (cause instanceof Refusal || cause instanceof Busy) throw cause;
  warn('Could not open a world', cause);
  throw new Busy('The server cannot reach its database. Try again in a moment.', { cause });
}
