import { LIMITS } from '../limits';
import { pack } from '../packing';
import { formatCount, Refusal } from '../refusal';
import type { Chat } from './chat';
import { Feed } from './feed';
import type { Counters, LoggedEdit } from './journal';
import { parseMessage, parsePackedCommand, parsePackedCursor } from './message-schema';
import {
  type ClientMessage,
  type Identity,
  type PackedCursor,
  type Player,
  type ServerMessage,
  ToClient,
  ToServer,
} from './protocol';
import { Ration } from './ration';
import type { Refusals } from './refusals';
import type { Timeline } from './timeline';

/** Rosters, cursors, pings and the like sent with no acknowledgement between: twice what a replica of a still world is sent. */
export const PRESENCE_WINDOW = 200;

/** For players who bring no colour, by seat. */
const SEAT_COLORS = [0xe5484d, 0x3e8ef7, 0x30a46c, 0xf5a524, 0x9b5de5, 0x12a5b8, 0xe93d9a, 0x8fae1b];

/** The server's end of a connection. */
export interface Socket {
  send(bytes: Uint8Array): void;
  close(): void;
}

/** What a seat needs of its room. */
export interface Table {
  timeline: Timeline;
  counters: Counters;
  refusals: Refusals;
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
  readonly feed: Feed;
  readonly waiting: LoggedEdit[] = [];
  player: Player;
  cursor: PackedCursor = null;
  cursorMoved = false;
  private readonly lines = new Ration(LIMITS.linesPerTenSeconds, 'lines of chat');
  private readonly pings = new Ration(LIMITS.pingsPerTenSeconds, 'pings');
  /** The last line of chat and the history that it was sent. */
  private readonly told = { line: 0, undo: -1, redo: -1 };
  private second = { startMs: -Infinity, messages: 0 };
  private presenceSinceAck = 0;

  constructor(
    readonly number: number,
    readonly identity: Identity,
    readonly socket: Socket,
    private readonly table: Table,
  ) {
    const { name, color = SEAT_COLORS[number % SEAT_COLORS.length] } = identity;
    this.player = { seat: number, name, color };
    this.feed = new Feed(table.timeline, {
      send: (bytes) => socket.send(bytes),
      addressee: () => ({ seat: number, counter: table.counters.of(identity.sender) }),
    });
  }

  /** Takes any bytes at all. What is wrong with them is answered, and harms nothing. */
  receive(bytes: Uint8Array): void {
    if (this.isFlooding()) return;
    let message: ClientMessage | undefined;
    try {
      message = parseMessage(bytes);
      this.handle(message);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const counter = message?.[0] === ToServer.Edit ? message[1] : null;
      if (counter !== null) this.table.refusals.note(this.identity.sender, counter, error.message);
      this.refuse(counter, error.message);
    }
  }

  refuse(counter: number | null, reason: string): void {
    this.socket.send(pack([ToClient.Refused, counter, reason] satisfies ServerMessage));
  }

  /** Presence is outside the feed, so it needs its own bound, or it would pile up for a frozen page. */
  sendPresence(bytes: Uint8Array): void {
    if (++this.presenceSinceAck <= PRESENCE_WINDOW) this.socket.send(bytes);
  }

  /** Sends the chat that it lacks, and how much its player can undo. For a frozen page both wait. */
  sendNews(): void {
    if (this.presenceSinceAck >= PRESENCE_WINDOW) return;
    const { told, table } = this;
    const { epoch, world } = table.timeline;
    const send = (message: ServerMessage): void => {
      this.presenceSinceAck++;
      this.socket.send(pack(message));
    };
    const { undo, redo } = world.history.depthOf(this.identity.player);
    if (undo !== told.undo || redo !== told.redo) send([ToClient.History, undo, redo]);
    if (told.line < table.chat.count) send([ToClient.Said, epoch, table.chat.after(told.line)]);
    Object.assign(told, { line: table.chat.count, undo, redo });
  }

  private acknowledged(): void {
    if (this.presenceSinceAck > PRESENCE_WINDOW) this.table.repeatPresence();
    this.presenceSinceAck = 0;
    this.feed.pump(this.table.nowMs());
  }

  private handle(message: ClientMessage): void {
    const { table, feed } = this;
    switch (message[0]) {
      case ToServer.Edit: {
        const [, counter, stroke, packed] = message;
        const { player, sender } = this.identity;
        if (this.waiting.length >= LIMITS.waitingEdits) {
          throw new Refusal(
            `Too many edits at once; the limit is ${LIMITS.waitingEdits}. Wait for some to be stored.`,
          );
        }
        this.waiting.push({ player, sender, stroke, counter, command: parsePackedCommand(packed) });
        return;
      }
      case ToServer.Ack:
        feed.acknowledgeFrames(message[1]);
        return this.acknowledged();
      case ToServer.More:
        feed.acknowledgePart();
        return this.acknowledged();
      case ToServer.Mend:
        feed.requestRepair({ seq: message[1], landHashes: message[2], waterHashes: message[3] });
        return feed.pump(table.nowMs());
      case ToServer.Watch:
        return feed.startWatching(table.nowMs());
      case ToServer.Cursor:
        this.cursor = parsePackedCursor(message[1]);
        this.cursorMoved = true;
        return;
      case ToServer.Focus:
        feed.focus = [message[1], message[2]];
        return;
      case ToServer.Rename:
        this.player = { seat: this.number, name: message[1], color: message[2] };
        return table.rosterChanged();
      case ToServer.Say:
        this.lines.take(table.nowMs());
        return table.chat.add({ ...this.player, text: message[1] });
      case ToServer.Ping:
        this.pings.take(table.nowMs());
        return table.broadcast([ToClient.Pinged, this.number, message[1]]);
    }
  }

  /** Dropping single messages would stall the stream, so a flood ends the connection. */
  private isFlooding(): boolean {
    const nowMs = this.table.nowMs();
    if (nowMs - this.second.startMs >= 1000) this.second = { startMs: nowMs, messages: 0 };
    if (++this.second.messages === LIMITS.messagesPerSecond + 1) {
      this.refuse(null, `Too many messages; the limit is ${formatCount(LIMITS.messagesPerSecond)} a second.`);
      this.socket.close();
    }
    return this.second.messages > LIMITS.messagesPerSecond;
  }
}
