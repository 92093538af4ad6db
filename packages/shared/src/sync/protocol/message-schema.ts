/** Checks what clients send. Only the server imports this, which keeps the schema library out of the page. */
import * as z from 'zod';
import type { Command } from '../../edits/command';
import { parseCommand } from '../../edits/command-schema';
import { FIELD_SCHEMAS } from '../../field-schemas';
import { HELM_STEPS } from '../../fixtures/helm';
import { LIMITS } from '../../limits';
import { unpack } from '../../packing';
import { cellSchema, integerIn, nameSchema, parse } from '../../parse';
import { SPOT_STEPS, TRACER_KINDS } from '../../particles/drop';
import { formatCount, Refusal } from '../../refusal';
import { MAX_SEAT } from '../poses/records';
import { packCommand, packCursor, unpackCommand, unpackCursor } from './packed';
import { type ClientMessage, type JoinRequest, type PackedCursor, ToServer } from './protocol';

const count = z.int().min(0);
const position = z.number().min(-LIMITS.coordinate).max(LIMITS.coordinate);
const hashes = z.array(z.uint32()).max(2048);
const token = z.string().regex(/^[\w-]{8,64}$/);
const color = integerIn([0, 0xffffff]);
const text = z
  .string()
  .trim()
  .min(1, 'a line of chat cannot be empty')
  .max(LIMITS.chatLength, `a line of chat has at most ${LIMITS.chatLength} characters`)
  .regex(/^\P{Cc}*$/u, 'a line of chat has no control characters');
const cursorSchema = z.object({ shape: FIELD_SCHEMAS.shape, color });
/** The longest packed command has nine numbers: a tool, a colour, and a line's two ends and radius. */
const packedNumbers = z.array(z.int()).min(5).max(9);
const spotCoordinate = integerIn([0, SPOT_STEPS * LIMITS.coordinate]);
const helmStep = integerIn([-HELM_STEPS, HELM_STEPS]);
const drop = z.tuple([
  z.enum(TRACER_KINDS),
  color,
  integerIn([1, LIMITS.drop.radius]),
  z
    .array(z.tuple([spotCoordinate, spotCoordinate, spotCoordinate]))
    .min(1, 'a drop needs a spot')
    .max(LIMITS.drop.spots, `a drop has at most ${LIMITS.drop.spots} spots`),
]);

const MESSAGES: Record<ClientMessage[0], z.ZodType<ClientMessage>> = {
  [ToServer.Edit]: z.tuple([z.literal(ToServer.Edit), count.min(1), z.int(), z.unknown()]),
  [ToServer.Ack]: z.tuple([z.literal(ToServer.Ack), count, count.optional()]),
  [ToServer.More]: z.tuple([z.literal(ToServer.More)]),
  [ToServer.RepairRequest]: z.tuple([z.literal(ToServer.RepairRequest), count, hashes, hashes]),
  [ToServer.Cursor]: z.tuple([z.literal(ToServer.Cursor), packedNumbers.nullable()]),
  [ToServer.Pose]: z.tuple([z.literal(ToServer.Pose), FIELD_SCHEMAS.bytes]),
  [ToServer.PresenceAck]: z.tuple([z.literal(ToServer.PresenceAck)]),
  [ToServer.Follow]: z.tuple([z.literal(ToServer.Follow), integerIn([0, MAX_SEAT]).nullable()]),
  [ToServer.Gather]: z.tuple([z.literal(ToServer.Gather)]),
  [ToServer.Focus]: z.tuple([z.literal(ToServer.Focus), position, position]),
  [ToServer.Watch]: z.tuple([z.literal(ToServer.Watch)]),
  [ToServer.Heartbeat]: z.tuple([z.literal(ToServer.Heartbeat)]),
  [ToServer.Rename]: z.tuple([z.literal(ToServer.Rename), nameSchema, color]),
  [ToServer.Say]: z.tuple([z.literal(ToServer.Say), text]),
  [ToServer.Ping]: z.tuple([z.literal(ToServer.Ping), cellSchema]),
  [ToServer.Drop]: z.tuple([z.literal(ToServer.Drop), drop]),
  [ToServer.Board]: z.tuple([z.literal(ToServer.Board), FIELD_SCHEMAS.id.nullable()]),
  [ToServer.Steer]: z.tuple([z.literal(ToServer.Steer), helmStep, helmStep]),
};

const envelope = z.tuple([z.enum(ToServer)], z.unknown());
const joinRequest = z.strictObject({
  protocol: count,
  rules: count,
  player: token,
  sender: token,
  name: nameSchema,
  color: color.optional(),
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
  const numbers = parse(packedNumbers, packed, 'edit');
  const command = parseCommand(unpackCommand(numbers));
  // Unpacking ignores extra numbers and the high bits of the first.
  if (JSON.stringify(packCommand(command)) !== JSON.stringify(numbers)) {
    throw new Refusal('Bad edit. Its numbers do not fit its tool and shape.');
  }
  return command;
}

/** Checks a cursor, and drops any extra numbers. */
export function parsePackedCursor(packed: PackedCursor): PackedCursor {
  return packed && packCursor(parse(cursorSchema, unpackCursor(packed), 'cursor'));
}

export function parseJoinRequest(body: unknown): JoinRequest {
  return parse(joinRequest, body, 'request to join');
}
