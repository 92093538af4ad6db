import { type Client, type ClientPrivate, ClientState, matchMaker, Protocol, Room } from '@colyseus/core';
import { LIMITS } from '@spillway/shared/limits';
import { CHANNEL, type Guest } from '@spillway/shared/sync/protocol/protocol';
import { Busy } from '../busy';
import { log, warn } from '../log';
import type { RemoteSeat, RemoteWorld } from '../threads/remote-world';
import { type Capacity, isSamePage, reservationsToCancel, whyNoSeat } from './admission';
import { writeMessage } from './socket-writer';

export const ROOM_TYPE = 'world';

const HANDSHAKE_SECONDS = 15;
/** How long a socket has to confirm that it is closed, before it is terminated. */
const CLOSE_GRACE_MS = 1000;

/** What a client needs to take its seat. It is plain data, as it may cross to another process. */
export interface SeatReservation {
  room: { name: string; roomId: string; processId: string; publicAddress?: string };
  sessionId: string;
}

export interface RoomOptions {
  world: RemoteWorld;
  capacity(): Capacity;
  /** Called when the room has emptied, or was told to disconnect. */
  onDispose(): void;
}

/** What Colyseus's types leave out of a client's socket. */
interface RawSocket {
  readyState: number;
  bufferedAmount: number;
  pause(): void;
  resume(): void;
  terminate(): void;
}

/** The Colyseus shell around a world: its seats and sockets. */
export class WorldRoom extends Room {
  private options!: RoomOptions;
  /** The clients that have been admitted, and have neither left nor been kicked. */
  private readonly guests = new Map<Client, Guest>();
  private readonly seats = new Map<Client, RemoteSeat>();

  static async create(options: RoomOptions): Promise<WorldRoom> {
    const { roomId } = await matchMaker.handleCreateRoom(ROOM_TYPE, options);
    return matchMaker.getLocalRoomById(roomId) as WorldRoom;
  }

  get guestCount(): number {
    return this.guests.size;
  }

  async reserve(guest: Guest): Promise<SeatReservation> {
    this.admit(guest);
    const { sessionId } = await matchMaker.reserveSeatFor(this.listing, {}, guest);
    const unused = Object.keys(this.reservedSeatTimeouts).filter(
      (id) => id !== sessionId && this.hasReservedSeat(id),
    );
    const reserved = unused.map((id): [string, Guest] => [id, this.reservedSeats[id][1] as Guest]);
    for (const id of reservationsToCancel([...reserved, [sessionId, guest]])) {
      clearTimeout(this.reservedSeatTimeouts[id]);
      delete this.reservedSeatTimeouts[id];
      delete this.reservedSeats[id];
      void this._decrementClientCount();
    }
    const { name, roomId, processId, publicAddress } = this.listing;
    return { room: { name, roomId, processId, publicAddress }, sessionId };
  }

  override onCreate(options: RoomOptions): void {
    this.options = options;
    this.setSeatReservationTime(HANDSHAKE_SECONDS);
  }

  override onJoin(client: Client): void {
    const guest = client.auth as Guest;
    this.admit(guest);
    for (const [old, other] of this.guests) if (isSamePage(other, guest)) this.kick(old);
    this.guests.set(client, guest);
    // Colyseus queues messages without bound for a client that never finishes the handshake, so that client is kicked.
    this.clock.setTimeout(() => {
      if (client.state === ClientState.JOINING) this.kick(client);
    }, HANDSHAKE_SECONDS * 1000);
  }

  override onLeave(client: Client): void {
    this.seats.get(client)?.leave();
    this.guests.delete(client);
    this.seats.delete(client);
    terminateSoon(client);
  }

  /**
   * Cancels reservations first. Otherwise Colyseus keeps the room open, and its world unsaved, until they have all
   * expired.
   */
  override disconnect(closeCode?: number): Promise<unknown> {
    for (const timeout of Object.values(this.reservedSeatTimeouts)) clearTimeout(timeout);
    this.reservedSeats = {};
    this.resetAutoDisposeTimeout(0);
    return super.disconnect(closeCode);
  }

  override onDispose(): void {
    this.options.onDispose();
  }

  /**
   * Colyseus decodes messages before any handler sees them, and a hundred bytes can make its decoder run out of
   * memory. So only its two one-byte control messages reach it. This method is internal, which is why Colyseus's
   * version is pinned.
   */
  protected override _onMessage(client: Client & ClientPrivate, buffer: Buffer): void {
    // A client that was kicked may ignore that, and go on sending.
    if (!this.guests.has(client)) return;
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
        this.kick(client, 'Spillway takes only byte messages of type 0.');
      }
    } catch (error) {
      warn('A message could not be handled', error);
      this.kick(client);
    }
  }

  private admit(guest: Guest): void {
    const reason = whyNoSeat(guest, [...this.guests.values()], this.options.capacity());
    if (reason !== null) throw new Busy(reason);
  }

  private seatPlayer(client: Client): void {
    const socket = client.ref as unknown as RawSocket;
    const seat = this.options.world.join(client.auth as Guest, {
      send: (bytes) => this.deliver(client, bytes),
      close: () => this.kick(client),
      pause: () => socket.pause(),
      resume: () => socket.resume(),
    });
    this.seats.set(client, seat);
  }

  /**
   * Sends, or drops a client whose buffer is full. The stream waits for acks, but a client can ack what it never
   * reads.
   */
  private deliver(client: Client, bytes: Uint8Array): void {
    const socket = client.ref as unknown as RawSocket;
    if (socket.bufferedAmount <= LIMITS.socketBytes) return writeMessage(socket, bytes);
    if (this.guests.delete(client)) log.info('Dropped a player who had stopped reading');
    socket.terminate();
  }

  private kick(client: Client, reason?: string): void {
    if (!this.guests.delete(client)) return;
    client.leave(Protocol.WS_CLOSE_WITH_ERROR, reason);
    terminateSoon(client);
  }
}

/** Without this, a socket that never answers the close lingers for half a minute, and delays a shutdown. */
function terminateSoon(client: Client): void {
  setTimeout(() => (client.ref as unknown as RawSocket).terminate(), CLOSE_GRACE_MS).unref();
}
