import { type IRoomCache, matchMaker } from '@colyseus/core';
import { Authority } from '@spillway/shared/sync/authority';
import type { Identity } from '@spillway/shared/sync/protocol';
import { takeImage } from '@spillway/shared/world/image';
import { warn } from '../log';
import { copyFromImage, type Store, type WorldCopy } from '../storage/store';
import type { RoomOptions } from './world-room';

export const ROOM_TYPE = 'world';

interface OpenRoom {
  listing: IRoomCache;
  authority: Authority;
  /** Set once the room is closing. Colyseus unlists it before its world is saved. */
  closed?: Promise<void>;
}

/** Keeps exactly one room for each world in use. Colyseus's own matchmaking makes more when a load is slow. */
export class Directory {
  private readonly rooms = new Map<string, Promise<OpenRoom>>();
  private stopping = false;

  constructor(private readonly store: Store) {}

  async reserveSeat(worldId: string, identity: Identity): Promise<matchMaker.SeatReservation> {
    for (;;) {
      if (this.stopping) throw new Error('the server is stopping');
      const opening = this.rooms.get(worldId) ?? this.open(worldId);
      const room = await opening;
      if (!room.closed) return matchMaker.reserveSeatFor(room.listing, {}, identity);
      await room.closed;
    }
  }

  /** The world as it is now: its room's if that is open, and else the stored one. */
  async copyOf(worldId: string): Promise<WorldCopy> {
    const room = await this.rooms.get(worldId);
    if (room && !room.closed) {
      const { world, encoder } = room.authority.timeline;
      return copyFromImage(takeImage(world, encoder));
    }
    await room?.closed;
    return this.store.copyOf(worldId);
  }

  /**
   * Closes every room, and resolves once their worlds are saved. Colyseus's own shutdown waits neither for a
   * room that is still loading nor for one that has emptied and is still saving.
   */
  async close(): Promise<void> {
    this.stopping = true;
    for (const result of await Promise.allSettled(this.rooms.values())) {
      if (result.status === 'rejected') continue;
      const room = result.value;
      if (!room.closed) await matchMaker.getLocalRoomById(room.listing.roomId).disconnect();
      await room.closed;
    }
  }

  private open(worldId: string): Promise<OpenRoom> {
    const forget = (): void => void this.rooms.delete(worldId);
    const opening = this.store.load(worldId).then(async (stored) => {
      const options: RoomOptions = {
        authority: new Authority(stored, { nowMs: () => performance.now(), warn }),
        onClosing: (saved) => {
          room.closed = saved.then(forget);
        },
      };
      const room: OpenRoom = {
        listing: await matchMaker.handleCreateRoom(ROOM_TYPE, options),
        authority: options.authority,
      };
      return room;
    });
    this.rooms.set(worldId, opening);
    opening.catch(forget);
    return opening;
  }
}
