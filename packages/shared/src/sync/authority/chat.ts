import { LIMITS } from '../../limits';
import type { ChatLine } from '../protocol/protocol';

/** A room's latest lines of chat, numbered from 1. They are never stored, so they go when the room closes. */
export class Chat {
  count = 0;
  private readonly latest: [number: number, line: ChatLine][] = [];

  add(line: ChatLine): void {
    if (this.latest.push([++this.count, line]) > LIMITS.chatLines) this.latest.shift();
  }

  after(last: number): [number: number, line: ChatLine][] {
    return this.latest.filter(([number]) => number > last);
  }

  /** Clears a seat's number from its lines, so that they are not credited to its next player. */
  releaseSeat(seat: number): void {
    for (const [, line] of this.latest) if (line.seat === seat) line.seat = -1;
  }
}
