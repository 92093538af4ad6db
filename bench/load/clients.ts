/** Sockets that follow a room's stream and check it for gaps, with no world of their own. Some of them sculpt. */
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { seededRandom } from '@spillway/shared/mix';
import { pack, unpack } from '@spillway/shared/packing';
import { packCommand, packCursor } from '@spillway/shared/sync/protocol/packed';
import {
  ACK_EVERY,
  CHANNEL,
  type ClientMessage,
  PRESENCE_ACK_EVERY,
  PROTOCOL_VERSION,
  type ServerMessage,
  ToClient,
  ToServer,
} from '@spillway/shared/sync/protocol/protocol';
import { parseLink } from '@spillway/shared/sync/replica/connection';
import { groundAt } from '@spillway/shared/testing/cells';
import { RULES_VERSION } from '@spillway/shared/water/units';
import type { World } from '@spillway/shared/world/world';
import { Client, type Room } from 'colyseus.js';

export const DABS_PER_SECOND = 10;

/** A client that puts the same load on either kind of room. */
export abstract class LoadClient {
  /** The time from sending each dab until it came back, in milliseconds. */
  readonly latencies: number[] = [];
  readonly failures: string[] = [];
  protected readonly sentAtMs = new Map<number, number>();
  private counter = 0;

  constructor(protected readonly room: Room) {
    room.onMessage(CHANNEL, (bytes: Uint8Array) => this.receive(bytes));
    room.onLeave((code, reason) => this.failures.push(`closed with ${code} ${reason ?? ''}`));
  }

  get pendingEdits(): number {
    return this.sentAtMs.size;
  }

  /** Sends strokes of one second that begin on the ground, with a cursor after each dab, as a page does. */
  async sculpt(seed: number, terrain: World, seconds: number): Promise<void> {
    const random = seededRandom(seed);
    const [width, , depth] = terrain.grid.size;
    const startMs = performance.now() + (random() * 1000) / DABS_PER_SECOND;
    let [x, y, z, stroke] = [0, 0, 0, 0];
    for (let dab = 0; dab < seconds * DABS_PER_SECOND; dab++, x++) {
      await sleep(startMs + (dab * 1000) / DABS_PER_SECOND - performance.now());
      if (dab % DABS_PER_SECOND === 0) {
        [x, z] = [width - DABS_PER_SECOND, depth].map((length) => Math.floor(random() * length));
        y = groundAt(terrain, x, z);
        stroke = this.counter + 1;
      }
      const shape = { sphere: [x, y, z], radius: 3 } as const;
      const adds = (seed + Math.floor(dab / DABS_PER_SECOND)) % 2 === 0;
      const command = packCommand(
        adds ? { tool: 'add', shape, color: '#b08850' } : { tool: 'remove', shape },
      );
      this.sentAtMs.set(++this.counter, performance.now());
      this.send([ToServer.Edit, this.counter, stroke, command]);
      this.send([ToServer.Cursor, packCursor({ shape, color: 0xb08850 })]);
    }
  }

  protected send(message: ClientMessage): void {
    this.room.sendBytes(CHANNEL, pack(message));
  }

  protected recordLatency(counter: number): void {
    const sentAtMs = this.sentAtMs.get(counter);
    if (sentAtMs !== undefined) this.latencies.push(performance.now() - sentAtMs);
    this.sentAtMs.delete(counter);
  }

  protected abstract receive(bytes: Uint8Array): void;
}

export class SpillwayClient extends LoadClient {
  private seat = -1;
  private seq = -1;
  private batches = 0;

  static async join(link: string): Promise<SpillwayClient> {
    const { base, secret } = parseLink(link);
    const identity = { player: randomUUID(), sender: randomUUID(), name: 'Follower' };
    const body = JSON.stringify({ ...identity, protocol: PROTOCOL_VERSION, rules: RULES_VERSION });
    const response = await fetch(`${base}/api/join`, {
      method: 'POST',
      headers: { Authorization: `Bearer ${secret}` },
      body,
    });
    if (!response.ok) throw new Error(`No seat: ${await response.text()}`);
    const reservation = (await response.json()) as Parameters<Client['consumeSeatReservation']>[0];
    return new SpillwayClient(await new Client(base).consumeSeatReservation(reservation));
  }

  protected receive(bytes: Uint8Array): void {
    const message = unpack(bytes) as ServerMessage;
    if (message[0] === ToClient.Snapshot) {
      if (message[1].reason !== 'join') this.failures.push(`needed a ${message[1].reason} snapshot`);
      ({ seat: this.seat, seq: this.seq } = message[1]);
    } else if (message[0] === ToClient.Tiles) this.send([ToServer.More]);
    else if (message[0] === ToClient.Presence) {
      if (++this.batches % PRESENCE_ACK_EVERY === 0) this.send([ToServer.PresenceAck]);
    } else if (message[0] === ToClient.Refused) this.failures.push(message[2]);
    else if (message[0] === ToClient.Frame) {
      const [, , seq, , operations = []] = message;
      if (seq !== this.seq + 1) this.failures.push('found a gap');
      this.seq = seq;
      for (const [seat, counter] of operations) if (seat === this.seat) this.recordLatency(counter);
      if (seq % ACK_EVERY === this.seat % ACK_EVERY) this.send([ToServer.Ack, seq]);
    }
  }
}

export class RelayClient extends LoadClient {
  static async join(origin: string): Promise<RelayClient> {
    return new RelayClient(await new Client(origin).join('relay'));
  }

  protected receive(bytes: Uint8Array): void {
    const [type, counter] = unpack(bytes) as ClientMessage;
    if (type === ToServer.Edit) this.recordLatency(counter);
  }
}
