/** Checks what clients send. Only the server imports this, which keeps the schema library out of the page. */
import * as z from 'zod';
import type { Command } from '../edits/command';
import { parseCommand } from '../edits/command-schema';
import { LIMITS } from '../limits';
import { unpack } from '../packing';
import { lineSchema, parse } from '../parse';
import { formatCount, Refusal } from '../refusal';
import { type ClientMessage, type JoinRequest, packCommand, ToServer, unpackCommand } from './protocol';

const count = z.int().min(0);
const position = z.number().min(-LIMITS.coordinate).max(LIMITS.coordinate);
const hashes = z.array(z.uint32()).max(2048);
const token = z.string().regex(/^[\w-]{8,64}$/);
const name = lineSchema('a name');

const MESSAGES: Record<ClientMessage[0], z.ZodType<ClientMessage>> = {
  [ToServer.Edit]: z.tuple([z.literal(ToServer.Edit), count.min(1), count, z.unknown()]),
  [ToServer.Ack]: z.tuple([z.literal(ToServer.Ack), count]),
  [ToServer.More]: z.tuple([z.literal(ToServer.More)]),
  [ToServer.Mend]: z.tuple([z.literal(ToServer.Mend), count, hashes, hashes]),
  [ToServer.Cursor]: z.tuple([
    z.literal(ToServer.Cursor),
    z.tuple([position, position, position, z.number().min(0).max(LIMITS.radius)]).nullable(),
  ]),
  [ToServer.Focus]: z.tuple([z.literal(ToServer.Focus), position, position]),
  [ToServer.Watch]: z.tuple([z.literal(ToServer.Watch)]),
  [ToServer.Rename]: z.tuple([z.literal(ToServer.Rename), name]),
};

const envelope = z.tuple([z.enum(ToServer)], z.unknown());
const packedBrush = z.array(z.int()).min(5).max(8);
const joinRequest = z.strictObject({
  secret: z.string().max(200),
  protocol: count,
  rules: count,
  player: token,
  sender: token,
  name,
});

export function parseMessage(bytes: Uint8Array): ClientMessage {
  if (bytes.length > LIMITS.messageBytes) {
    throw new Refusal(
      `That message is ${formatCount(bytes.length)} bytes; the limit is ${formatCount(LIMITS.messageBytes)}.`,
    );
  }
  let value: unknown;
  try {
    value = unpack(bytes);
  } catch {
    throw new Refusal('Bad message. It is not msgpack.');
  }
  return parse(MESSAGES[parse(envelope, value, 'message')[0]], value, 'message');
}

export function parsePackedCommand(packed: unknown): Command {
  if (!Array.isArray(packed)) return parseCommand(packed);
  const numbers = parse(packedBrush, packed, 'edit');
  const command = parseCommand(unpackCommand(numbers));
  // Unpacking passes over spare numbers and the high bits of the first.
  if (JSON.stringify(packCommand(command)) !== JSON.stringify(numbers)) {
    throw new Refusal('Bad edit. Its numbers do not fit its tool and shape.');
  }
  return command;
}

export function parseJoinRequest(body: unknown): JoinRequest {
  return parse(joinRequest, body, 'request to join');
}
