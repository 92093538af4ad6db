/** Every message, as the msgpack array that travels. `docs/protocol.md` tells how they fit together. */
import type { Command } from '../edits/command';
import { reachOf } from '../edits/shapes';
import type { Readings } from '../fixtures/readings';
import type { Vec3 } from '../vector';
import { hexFromRgb, rgbFromHex } from '../voxels/palette';
import type { WorldHeader } from '../world/world';

/** Rises with any change to the messages. A page from another version is told to reload. */
export const PROTOCOL_VERSION = 1;

/** The one Colyseus message type in use. Everything travels as raw bytes under it. */
export const CHANNEL = 0;

/** A replica acknowledges once it has finished this many frames. */
export const ACK_EVERY = 10;

export const ToClient = { Frame: 0, Snapshot: 1, Tiles: 2, Refused: 3, Players: 4, Cursors: 5 } as const;
export const ToServer = {
  Edit: 0,
  Ack: 1,
  More: 2,
  Mend: 3,
  Cursor: 4,
  Focus: 5,
  Rename: 6,
  Watch: 7,
} as const;

/** Who a connection is. It comes with the request for a seat. */
export interface Identity {
  /** Lasts as long as the browser remembers it. It is never shown to other players. */
  player: string;
  /** Lasts as long as the page. Its edits are counted, so that each applies once however often it is sent. */
  sender: string;
  name: string;
}

export interface JoinRequest extends Identity {
  secret: string;
  protocol: number;
  rules: number;
}

/** A command as it travels: a brush edit as a short array, anything else as it is. */
export type PackedCommand = number[] | Command;

/** A command that the server performed. Where it touched water, the rest is its outcome. */
export type Operation = [
  seat: number,
  counter: number,
  command: PackedCommand,
  levels?: Uint8Array | null,
  gained?: number,
];

/** The world's hash, the share of its steps that the server keeps up with, and the tiles that are awake. */
export type Pulse = [hash: number, pacePercent: number, awakeTiles: number];

/** Apply the operations and take the steps. The readings and the pulse are of the world after that. */
export type Frame = [
  type: typeof ToClient.Frame,
  epoch: number,
  seq: number,
  steps: number,
  operations?: Operation[],
  readings?: Readings | null,
  pulse?: Pulse,
];

export type SnapshotReason = 'join' | 'repair' | 'skip' | 'watch';

/** The world after frame `seq`, once the tiles that follow are loaded. */
export interface SnapshotHead {
  reason: SnapshotReason;
  epoch: number;
  seq: number;
  header: WorldHeader;
  tileCount: number;
  seat: number;
  /** The last of this sender's edits that is in it. */
  counter: number;
}

export type TileBytes = [tile: number, land: Uint8Array | null, water: Uint8Array];

export interface Player {
  seat: number;
  name: string;
}

/** Where a player points, and the radius of their brush. */
export type Cursor = [x: number, y: number, z: number, radius: number] | null;

export type ServerMessage =
  | Frame
  | [type: typeof ToClient.Snapshot, head: SnapshotHead]
  | [type: typeof ToClient.Tiles, tiles: TileBytes[]]
  | [type: typeof ToClient.Refused, counter: number | null, reason: string]
  | [type: typeof ToClient.Players, players: Player[]]
  | [type: typeof ToClient.Cursors, cursors: [seat: number, cursor: Cursor][]];

export type ClientMessage =
  | [type: typeof ToServer.Edit, counter: number, stroke: number, command: unknown]
  | [type: typeof ToServer.Ack, seq: number]
  | [type: typeof ToServer.More]
  | [type: typeof ToServer.Mend, seq: number, landHashes: number[], waterHashes: number[]]
  | [type: typeof ToServer.Cursor, cursor: Cursor]
  | [type: typeof ToServer.Focus, x: number, z: number]
  | [type: typeof ToServer.Rename, name: string]
  | [type: typeof ToServer.Watch];

const BRUSHES = ['add', 'paint', 'remove', 'pour', 'drain', 'flood'] as const;

/** Twice the tool, plus 1 for a box; the colour, for tools that use one; and the shape. */
export function packCommand(command: Command): PackedCommand {
  if (!('shape' in command)) return command;
  const { shape } = command;
  const code = BRUSHES.indexOf(command.tool) * 2;
  const color = command.tool === 'add' || command.tool === 'paint' ? [rgbFromHex(command.color)] : [];
  return 'box' in shape
    ? [code + 1, ...color, ...shape.box.flat()]
    : [code, ...color, ...shape.sphere, reachOf(shape.radius)];
}

/** Makes no check. What a client sent goes through the command schema next. */
export function unpackCommand(packed: PackedCommand): Command {
  if (!Array.isArray(packed)) return packed;
  const tool = BRUSHES[packed[0] >> 1];
  const colored = tool === 'add' || tool === 'paint';
  const numbers = packed.slice(colored ? 2 : 1);
  const cell = (at: number): Vec3 => [numbers[at], numbers[at + 1], numbers[at + 2]];
  const shape =
    packed[0] & 1 ? { box: [cell(0), cell(3)] as const } : { sphere: cell(0), radius: Math.sqrt(numbers[3]) };
  return colored ? { tool, shape, color: hexFromRgb(packed[1]) } : { tool, shape };
}
