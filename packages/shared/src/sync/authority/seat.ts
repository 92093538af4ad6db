import { LIMITS } from '../../limits';
import { pack } from '../../packing';
import type { Drop } from '../../particles/drop';
import { formatCount, Refusal } from '../../refusal';
import type { Task } from '../../task';
import type { LoggedEdit } from '../log/journal';
import type { LogApplier } from '../log/log-applier';
import { PoseGuard } from '../poses/pose-guard';
import type { PresenceRelay } from '../poses/presence-relay';
import { type Permissions, type Right, whyDenied } from '../protocol/access';
import { parseMessage, parsePackedCommand, parsePackedCursor } from '../protocol/message-schema';
import {
  type ClientMessage,
  type Guest,
  type Player,
  type ServerMessage,
  ToClient,
  ToServer,
} from '../protocol/protocol';
import type { Crews } from './crews';
import { bucketPerSecond, type PlayerRateLimits, type SocialMessage } from './rate-limits';
import { ReplicaStream } from './replica-stream';
import { SeatUpdates, type UpdateSources } from './seat-updates';
import type { Turns } from './turns';

/** In a crowd, a player is sent each frame at once for this long after they have edited or steered. */
const ACTIVE_MS = 2000;

/** The default colour of each seat, for players who have chosen none. */
const SEAT_COLORS = [0xe5484d, 0x3e8ef7, 0x30a46c, 0xf5a524, 0x9b5de5, 0x12a5b8, 0xe93d9a, 0x8fae1b];

/** The extra tokens that a message costs if it is slow to check, as a malformed message or a repair request is. */
export function messageCostOf({ length }: Uint8Array): number {
  return Math.min(8 + (length >> 3), LIMITS.messagesPerSecond / 4);
}

/** One end of a connection. */
export interface Socket {
  send(bytes: Uint8Array): void;
  close(): void;
}

/** What a seat needs from its room. */
export interface SeatHost extends UpdateSources {
  readonly isCrowded: boolean;
  applier: LogApplier;
  rateLimits: PlayerRateLimits;
  crews: Crews;
  relay: PresenceRelay;
  turns: Turns;
  nowMs(): number;
  warn(message: string, cause: unknown): void;
}

/** One connected player: checks what they send, and holds it until the next frame. */
export class Seat {
  readonly stream: ReplicaStream;
  readonly updates: SeatUpdates;
  readonly waiting: LoggedEdit[] = [];
  player: Player;
  /** The dye and floats that the others have yet to be sent. */
  readonly drops: Drop[] = [];
  /** Once the player has left, messages that were still in flight are ignored. */
  hasLeft = false;
  private readonly poses: PoseGuard;
  private readonly messageBucket = bucketPerSecond(LIMITS.messagesPerSecond);
  private activeUntilMs = 0;

  constructor(
    readonly number: number,
    readonly guest: Guest,
    readonly socket: Socket,
    private readonly host: SeatHost,
  ) {
    const { player: id, role, name, color = SEAT_COLORS[number % SEAT_COLORS.length] } = guest;
    this.player = { seat: number, id, role, name, color };
    this.poses = new PoseGuard(host.timeline.world);
    this.updates = new SeatUpdates(this, host);
    this.stream = new ReplicaStream(host.timeline, {
      send: (bytes) => socket.send(bytes),
      recipient: () => ({ seat: number, counter: host.applier.counters.of(guest.sender) }),
      repairBytes: () => host.rateLimits.of(id).repairBytes,
    });
  }

  get permissions(): Permissions {
    const { name, rules } = this.host.access;
    return { name, role: this.guest.role, rules };
  }

  /** Handles untrusted bytes. A bad message is answered with a refusal, and changes nothing. */
  receive(bytes: Uint8Array): void {
    if (this.hasLeft || this.exceedsRateLimit(1)) return;
    let message: ClientMessage | undefined;
    try {
      message = parseMessage(bytes);
      if (message[0] !== ToServer.RepairRequest || !this.exceedsRateLimit(messageCostOf(bytes)))
        this.handle(message);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (message?.[0] === ToServer.Edit) this.refuseUnlogged(message[1], error.message);
      else this.refuse(null, error.message);
      this.exceedsRateLimit(messageCostOf(bytes));
    }
  }

  /**
   * Refuses an edit that is not in the log. The refusal is remembered, so the edit gets the same answer if it
   * is sent again.
   */
  refuseUnlogged(counter: number, reason: string): void {
    const { role, sender } = this.guest;
    // A viewer always gets the same answer, and must not have the server store anything.
    if (role !== 'view') this.host.applier.refusals.refuseUnlogged(sender, counter, reason);
    this.refuse(counter, reason);
  }

  refuse(counter: number | null, reason: string): void {
    this.socket.send(pack([ToClient.Refused, counter, reason] satisfies ServerMessage));
  }

  /** Passes the player's latest pose to the relay. Call it just before the relay's tick. */
  relayPose(nowMs: number): void {
    const pose = this.poses.take(nowMs);
    if (pose) this.host.relay.setPose(this.number, pose);
  }

  /** Sends all that is due in this tick, which then leaves in one write to the socket. It needs no turn of the world. */
  sendTick(nowMs: number): void {
    if (this.hasLeft || !this.stream.hasBegun) return;
    this.sendFrames(nowMs);
    this.updates.sendLists();
    this.host.relay.sendBatch(this.number);
  }

  /**
   * Whether the player's messages wait for their batch of poses. Writes to sockets are most of what a crowd costs, and
   * this saves two in three for those who await no answer.
   */
  isBatched(nowMs: number): boolean {
    return this.host.isCrowded && nowMs >= this.activeUntilMs && this.waiting.length === 0;
  }

  /** Changes the stream and sends what is then due. A snapshot reads the world, so this waits for a turn. */
  updateStream(change?: () => void): void {
    this.host.turns.take(this.updateStreamTask(change)).catch((error: unknown) => {
      this.host.warn('A player could not be sent the world', error);
      this.socket.close();
    });
  }

  /** Does the same in the caller's turn. */
  *updateStreamTask(change?: () => void): Task<void> {
    if (this.hasLeft) return;
    change?.();
    this.updates.sendState();
    yield* this.stream.pumpTask(this.host.nowMs());
  }

  private sendFrames(nowMs: number): void {
    this.updates.sendState();
    this.stream.sendFrames();
    if (this.stream.dueSnapshot(nowMs)) this.updateStream();
  }

  private handle(message: ClientMessage): void {
    const { host, stream } = this;
    const { player, sender } = this.guest;
    const authorize = (kind: SocialMessage, right?: Right): void => {
      const denial = right && whyDenied(right, this.permissions);
      if (denial) throw new Refusal(denial);
      host.rateLimits.charge(this.guest, kind, host.nowMs());
    };
    switch (message[0]) {
      case ToServer.Edit: {
        const [, counter, stroke, packed] = message;
        if (this.waiting.length >= LIMITS.waitingEdits) {
          throw new Refusal(
            `Too many edits at once; the limit is ${LIMITS.waitingEdits}. Wait for some to be stored.`,
          );
        }
        this.waiting.push({ player, sender, stroke, counter, command: parsePackedCommand(packed) });
        this.activeUntilMs = host.nowMs() + ACTIVE_MS;
        return;
      }
      case ToServer.Ack:
        stream.acknowledgeFrames(message[1]);
        host.relay.acknowledge(this.number, message[2] ?? 0);
        this.updates.acknowledge();
        if (!this.isBatched(host.nowMs())) this.sendFrames(host.nowMs());
        return;
      case ToServer.More:
        this.updates.acknowledge();
        return this.updateStream(() => stream.acknowledgePart());
      case ToServer.RepairRequest:
        return this.updateStream(() =>
          stream.requestRepair({ seq: message[1], landHashes: message[2], waterHashes: message[3] }),
        );
      case ToServer.Watch:
        return this.updateStream(() => stream.startWatching(host.nowMs()));
      case ToServer.Cursor:
        return host.relay.setCursor(this.number, parsePackedCursor(message[1]));
      case ToServer.Pose:
        return this.poses.offer(message[1]);
      case ToServer.PresenceAck:
        return host.relay.acknowledge(this.number);
      case ToServer.Follow:
        return host.relay.follow(this.number, message[1]);
      case ToServer.Gather:
        authorize('gathers', 'moderate');
        return host.broadcaster.send([ToClient.Gathered, this.number]);
      case ToServer.Focus:
        stream.focus = [message[1], message[2]];
        return;
      case ToServer.Rename:
        authorize('renames');
        this.player = { ...this.player, name: message[1], color: message[2] };
        return host.broadcaster.roster.set(this.player);
      case ToServer.Say: {
        authorize('chat', 'chat');
        const { seat, name, color } = this.player;
        return host.chat.add({ seat, name, color, text: message[1] });
      }
      case ToServer.Heartbeat:
        return this.socket.send(pack([ToClient.HeartbeatReply] satisfies ServerMessage));
      case ToServer.Ping:
        authorize('pings', 'ping');
        return host.broadcaster.send([ToClient.Pinged, this.number, message[1]]);
      case ToServer.Board:
        // Getting off is never refused, and cannot be more frequent than boarding.
        if (message[1] !== null) authorize('boardings');
        return host.crews.board(this, message[1]);
      case ToServer.Steer:
        this.activeUntilMs = host.nowMs() + ACTIVE_MS;
        return host.crews.steer(this, [message[1], message[2]], host.nowMs());
      case ToServer.Drop:
        authorize('drops');
        this.drops.push(message[1]);
        return;
    }
  }

  /**
   * Charges for messages, and ends the connection past the rate limit. Dropping single messages would stall
   * the stream.
   */
  private exceedsRateLimit(messages: number): boolean {
    if (!this.messageBucket.trySpend(messages, this.host.nowMs())) {
      this.hasLeft = true;
      this.refuse(null, `Too many messages; the limit is ${formatCount(LIMITS.messagesPerSecond)} a second.`);
      this.socket.close();
    }
    return this.hasLeft;
  }
}
