import type { HistoryDepth } from '../../edits/history/history';
import { pack } from '../../packing';
import type { Permissions, WorldAccess } from '../protocol/access';
import { MESSAGES_ACK_EVERY, type ServerMessage, ToClient } from '../protocol/protocol';
import type { Broadcaster } from './broadcaster';
import type { Chat } from './chat';
import type { Timeline } from './timeline';

/** How many updates are sent between two acknowledgements. Without a bound they would queue up for a frozen page. */
export const UPDATE_WINDOW = 3 * MESSAGES_ACK_EVERY;

/** Where a room's updates come from. */
export interface UpdateSources {
  timeline: Timeline;
  access: WorldAccess;
  broadcaster: Broadcaster;
  chat: Chat;
}

/** What this file needs of a seat. */
interface Recipient {
  readonly guest: { player: string };
  readonly permissions: Permissions;
  readonly socket: { send(bytes: Uint8Array): void };
}

/**
 * Sends one player the messages that are neither their stream nor poses. A page that stops answering loses passing
 * events, such as pings, and is sent the latest of all else when it answers again.
 */
export class SeatUpdates {
  private access: WorldAccess | null = null;
  private history: HistoryDepth = { undo: -1, redo: -1 };
  private chatLine = 0;
  private rosterVersion: number | null = null;
  private crews: Uint8Array | null = null;
  private readonly events: Uint8Array[] = [];
  private unacknowledged = 0;

  constructor(
    private readonly seat: Recipient,
    private readonly sources: UpdateSources,
  ) {}

  /** Holds an event for `sendLists`, so that it shares a write to the socket with the frame. */
  queueEvent(bytes: Uint8Array): void {
    if (this.unacknowledged + this.events.length < UPDATE_WINDOW) this.events.push(bytes);
  }

  acknowledge(): void {
    this.unacknowledged = 0;
  }

  /** Sends the player's permissions, history depth and chat, if they have changed. These go ahead of the stream. */
  sendState(): void {
    if (this.unacknowledged >= UPDATE_WINDOW) return;
    const { access, chat, timeline } = this.sources;
    const history = timeline.world.history.depthOf(this.seat.guest.player);
    if (access !== this.access)
      this.send(pack([ToClient.Permissions, this.seat.permissions] satisfies ServerMessage));
    if (history.undo !== this.history.undo || history.redo !== this.history.redo)
      this.send(pack([ToClient.History, history.undo, history.redo] satisfies ServerMessage));
    if (this.chatLine < chat.count) this.send(chat.messageAfter(this.chatLine, timeline.epoch));
    this.access = access;
    this.history = history;
    this.chatLine = chat.count;
  }

  /** Sends the roster and the crews, if they have changed, and then the events, which name their seats. */
  sendLists(): void {
    if (this.unacknowledged >= UPDATE_WINDOW) return;
    const { roster, crewsMessage } = this.sources.broadcaster;
    if (this.rosterVersion !== roster.version) this.send(roster.messageAfter(this.rosterVersion));
    if (this.crews !== crewsMessage) this.send(crewsMessage);
    this.rosterVersion = roster.version;
    this.crews = crewsMessage;
    for (const event of this.events) this.send(event);
    this.events.length = 0;
  }

  private send(bytes: Uint8Array): void {
    this.unacknowledged++;
    this.seat.socket.send(bytes);
  }
}
