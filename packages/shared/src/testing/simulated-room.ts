/** An authority and its replicas, wired with no network and no clock. Time passes only in `tick`. */
import type { Command } from '../edits/command';
import type { Drop } from '../particles/drop';
import { Authority } from '../sync/authority/authority';
import type { Seat } from '../sync/authority/seat';
import type { Restore } from '../sync/log/journal';
import { PoseTrack } from '../sync/poses/pose-track';
import { DEFAULT_RULES, type Role, type WorldAccess } from '../sync/protocol/access';
import type { ChatLine, Crew, Cursor, Guest, Player } from '../sync/protocol/protocol';
import { Replica } from '../sync/replica/replica';
import { runToEnd, type Scheduler } from '../task';
import type { Vec3 } from '../vector';
import type { CpuWater } from '../water/cpu-water';
import { SimdWater } from '../water/simd-water';
import { TICKS_PER_SECOND } from '../water/units';
import { hashOf, type Simulation } from '../world/world';
import { MemoryJournal } from './memory-journal';

export const TEST_ACCESS: WorldAccess = {
  name: 'Test',
  rules: DEFAULT_RULES,
  links: { owner: 'owner', edit: 'edit', view: 'view' },
  removed: [],
};

/** One direction of a connection. Messages keep their order, whatever their delays. */
type Wire = { dueMs: number; bytes: Uint8Array }[];

export interface SimulatedConnection {
  seat: Seat;
  toServer: Wire;
  toClient: Wire;
}

/** What became of an edit: 'waiting', 'stored', or the reason for refusing it. */
export interface Receipt {
  status: string;
}

export class SimulatedPlayer {
  readonly identity: Guest;
  readonly replica: Replica<CpuWater>;
  connection: SimulatedConnection | null = null;
  /** The delay of a message in each direction. */
  delayMs = 0;
  /** A frozen page reads nothing. */
  frozen = false;
  /** How long its machine takes over a step of water. */
  stepCostMs = 0;
  roster: Player[] = [];
  crews: Crew[] = [];
  readonly cursors = new Map<number, Cursor>();
  readonly tracks = new Map<number, PoseTrack>();
  /** The seats of the owners who gathered everybody. */
  readonly gathers: number[] = [];
  readonly chat: ChatLine[] = [];
  readonly pings: [seat: number, cell: Vec3][] = [];
  readonly drops: Drop[] = [];
  readonly restores: Restore[] = [];
  /** Refusals of messages that were not edits. */
  readonly refusals: string[] = [];
  private busyUntilMs = 0;

  constructor(
    private readonly room: SimulatedRoom,
    name: string,
    role: Role,
  ) {
    this.identity = {
      player: `player-${name}`,
      sender: `sender-${name}`,
      name,
      role,
      secret: room.access.links[role],
    };
    this.replica = new Replica((slots) => new SimdWater(slots), {
      players: (players) => (this.roster = players),
      crews: (crews) => (this.crews = crews),
      cursor: (seat, cursor) => this.cursors.set(seat, cursor),
      pose: (seat, sample) => {
        const track = this.tracks.get(seat);
        if (!sample) this.tracks.delete(seat);
        else if (track) track.push(sample, room.nowMs);
        else this.tracks.set(seat, new PoseTrack(sample, room.nowMs));
      },
      gathered: (seat) => this.gathers.push(seat),
      said: (line) => this.chat.push(line),
      pinged: (seat, cell) => this.pings.push([seat, cell]),
      dropped: (drop) => this.drops.push(drop),
      restored: (restore) => this.restores.push(restore),
      refused: (reason) => this.refusals.push(reason),
    });
  }

  get world(): Simulation {
    if (!this.replica.world) throw new Error(`${this.identity.name} has no world yet`);
    return this.replica.world;
  }

  /** Whether the replica has played the server's last frame. Its world may still differ. */
  get caughtUp(): boolean {
    return this.connection?.toClient.length === 0 && this.replica.seq === this.room.authority.timeline.seq;
  }

  connect(): void {
    const [toServer, toClient]: Wire[] = [[], []];
    const end = (wire: Wire) => ({
      send: (bytes: Uint8Array) => void wire.push({ dueMs: this.room.nowMs + this.delayMs, bytes }),
      close: () => (this.connection?.toServer === toServer ? this.drop() : undefined),
    });
    this.replica.attach(end(toServer));
    const seat = this.room.authority.join(this.identity, end(toClient));
    this.connection = seat.hasLeft ? null : { seat, toServer, toClient };
  }

  /** Drops the connection, and loses the messages in flight. A server may take a while to notice that. */
  drop(serverNotices = true): void {
    if (this.connection && serverNotices) this.room.authority.leave(this.connection.seat);
    this.connection = null;
    this.replica.detach();
  }

  edit(command: Command, stroke?: number): Receipt {
    const receipt = { status: 'waiting' };
    this.replica.outbox.add(command, stroke).then(
      () => (receipt.status = 'stored'),
      (error: Error) => (receipt.status = error.message),
    );
    return receipt;
  }

  /** Delivers the messages that are due, in both directions. */
  async deliver(): Promise<void> {
    const take = (wire?: Wire): Uint8Array | undefined =>
      wire?.[0] && wire[0].dueMs <= this.room.nowMs ? wire.shift()?.bytes : undefined;
    for (
      let bytes;
      !this.frozen && this.busyUntilMs <= this.room.nowMs && (bytes = take(this.connection?.toClient));
    ) {
      const { seq, watching } = this.replica;
      this.replica.receive(bytes);
      if (this.replica.seq === seq + 1 && !watching) this.busyUntilMs = this.room.nowMs + this.stepCostMs;
      // The replica's hashes and acknowledgements wait on this too.
      await this.replica.world?.water.idle();
    }
    for (let bytes; (bytes = take(this.connection?.toServer));) this.connection?.seat.receive(bytes);
  }
}

export class SimulatedRoom {
  nowMs = 0;
  /** Runs the authority's tasks. By default each ends at once. */
  run: Scheduler['run'] = (task) => Promise.resolve(runToEnd(task));
  access = TEST_ACCESS;
  authority: Authority;
  readonly journal: MemoryJournal;
  readonly players: SimulatedPlayer[] = [];
  readonly warnings: string[] = [];
  /** The share of its speed that the water reached, each time that it fell behind. */
  readonly slowdowns: number[] = [];

  /** The room runs a copy of the world, loaded from its journal. */
  constructor(
    world: Simulation,
    private readonly savePhase = 0,
  ) {
    this.journal = new MemoryJournal(world);
    this.authority = this.load();
  }

  get world(): Simulation {
    return this.authority.world;
  }

  /** Resolves once the player has the world. */
  async join(name: string, delayMs = 0, role: Role = 'edit'): Promise<SimulatedPlayer> {
    const player = this.admit(name, delayMs, role);
    await this.until(() => player.replica.stats.snapshots.join > 0);
    return player;
  }

  /** Connects a player, and lets no time pass. */
  admit(name: string, delayMs = 0, role: Role = 'edit'): SimulatedPlayer {
    const player = new SimulatedPlayer(this, name, role);
    player.delayMs = delayMs;
    this.players.push(player);
    player.connect();
    return player;
  }

  setAccess(changes: Partial<WorldAccess>): void {
    this.authority.setAccess((this.access = { ...this.access, ...changes }));
  }

  /** Loses all that was not stored, and every connection. */
  crash(): void {
    for (const player of this.players) player.drop();
    this.authority = this.load();
  }

  async tick(count = 1): Promise<void> {
    for (let i = 0; i < count; i++) {
      this.nowMs += 1000 / TICKS_PER_SECOND;
      await this.authority.tick();
      for (const player of this.players) await player.deliver();
    }
  }

  async until(condition: () => boolean, maxTicks = 900): Promise<void> {
    for (let ticks = 0; !condition(); ticks++) {
      if (ticks === maxTicks) throw new Error(`After ${maxTicks} ticks, still not ${String(condition)}`);
      await this.tick();
    }
  }

  /** Removes every delay, and runs until every edit is answered and every frame played. */
  async drain(): Promise<void> {
    for (const player of this.players) player.delayMs = 0;
    await this.until(() =>
      this.players.every(({ caughtUp, replica }) => caughtUp && replica.outbox.commands.length === 0),
    );
  }

  /** Returns the names of the players whose world differs from the server's. Call `drain` first. */
  strays(): string[] {
    return this.players
      .filter(({ world }) => hashOf(world) !== hashOf(this.world))
      .map(({ identity }) => identity.name);
  }

  private load(): Authority {
    return new Authority(this.journal.load(), this.access, {
      nowMs: () => this.nowMs,
      run: (task) => this.run(task),
      savePhase: this.savePhase,
      onFellBehind: (percent) => this.slowdowns.push(percent),
      warn: (message) => this.warnings.push(message),
    });
  }
}
