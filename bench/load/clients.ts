/** Clients that keep no world. They time their own edits, and on Spillway check the stream for gaps. */
import { randomUUID } from 'node:crypto';
import { pack, unpack } from '@spillway/shared/packing';
import {
  ACK_EVERY,
  type ClientMessage,
  type Frame,
  type Operation,
  type PackedCommand,
  PRESENCE_ACK_EVERY,
  PROTOCOL_VERSION,
  type ServerMessage,
  ToClient,
  ToServer,
} from '@spillway/shared/sync/protocol/protocol';
import { parseLink } from '@spillway/shared/sync/replica/connection';
import { RULES_VERSION } from '@spillway/shared/water/units';
import { LRUCache } from 'lru-cache';
import { LightSocket, type Reservation, type SocketListener } from './light-socket';

async function reserve(url: string, body: object, headers = {}): Promise<Reservation> {
  const response = await fetch(url, { method: 'POST', headers, body: JSON.stringify(body) });
  if (!response.ok) throw new Error(`No seat: ${await response.text()}`);
  return (await response.json()) as Reservation;
}

/** A client that puts the same load on either kind of room. */
export abstract class LoadClient implements SocketListener {
  /** The time from sending each edit until it came back, in milliseconds. */
  readonly latencies: number[] = [];
  readonly failures = new Set<string>();
  /** Resolves once the client can play. */
  readonly ready: Promise<void>;
  readonly socket: LightSocket;
  /** Is called when one of the client's edits has come back. */
  onConfirmed?: () => void;
  protected readonly roomId: string;
  protected onReady!: () => void;
  private onFailure!: (error: Error) => void;
  private readonly sentAtMs = new Map<number, number>();
  private counter = 0;

  constructor(origin: string, reservation: Reservation) {
    this.ready = new Promise((resolve, reject) => ([this.onReady, this.onFailure] = [resolve, reject]));
    this.roomId = reservation.room.roomId;
    this.socket = new LightSocket(origin, reservation, this);
  }

  get pendingEdits(): number {
    return this.sentAtMs.size;
  }

  send(message: ClientMessage): void {
    this.socket.send(pack(message));
  }

  edit(stroke: number, command: PackedCommand): void {
    this.sentAtMs.set(++this.counter, performance.now());
    this.send([ToServer.Edit, this.counter, stroke, command]);
  }

  closed(reason: string): void {
    this.failures.add(reason);
    this.onFailure(new Error(`A socket closed: ${reason}.`));
  }

  abstract joined(): void;
  abstract received(message: Buffer): void;

  protected confirm(counter: number): void {
    const sentAtMs = this.sentAtMs.get(counter);
    if (sentAtMs !== undefined) this.latencies.push(performance.now() - sentAtMs);
    this.sentAtMs.delete(counter);
    this.onConfirmed?.();
  }
}

/** Every socket of a room is sent the same frames, so a process decodes each only once. */
const operationsBySeq = new LRUCache<string, Operation[]>({ max: 64 });

/** Reads `seq` and `steps` from `[type, epoch, seq, steps, …]`. All but `seq` take a byte each in a new world. */
function headOf(frame: Buffer): [seq: number, steps: number] {
  const [uint8, tag] = [0xcc, frame[3]];
  const size = tag < uint8 ? 0 : 1 << (tag - uint8);
  return [size === 0 ? tag : frame.readUIntBE(4, size), frame[4 + size]];
}

export class SpillwayClient extends LoadClient {
  /** The steps of the water in all the frames so far. */
  steps = 0;
  private seat = -1;
  private seq = -1;
  private ackedSeq = -1;
  /** How many batches of poses are not yet acknowledged. */
  private batches = 0;

  static async join(link: string, name: string): Promise<SpillwayClient> {
    const { base, secret } = parseLink(link);
    const identity = { player: randomUUID(), sender: randomUUID(), name };
    const request = { ...identity, protocol: PROTOCOL_VERSION, rules: RULES_VERSION };
    return new SpillwayClient(
      base,
      await reserve(`${base}/api/join`, request, { Authorization: `Bearer ${secret}` }),
    );
  }

  /** The client is ready only at its first frame, which follows the snapshot. */
  joined(): void {
    return undefined;
  }

  /** A message's second byte is its type, so most need no decoding. */
  received(bytes: Buffer): void {
    const type = bytes[1];
    if (type === ToClient.Frame) this.receiveFrame(bytes);
    else if (type === ToClient.Tiles) this.send([ToServer.More]);
    else if (type === ToClient.Presence) {
      this.batches = (this.batches + 1) % PRESENCE_ACK_EVERY;
      if (this.batches === 0) this.send([ToServer.PresenceAck]);
    } else if (type === ToClient.Snapshot || type === ToClient.Refused) {
      const message = unpack(bytes) as ServerMessage;
      if (message[0] === ToClient.Refused) this.failures.add(message[2]);
      if (message[0] !== ToClient.Snapshot) return;
      if (message[1].reason !== 'join') this.failures.add(`needed a ${message[1].reason} snapshot`);
      this.seat = message[1].seat;
      this.seq = this.ackedSeq = message[1].seq;
    }
  }

  private receiveFrame(bytes: Buffer): void {
    const [seq, steps] = headOf(bytes);
    if (seq !== this.seq + 1) this.failures.add('found a gap');
    this.seq = seq;
    this.steps += steps;
    this.onReady();
    if (this.pendingEdits > 0) {
      const key = `${this.roomId} ${seq}`;
      const operations = operationsBySeq.get(key) ?? (unpack(bytes) as Frame)[4] ?? [];
      operationsBySeq.set(key, operations);
      for (const operation of operations) if (operation[0] === this.seat) this.confirm(operation[1]);
    }
    if (seq - this.ackedSeq < ACK_EVERY) return;
    this.send([ToServer.Ack, seq, this.batches]);
    [this.ackedSeq, this.batches] = [seq, 0];
  }
}

export class RelayClient extends LoadClient {
  static async join(origin: string): Promise<RelayClient> {
    return new RelayClient(origin, await reserve(`${origin}/matchmake/join/relay`, {}));
  }

  joined(): void {
    this.onReady();
  }

  received(bytes: Buffer): void {
    if (bytes[1] === ToServer.Edit) this.confirm((unpack(bytes) as number[])[1]);
  }
}
