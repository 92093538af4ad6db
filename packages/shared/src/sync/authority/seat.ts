import { LIMITS } from '../../limits';
import { pack } from '../../packing';
import { formatCount, Refusal } from '../../refusal';
import type { LoggedEdit } from '../log/journal';
import type { LogApplier } from '../log/log-applier';
import { type Permissions, type Right, whyDenied, type WorldAccess } from '../protocol/access';
import { parseMessage, parsePackedCommand, parsePackedCursor } from '../protocol/message-schema';
import {
  type ClientMessage,
  type Guest,
  type PackedCursor,
  type Player,
  type ServerMessage,
  ToClient,
  ToServer,
} from '../protocol/protocol';
import type { Chat } from './chat';
import { bucketPerSecond, type PlayerRateLimits, type SocialMessage } from './rate-limits';
import { ReplicaStream } from './replica-stream';
import type { Timeline } from './timeline';

/** Rosters, cursors, pings and the like sent with no acknowledgement between: twice what a replica of a still world is sent. */
export const PRESENCE_WINDOW = 200;

/** For players who bring no colour, by seat. */
const SEAT_COLORS = [0xe5484d, 0x3e8ef7, 0x30a46c, 0xf5a524, 0x9b5de5, 0x12a5b8, 0xe93d9a, 0x8fae1b];

/** How many more messages one counts as when it is slow to check: a malformed one, or a report of hashes. */
export function messageCostOf({ length }: Uint8Array): number {
  return Math.min(8 + (length >> 3), LIMITS.messagesPerSecond / 4);
}

/** The server's end of a connection. */
export interface Socket {
  send(bytes: Uint8Array): void;
  close(): void;
}

/** What a seat needs of its room. */
export interface SeatHost {
  timeline: Timeline;
  applier: LogApplier;
  access: WorldAccess;
  rateLimits: PlayerRateLimits;
  chat: Chat;
  nowMs(): number;
  /** To every seat that keeps up. */
  broadcast(message: ServerMessage): void;
  rosterChanged(): void;
  /** Sends the roster and every cursor again, for a player who lacks them. */
  repeatPresence(): void;
}

/** One connected player: checks what they send, and holds it until the next frame. */
export class Seat {
  readonly stream: ReplicaStream;
  readonly waiting: LoggedEdit[] = [];
  player: Player;
  cursor: PackedCursor = null;
  cursorMoved = false;
  /** Nothing is taken from a seat that has been left, whatever was still on the line. */
  hasLeft = false;
  /** The last line of chat, the history and the house that it was sent. */
  private readonly told = { line: 0, undo: -1, redo: -1, access: null as WorldAccess | null };
  private readonly messageBucket = bucketPerSecond(LIMITS.messagesPerSecond);
  private presenceSinceAck = 0;

  constructor(
    readonly number: number,
    readonly guest: Guest,
    readonly socket: Socket,
    private readonly table: SeatHost,
  ) {
    const { player: id, role, name, color = SEAT_COLORS[number % SEAT_COLORS.length] } = guest;
    this.player = { seat: number, id, role, name, color };
    this.stream = new ReplicaStream(table.timeline, {
      send: (bytes) => socket.send(bytes),
      addressee: () => ({ seat: number, counter: table.applier.counters.of(guest.sender) }),
      repairs: () => table.rateLimits.of(id).repairBytes,
    });
  }

  get permissions(): Permissions {
    const { name, rules } = this.table.access;
    return { name, role: this.guest.role, rules };
  }

  /** Takes any bytes at all. What is wrong with them is answered, and harms nothing. */
  receive(bytes: Uint8Array): void {
    if (this.hasLeft || this.isFlooding(1)) return;
    let message: ClientMessage | undefined;
    try {
      message = parseMessage(bytes);
      if (message[0] !== ToServer.RepairRequest || !this.isFlooding(messageCostOf(bytes)))
        this.handle(message);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (message?.[0] === ToServer.Edit) this.refuseUnlogged(message[1], error.message);
      else this.refuse(null, error.message);
      this.isFlooding(messageCostOf(bytes));
    }
  }

  /** Refuses an edit that is not in the log, for good: sent again, it gets the same answer. */
  refuseUnlogged(counter: number, reason: string): void {
    const { role, sender } = this.guest;
    // A viewer always gets the same answer, and must not have the server store anything.
    if (role !== 'view') this.table.applier.refusals.refuseUnlogged(sender, counter, reason);
    this.refuse(counter, reason);
  }

  refuse(counter: number | null, reason: string): void {
    this.socket.send(pack([ToClient.Refused, counter, reason] satisfies ServerMessage));
  }

  /** Presence is outside the feed, so it needs its own bound, or it would pile up for a frozen page. */
  sendPresence(bytes: Uint8Array): void {
    if (++this.presenceSinceAck <= PRESENCE_WINDOW) this.socket.send(bytes);
  }

  /** Sends the chat that it lacks, its standing, and how much its player can undo. For a frozen page all wait. */
  sendUpdates(): void {
    if (this.presenceSinceAck >= PRESENCE_WINDOW) return;
    const { told, table } = this;
    const { epoch, world } = table.timeline;
    const send = (message: ServerMessage): void => {
      this.presenceSinceAck++;
      this.socket.send(pack(message));
    };
    const { undo, redo } = world.history.depthOf(this.guest.player);
    if (told.access !== table.access) send([ToClient.Permissions, this.permissions]);
    if (undo !== told.undo || redo !== told.redo) send([ToClient.History, undo, redo]);
    if (told.line < table.chat.count) send([ToClient.Said, epoch, table.chat.after(told.line)]);
    Object.assign(told, { line: table.chat.count, undo, redo, access: table.access });
  }

  private acknowledged(): void {
    if (this.presenceSinceAck > PRESENCE_WINDOW) this.table.repeatPresence();
    this.presenceSinceAck = 0;
    this.stream.pump(this.table.nowMs());
  }

  private handle(message: ClientMessage): void {
    const { table, stream } = this;
    const { player, sender } = this.guest;
    const spend = (kind: SocialMessage, right?: Right): void => {
      const denial = right && whyDenied(right, this.permissions);
      if (denial) throw new Refusal(denial);
      table.rateLimits.of(player).charge(kind, table.nowMs());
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
        return;
      }
      case ToServer.Ack:
        stream.acknowledgeFrames(message[1]);
        return this.acknowledged();
      case ToServer.More:
        stream.acknowledgePart();
        return this.acknowledged();
      case ToServer.RepairRequest:
        stream.requestRepair({ seq: message[1], landHashes: message[2], waterHashes: message[3] });
        return stream.pump(table.nowMs());
      case ToServer.Watch:
        return stream.startWatching(table.nowMs());
      case ToServer.Cursor:
        this.cursor = parsePackedCursor(message[1]);
        this.cursorMoved = true;
        return;
      case ToServer.Focus:
        stream.focus = [message[1], message[2]];
        return;
      case ToServer.Rename:
        spend('renames');
        this.player = { ...this.player, name: message[1], color: message[2] };
        return table.rosterChanged();
      case ToServer.Say: {
        spend('chat', 'chat');
        const { seat, name, color } = this.player;
        return table.chat.add({ seat, name, color, text: message[1] });
      }
      case ToServer.Heartbeat:
        return this.socket.send(pack([ToClient.HeartbeatReply] satisfies ServerMessage));
      case ToServer.Ping:
        spend('pings', 'ping');
        return table.broadcast([ToClient.Pinged, this.number, message[1]]);
    }
  }

  /** Dropping single messages would stall the stream, so a flood ends the connection. */
  private isFlooding(messages: number): boolean {
    if (!this.messageBucket.trySpend(messages, this.table.nowMs())) {
      this.hasLeft = true;
      this.refuse(null, `Too many messages; the limit is ${formatCount(LIMITS.messagesPerSecond)} a second.`);
      this.socket.close();
    }
    return this.hasLeft;
  }
}
