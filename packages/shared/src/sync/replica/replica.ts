import { unpackProgress } from '../../challenges/challenge';
import { applyOutcome } from '../../edits/apply';
import type { HistoryDepth } from '../../edits/history/history';
import type { Changes } from '../../edits/history/targets';
import { fixturesOf } from '../../fixtures/fixture';
import { pack, unpack, unpackDeflated } from '../../packing';
import type { Drop } from '../../particles/drop';
import type { Vec3 } from '../../vector';
import type { WaterBackend } from '../../water/backend';
import { Levels } from '../../water/levels';
import type { Slots } from '../../water/slots';
import { type Balance, balanceOf } from '../../world/ledger';
import { isRealPlace } from '../../world/scale';
import { World, worldHash } from '../../world/world';
import type { Socket } from '../authority/seat';
import { recordsOf } from '../poses/records';
import type { Permissions } from '../protocol/access';
import { packCursor, unpackCommand, unpackCursor } from '../protocol/packed';
import {
  ACK_EVERY,
  type ChatLine,
  type ClientMessage,
  type Cursor,
  type Frame,
  MESSAGES_ACK_EVERY,
  type Player,
  PRESENCE_ACK_EVERY,
  type ServerMessage,
  type SnapshotHead,
  type TileBytes,
  ToClient,
  ToServer,
} from '../protocol/protocol';
import { Outbox } from './outbox';
import type { ReplicaEvents } from './replica-events';
import { SnapshotLoader } from './snapshot-loader';

/**
 * Where a replica is in its connection. Each change makes a new object, by which a late hash knows that it is
 * stale.
 */
type Phase =
  | { kind: 'detached' }
  | { kind: 'awaitingSnapshot'; socket: Socket }
  | { kind: 'loading'; socket: Socket; loader: SnapshotLoader }
  | Playing;

/** The replica plays the frames of this epoch. While it awaits a repair, it checks no hashes. */
type Playing = { kind: 'playing' | 'awaitingRepair'; socket: Socket; epoch: number };

/** A copy of the server's world, kept the same by following its frames and checking its hashes. */
export class Replica<Water extends WaterBackend = WaterBackend> {
  world: World<Water> | null = null;
  readonly outbox = new Outbox();
  readonly stats = {
    bytes: 0,
    snapshots: { join: 0, repair: 0, skip: 0, watch: 0 },
    tiles: 0,
    pacePercent: 100,
    awakeTiles: 0,
  };
  /** The last frame at which this replica was found to have the server's hash. */
  verified = { seq: -1, tick: -1, hash: 0 };
  /** The server sends the permissions before the first snapshot. */
  permissions: Permissions | null = null;
  /** A real place's water balance, as the server last counted it. */
  balance?: Balance;
  seat = -1;
  seq = -1;
  /** Whether this machine is too slow to step the water, so that the server sends the water in snapshots. */
  watching = false;
  /** The tick of the latest snapshot, which is as old as a watcher's water. */
  snapshotTick = 0;
  /** How many strokes this player can undo and redo. It arrives before the frame or snapshot that it belongs to. */
  history: HistoryDepth = { undo: 0, redo: 0 };
  /** No more tiles are asked for until this resolves. */
  tileHold: Promise<void> | null = null;

  private phase: Phase = { kind: 'detached' };
  /** The last line of chat that was received. */
  private lastChat = { epoch: -1, line: 0 };
  /** The epoch of the latest snapshot. It outlasts a connection. */
  private lastEpoch = Infinity;
  private staleTiles?: Uint8Array;
  private ackedSeq = 0;
  /** How many batches of poses, and how many messages of any kind, have come since they were last acknowledged. */
  private unacknowledged = { batches: 0, messages: 0 };
  private readonly roster = new Map<number, Player>();

  constructor(
    private readonly createWater: (slots: Slots) => Water,
    private readonly events: ReplicaEvents<Water> = {},
  ) {}

  private get socket(): Socket | null {
    return this.phase.kind === 'detached' ? null : this.phase.socket;
  }

  /** Starts on a new connection, whose first message is a snapshot. */
  attach(socket: Socket): void {
    this.detach();
    this.phase = { kind: 'awaitingSnapshot', socket };
    this.unacknowledged = { batches: 0, messages: 0 };
  }

  detach(): void {
    this.phase = { kind: 'detached' };
    this.outbox.disconnect();
  }

  /** Drops the world and the connection, so that both start afresh. Call it when the back end has lost its water. */
  restart(): void {
    this.world = null;
    this.hangUp();
  }

  send(message: ClientMessage): void {
    this.socket?.send(pack(message));
  }

  /** Whether a watcher's water in this tile is older than its latest snapshot. */
  isStale(tile: number): boolean {
    return this.staleTiles?.[tile] === 1;
  }

  point(cursor: Cursor): void {
    this.send([ToServer.Cursor, packCursor(cursor)]);
  }

  /** Sends a line of chat. Unlike an edit, it is not kept for later: with no connection, the player is told so. */
  say(text: string): void {
    if (this.socket) this.send([ToServer.Say, text]);
    else
      this.events.refused?.('That line was not sent, as there is no connection. Say it again in a moment.');
  }

  ping(cell: Vec3): void {
    this.send([ToServer.Ping, cell]);
  }

  drop(drop: Drop): void {
    this.send([ToServer.Drop, drop]);
  }

  receive(bytes: Uint8Array): void {
    if (!this.socket) return;
    this.stats.bytes += bytes.length;
    const message = unpack(bytes) as ServerMessage;
    if (++this.unacknowledged.messages >= MESSAGES_ACK_EVERY) this.acknowledge();
    switch (message[0]) {
      case ToClient.Frame:
        return this.play(message);
      case ToClient.Snapshot:
        return this.beginSnapshot(message[1]);
      case ToClient.Tiles:
        this.loadTiles(message[1]);
        return this.whenIdle(() => this.send([ToServer.More]), this.tileHold);
      case ToClient.Refused:
        return message[1] === null
          ? this.events.refused?.(message[2])
          : this.outbox.refuse(message[1], message[2]);
      case ToClient.Players:
        return this.receiveRoster(message[1], message[2]);
      case ToClient.Crews:
        return this.events.crews?.(message[1]);
      case ToClient.Presence:
        return this.receivePresence(message[1]);
      case ToClient.Gathered:
        return this.events.gathered?.(message[1]);
      case ToClient.Said:
        return this.receiveChat(message[1], message[2]);
      case ToClient.Pinged:
        return this.events.pinged?.(message[1], message[2]);
      case ToClient.Dropped:
        for (const [seat, drop] of message[1]) if (seat !== this.seat) this.events.dropped?.(drop);
        return;
      case ToClient.Permissions:
        this.permissions = message[1];
        return this.events.permissions?.(message[1]);
      case ToClient.HeartbeatReply:
        return;
      case ToClient.History:
        this.history = { undo: message[1], redo: message[2] };
    }
  }

  private receivePresence(batch: Uint8Array): void {
    const { events, world } = this;
    const boats = (): string[] => (world ? fixturesOf(world.fixtures, 'boat').map(([id]) => id) : []);
    for (const record of recordsOf(batch, boats)) {
      if ('cursor' in record) events.cursor?.(record.seat, unpackCursor(record.cursor));
      else events.pose?.(record.seat, record.sample);
    }
    if (++this.unacknowledged.batches < PRESENCE_ACK_EVERY) return;
    this.unacknowledged.batches = 0;
    this.send([ToServer.PresenceAck]);
  }

  private receiveRoster(players: Player[], left = [...this.roster.keys()]): void {
    for (const seat of left) this.roster.delete(seat);
    for (const player of players) this.roster.set(player.seat, player);
    this.events.players?.([...this.roster.values()]);
  }

  private receiveChat(epoch: number, lines: [number, ChatLine][]): void {
    for (const [number, line] of lines) {
      if (epoch === this.lastChat.epoch && number <= this.lastChat.line) continue;
      this.lastChat = { epoch, line: number };
      this.events.said?.(line);
    }
  }

  private hangUp(): void {
    const { socket } = this;
    this.detach();
    socket?.close();
  }

  private play([, epoch, seq, steps, operations = [], readings, frameStatus, progress]: Frame): void {
    const { world, phase } = this;
    const isPlaying = phase.kind === 'playing' || phase.kind === 'awaitingRepair';
    if (!world || !isPlaying || epoch !== phase.epoch || seq !== this.seq + 1) return this.hangUp();
    this.seq = seq;
    const endTick = world.tick + steps;
    for (const [seat, counter, packed, levels, gained = 0, sandGained = 0, changes] of operations) {
      const command = unpackCommand(packed);
      if (command.tool === 'break' || command.tool === 'moveGates') this.stepTo(world, command.tick);
      this.events.command?.(command, seat);
      applyOutcome(world, command, {
        levels: levels ? Levels.decode(levels, world.startLevels) : new Levels(),
        gained,
        sandGained,
        changes: changes && (unpackDeflated(changes) as Changes),
      });
      if (seat === this.seat) this.outbox.confirm(counter);
    }
    this.stepTo(world, endTick);
    if (readings) world.states.applyReadings(readings);
    if (progress && world.challenge) world.challenge = { ...world.challenge, ...unpackProgress(progress) };
    if (frameStatus) {
      if (!this.watching && phase.kind === 'playing') void this.verify(phase, world, frameStatus[0]);
      [, this.stats.pacePercent, this.stats.awakeTiles, this.balance] = frameStatus;
    }
    if (seq - this.ackedSeq >= ACK_EVERY) {
      this.ackedSeq = seq;
      this.acknowledge();
    }
    this.events.frame?.();
  }

  private stepTo(world: World<Water>, tick: number): void {
    if (this.watching) world.tick = tick;
    else world.step(tick - world.tick);
  }

  private acknowledge(): void {
    const { ackedSeq, unacknowledged } = this;
    unacknowledged.messages = 0;
    this.whenIdle(() => {
      const { batches } = unacknowledged;
      unacknowledged.batches = 0;
      this.send([ToServer.Ack, ackedSeq, batches]);
    });
  }

  /** An acknowledgement waits for the back end, so that the server paces what is done and not what is queued. */
  private whenIdle(send: () => void, hold: Promise<void> | null = null): void {
    const { socket } = this;
    const idle = this.world?.water.idle();
    void (hold ? hold.then(() => idle) : idle)?.then(() => {
      if (this.socket === socket) send();
    });
  }

  private async verify(phase: Playing, world: World<Water>, hash: number): Promise<void> {
    const { seq } = this;
    const { tick } = world;
    const land = world.landHashes();
    const water = await world.water.hashTiles();
    if (this.phase !== phase) return;
    if (worldHash(land, water) === hash) {
      this.verified = { seq, tick, hash };
      return;
    }
    this.phase = { ...phase, kind: 'awaitingRepair' };
    this.send([ToServer.RepairRequest, seq, [...land], [...water]]);
  }

  private beginSnapshot(head: SnapshotHead): void {
    const { charter: spec } = head.header;
    // After a reconnection the old world stays on screen, and only chunks that differ are meshed again.
    if (!this.world || JSON.stringify(this.world.spec) !== JSON.stringify(spec)) {
      this.world = new World(spec, this.createWater);
      this.events.world?.(this.world);
    }
    this.world.restore(head.header);
    this.balance = isRealPlace(spec) ? balanceOf(head.header.ledger) : undefined;
    this.seat = head.seat;
    if (head.lastRestore && head.lastRestore.epoch > this.lastEpoch) this.events.restored?.(head.lastRestore);
    this.lastEpoch = head.epoch;
    const { socket } = this;
    // A listener above may have closed the connection.
    if (!socket) return;
    this.phase = { kind: 'loading', socket, loader: new SnapshotLoader(this.world, head) };
    this.loadTiles([]);
  }

  private loadTiles(tiles: TileBytes[]): void {
    const { phase } = this;
    if (phase.kind !== 'loading') return this.hangUp();
    const { socket, loader } = phase;
    const { head } = loader;
    loader.load(tiles);
    // A back end that fails while loading closes the connection.
    if (loader.isComplete && this.phase === phase) {
      this.phase = { kind: 'playing', socket, epoch: head.epoch };
      this.seq = this.ackedSeq = head.seq;
      this.watching = head.reason === 'watch';
      this.snapshotTick = head.header.tick;
      this.staleTiles = head.staleTiles;
      this.stats.snapshots[head.reason]++;
      this.stats.tiles += head.tileCount;
      this.outbox.confirm(head.counter);
      if (head.reason === 'join')
        this.outbox.connect((message) => this.send(message), head.era, head.counter);
    }
    this.events.progress?.(head.reason, loader.tileCount, head.tileCount);
  }
}
