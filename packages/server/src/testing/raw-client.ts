/** A client that goes through the handshake, and then sends whatever a test tells it to. */
import { randomUUID } from 'node:crypto';
import { unpack } from '@spillway/shared/packing';
import { parseLink } from '@spillway/shared/sync/connection';
import { CHANNEL, PROTOCOL_VERSION, type ServerMessage, ToClient } from '@spillway/shared/sync/protocol';
import { RULES_VERSION } from '@spillway/shared/water/units';
import { Client, type Room } from 'colyseus.js';

export interface RawClient {
  room: Room;
  /** The reasons of the refusals so far. */
  refusals: string[];
  /** Resolves to the code that the socket closed with. */
  closed: Promise<number>;
}

/** Asks for a seat, with some fields of an honest request changed. */
export function requestSeat(link: string, changes: object = {}): Promise<Response> {
  const { base, secret } = parseLink(link);
  const identity = { player: randomUUID(), sender: randomUUID(), name: 'raw' };
  const request = { ...identity, secret, protocol: PROTOCOL_VERSION, rules: RULES_VERSION, ...changes };
  return fetch(`${base}/api/join`, { method: 'POST', body: JSON.stringify(request) });
}

export async function joinRaw(link: string): Promise<RawClient> {
  const reservation = (await (await requestSeat(link)).json()) as Parameters<
    Client['consumeSeatReservation']
  >[0];
  const room = await new Client(parseLink(link).base).consumeSeatReservation(reservation);
  const refusals: string[] = [];
  room.onMessage(CHANNEL, (bytes: Uint8Array) => {
    const message = unpack(bytes) as ServerMessage;
    if (message[0] === ToClient.Refused) refusals.push(message[2]);
  });
  return { room, refusals, closed: new Promise((resolve) => room.onLeave(resolve)) };
}
