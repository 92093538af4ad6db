/** A client that goes through the handshake, and then sends whatever a test tells it to. */
import { randomUUID } from 'node:crypto';
import { unpack } from '@spillway/shared/packing';
import {
  CHANNEL,
  PROTOCOL_VERSION,
  type ServerMessage,
  ToClient,
} from '@spillway/shared/sync/protocol/protocol';
import { parseLink } from '@spillway/shared/sync/replica/connection';
import { RULES_VERSION } from '@spillway/shared/water/units';
import { Client, type Room } from 'colyseus.js';

export type Reservation = Parameters<Client['consumeSeatReservation']>[0];

export interface RawClient {
  room: Room;
  /** All that the server has sent so far. */
  messages: ServerMessage[];
  /** The reasons of the refusals so far. */
  refusals: string[];
  /** Resolves to the code that the socket closed with. */
  closed: Promise<number>;
}

/** The body of an honest request for a seat, by a new player. */
export function joinRequest(changes: object = {}): object {
  const identity = { player: randomUUID(), sender: randomUUID(), name: 'raw' };
  return { ...identity, protocol: PROTOCOL_VERSION, rules: RULES_VERSION, ...changes };
}

/** Asks for a seat, with some fields of an honest request changed. */
export function requestSeat(link: string, changes: object = {}): Promise<Response> {
  const { base, secret } = parseLink(link);
  // A test that keeps its thread busy would not notice that the server had closed an idle connection.
  const headers = { Authorization: `Bearer ${secret}`, Connection: 'close' };
  return fetch(`${base}/api/join`, { method: 'POST', headers, body: JSON.stringify(joinRequest(changes)) });
}

export async function reserveSeat(link: string, changes: object = {}): Promise<Reservation> {
  const response = await requestSeat(link, changes);
  if (!response.ok) throw new Error(`No seat: ${response.status} ${await response.text()}`);
  return (await response.json()) as Reservation;
}

export async function takeSeat(link: string, reservation: Reservation): Promise<RawClient> {
  const room = await new Client(parseLink(link).base).consumeSeatReservation(reservation);
  const messages: ServerMessage[] = [];
  const refusals: string[] = [];
  room.onMessage(CHANNEL, (bytes: Uint8Array) => {
    const message = unpack(bytes) as ServerMessage;
    messages.push(message);
    if (message[0] === ToClient.Refused) refusals.push(message[2]);
  });
  return { room, messages, refusals, closed: new Promise((resolve) => room.onLeave(resolve)) };
}

export async function joinRaw(link: string, changes: object = {}): Promise<RawClient> {
  return takeSeat(link, await reserveSeat(link, changes));
}
