import { LIMITS } from '../../limits';
import { pack } from '../../packing';
import { type ChatLine, type ServerMessage, ToClient } from '../protocol/protocol';

/** A room's latest lines of chat, numbered from 1. They are never stored, so they go when the room closes. */
export class Chat {
  count = 0;
  private readonly latest: [number: number, line: ChatLine][] = [];
  /** The messages that `messageAfter` has packed since the lines last changed. Most players need the same one. */
  private readonly messages = new Map<number, Uint8Array>();

  add(line: ChatLine): void {
    if (this.latest.push([++this.count, line]) > LIMITS.chatLines) this.latest.shift();
    this.messages.clear();
  }

  /** Returns the message with the lines after line `last`. */
  messageAfter(last: number, epoch: number): Uint8Array {
    const message =
      this.messages.get(last) ??
      pack([ToClient.Said, epoch, this.latest.filter(([number]) => number > last)] satisfies ServerMessage);
    this.messages.set(last, message);
    return message;
  }

  /** Clears a seat's number from its lines, so that they are not credited to its next player. */
  releaseSeat(seat: number): void {
    for (const [, line] of this.latest) if (line.seat === seat) line.seat = -1;
    this.messages.clear();
  }
}
