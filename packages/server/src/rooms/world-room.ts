import { type Client, type ClientPrivate, ClientState, Protocol, Room } from '@colyseus/core';
import { LIMITS } from '@spillway/shared/limits';
import type { Authority } from '@spillway/shared/sync/authority';
import { CHANNEL, type Identity } from '@spillway/shared/sync/protocol';
import type { Seat } from '@spillway/shared/sync/seat';
import { warn } from '../log';
import { runTicks } from './ticker';

const HANDSHAKE_SECONDS = 15;

export interface RoomOptions {
  authority: Authority;
  /** Called as the room starts to close, with a promise that the world is saved. */
  onClosing(saved: Promise<void>): void;
}

/** The Colyseus shell around a world's authority. */
export class WorldRoom extends Room {
  private options!: RoomOptions;
  private ticking!: Promise<void>;
  private readonly stop = new AbortController();
  private readonly seats = new Map<Client, Seat>();

  override onCreate(options: RoomOptions): void {
    this.options = options;
    this.maxClients = LIMITS.players;
    this.setSeatReservationTime(HANDSHAKE_SECONDS);
    this.ticking = runTicks(() => options.authority.tick(), this.stop.signal).catch((error: unknown) => {
      // The world may be half changed, so it is not saved. Its players come back to the last stored state.
      warn('A world stopped', error);
      this.stop.abort(error);
      void this.disconnect();
    });
  }

  override onJoin(client: Client): void {
    // Colyseus queues messages without bound for a client that never finishes the handshake.
    this.clock.setTimeout(() => {
      if (client.state === ClientState.JOINING) client.leave(Protocol.WS_CLOSE_WITH_ERROR);
    }, HANDSHAKE_SECONDS * 1000);
  }

  override onLeave(client: Client): void {
    const seat = this.seats.get(client);
    this.seats.delete(client);
    if (seat) this.options.authority.leave(seat);
  }

  /** Colyseus would hold the room open, and its world unsaved, until every reserved seat had expired. */
  override disconnect(closeCode?: number): Promise<unknown> {
    for (const timeout of Object.values(this.reservedSeatTimeouts)) clearTimeout(timeout);
    this.reservedSeats = {};
    this.resetAutoDisposeTimeout(0);
    return super.disconnect(closeCode);
  }

  override onDispose(): Promise<void> {
    const failed = this.stop.signal.aborted;
    this.stop.abort();
    const saved = this.ticking
      .then(() => (failed ? undefined : this.options.authority.save()))
      .catch((error: unknown) => warn('Could not save the world', error));
    this.options.onClosing(saved);
    return saved;
  }

  /**
   * Colyseus decodes messages before any handler sees them, with a decoder that a hundred bytes can run out of
   * memory. So only its two one-byte control frames reach it. This method is internal: its version is pinned.
   */
  protected override _onMessage(client: Client & ClientPrivate, buffer: Buffer): void {
    const code: Protocol = buffer[0];
    const seat = this.seats.get(client);
    try {
      if (seat && code === Protocol.ROOM_DATA_BYTES && buffer[1] === CHANNEL) {
        seat.receive(buffer.subarray(2));
      } else if (buffer.length === 1 && code === Protocol.LEAVE_ROOM) {
        super._onMessage(client, buffer);
      } else if (buffer.length === 1 && code === Protocol.JOIN_ROOM && client.state === ClientState.JOINING) {
        super._onMessage(client, buffer);
        this.seatPlayer(client);
      } else {
        client.leave(Protocol.WS_CLOSE_WITH_ERROR, 'Spillway takes only byte messages of type 0.');
      }
    } catch (error) {
      warn('A message could not be handled', error);
      client.leave(Protocol.WS_CLOSE_WITH_ERROR);
    }
  }

  private seatPlayer(client: Client): void {
    const seat = this.options.authority.join(client.auth as Identity, {
      send: (bytes) => client.sendBytes(CHANNEL, bytes),
      close: () => client.leave(Protocol.WS_CLOSE_WITH_ERROR),
    });
    this.seats.set(client, seat);
  }
}
