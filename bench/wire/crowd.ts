/** Many players who walk and point in one real room. They answer as pages do, but keep no world. */
import { seededRandom } from '@spillway/shared/mix';
import { pack, unpack } from '@spillway/shared/packing';
import type { Authority } from '@spillway/shared/sync/authority/authority';
import type { Seat } from '@spillway/shared/sync/authority/seat';
import type { Pose } from '@spillway/shared/sync/poses/pose';
import { PoseSender } from '@spillway/shared/sync/poses/pose-sender';
import { recordsOf } from '@spillway/shared/sync/poses/records';
import { packCursor } from '@spillway/shared/sync/protocol/packed';
import {
  ACK_EVERY,
  type ClientMessage,
  PRESENCE_ACK_EVERY,
  type ServerMessage,
  ToClient,
  ToServer,
} from '@spillway/shared/sync/protocol/protocol';
import { TEST_ACCESS } from '@spillway/shared/testing/simulated-room';
import { TICKS_PER_SECOND } from '@spillway/shared/water/units';
import type { Simulation } from '@spillway/shared/world/world';
import { demand } from '../../tests/kernels/check';
import { createAuthority, framedSize } from './room';

/** Each walker goes round a circle of this radius at this many voxels a second. */
const [CIRCLE, SPEED] = [3, 4];
const CURSOR_EVERY = 3;

export interface Crowd {
  players: number;
  walkers: number;
  /** How many of the players also move a tool. */
  pointers: number;
  /** The side of the square in which they stand, in voxels. */
  spread: number;
  /** How long they play before the measurement starts, and how long it lasts. */
  seconds: [warmUp: number, measured: number];
}

export interface CrowdResult {
  /** The bytes a second, both ways, of the player who cost most. */
  bytes: number;
  /** How often a second the first player was sent each other walker's pose, from the most often to the least. */
  rates: number[];
  /** The server's mean time for a tick and for the messages before it. */
  serverMs: number;
  isWaterMoving: boolean;
}

class Bot {
  bytes = 0;
  readonly outbox: Uint8Array[] = [];
  readonly inbox: Uint8Array[] = [];
  /** How many poses of each seat have arrived. Only the first player counts them. */
  readonly poseCounts = new Map<number, number>();
  readonly poses = new PoseSender((record) => this.send([ToServer.Pose, record]));
  readonly seat: Seat;
  /** How many batches of poses are not yet acknowledged. */
  private batches = 0;

  constructor(authority: Authority, name: string) {
    this.seat = authority.join(
      { player: name, sender: name, name, role: 'edit', secret: TEST_ACCESS.links.edit },
      { send: (bytes) => this.inbox.push(bytes), close: () => demand(false, 'A connection was closed.') },
    );
  }

  send(message: ClientMessage): void {
    const bytes = pack(message);
    this.bytes += framedSize(bytes, true);
    this.outbox.push(bytes);
  }

  read(): void {
    for (const bytes of this.inbox.splice(0)) {
      this.bytes += framedSize(bytes, false);
      // Decoding a thousand rosters would take longer than all the rest.
      if (bytes[1] === ToClient.Players) continue;
      const message = unpack(bytes) as ServerMessage;
      demand(message[0] !== ToClient.Refused, 'A message was refused.');
      if (message[0] === ToClient.Tiles) this.send([ToServer.More]);
      if (message[0] === ToClient.Frame && message[2] % ACK_EVERY === 0) {
        this.send([ToServer.Ack, message[2], this.batches]);
        this.batches = 0;
      }
      if (message[0] === ToClient.Presence) this.readBatch(message[1]);
    }
  }

  private readBatch(batch: Uint8Array): void {
    this.batches = (this.batches + 1) % PRESENCE_ACK_EVERY;
    if (this.batches === 0) this.send([ToServer.PresenceAck]);
    if (this.seat.number > 0) return;
    for (const record of recordsOf(batch, () => []))
      if ('sample' in record) this.poseCounts.set(record.seat, (this.poseCounts.get(record.seat) ?? 0) + 1);
  }
}

export async function runCrowd(world: Simulation, crowd: Crowd): Promise<CrowdResult> {
  const { players, walkers, pointers, spread, seconds } = crowd;
  let [ticks, serverMs] = [0, 0];
  const nowMs = (): number => (ticks * 1000) / TICKS_PER_SECOND;
  const authority = createAuthority(world, nowMs);
  const random = seededRandom(1);
  const bots = Array.from({ length: players }, (_, i) => new Bot(authority, `Player ${i}`));
  // They stand at the far corner, where a cursor's coordinates take the most bytes.
  const homes = bots.map(() => [0, 2].map((axis) => world.grid.size[axis] - CIRCLE - spread * random()));

  function act(bot: Bot, i: number): void {
    const angle = i < walkers ? i + (SPEED * nowMs()) / 1000 / CIRCLE : 0;
    const [x, z] = [homes[i][0] + CIRCLE * Math.sin(angle), homes[i][1] + CIRCLE * Math.cos(angle)];
    const look = { position: [x, 12, z], heading: angle + Math.PI / 2, pitch: 0 } as const;
    const pose: Pose =
      i < walkers ? { ...look, stance: 'standing' } : { ...look, stance: 'camera', distance: 60 };
    bot.poses.update(world, pose, nowMs());
    if (i >= pointers || (ticks + i) % CURSOR_EVERY !== 0) return;
    const shape = {
      cylinder: [Math.floor(x), 12 + (ticks % 8), Math.floor(z)],
      radius: 4,
      height: 4,
    } as const;
    bot.send([ToServer.Cursor, packCursor({ shape, color: 0xc08040 })]);
  }

  async function run(duration: number): Promise<void> {
    for (const end = ticks + duration * TICKS_PER_SECOND; ticks < end; ticks++) {
      bots.forEach(act);
      const startMs = performance.now();
      for (const { seat, outbox } of bots) for (const bytes of outbox.splice(0)) seat.receive(bytes);
      await authority.tick();
      serverMs += performance.now() - startMs;
      for (const bot of bots) bot.read();
    }
  }

  await run(seconds[0]);
  for (const bot of bots) bot.bytes = 0;
  bots[0].poseCounts.clear();
  serverMs = 0;
  await run(seconds[1]);
  const counts = bots.slice(1, walkers).map(({ seat }) => bots[0].poseCounts.get(seat.number) ?? 0);
  demand(Math.min(...counts) > 0, 'A walker was never sent.');
  return {
    bytes: Math.max(...bots.map(({ bytes }) => bytes)) / seconds[1],
    isWaterMoving: !authority.world.water.asleep,
    rates: counts.sort((a, b) => b - a).map((count) => count / seconds[1]),
    serverMs: serverMs / (seconds[1] * TICKS_PER_SECOND),
  };
}
