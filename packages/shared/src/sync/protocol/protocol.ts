/** Every message, as the msgpack array that travels. `docs/contributors/protocol.md` tells how they fit together. */
import type { PackedProgress } from '../../challenges/challenge';
import type { Command } from '../../edits/command';
import type { Shape } from '../../edits/shapes/shapes';
import type { Readings } from '../../fixtures/states';
import type { Drop } from '../../particles/drop';
import type { Vec3 } from '../../vector';
import type { Balance } from '../../world/ledger';
import type { WorldHeader } from '../../world/world';
import type { Restore } from '../log/journal';
import type { Permissions, Role } from './access';

/** Rises with any change to the messages. A page from another version is told to reload. */
export const PROTOCOL_VERSION = 2;

/** The one Colyseus message type in use. Everything travels as raw bytes under it. */
export const CHANNEL = 0;

/** The WebSocket close code of a room that closes so that its world can be restored. */
export const CLOSED_FOR_RESTORE = 4100;

/** A replica acknowledges once it has finished this many frames. */
export const ACK_EVERY = 10;

/** A player is sent a batch of poses in one of this many ticks. Players take turns, which spreads the work. */
export const BATCH_EVERY = 3;

/** A replica reports batches of poses and cursors with its frames, or by themselves once this many are unreported. */
export const PRESENCE_ACK_EVERY = 5;

/** A replica also acknowledges after this many messages of any kind, as a still world has few frames. */
export const MESSAGES_ACK_EVERY = 100;

export const ToClient = {
  Frame: 0,
  Snapshot: 1,
  Tiles: 2,
  Refused: 3,
  Players: 4,
  Presence: 5,
  Said: 6,
  Pinged: 7,
  History: 8,
  Permissions: 9,
  HeartbeatReply: 10,
  Dropped: 11,
  Crews: 12,
  Gathered: 13,
} as const;
export const ToServer = {
  Edit: 0,
  Ack: 1,
  More: 2,
  RepairRequest: 3,
  Cursor: 4,
  Focus: 5,
  Rename: 6,
  Watch: 7,
  Say: 8,
  Ping: 9,
  Heartbeat: 10,
  Drop: 11,
  Board: 12,
  Steer: 13,
  Pose: 14,
  PresenceAck: 15,
  Follow: 16,
  Gather: 17,
} as const;

/** Who is connecting. This is sent with the request for a seat. */
export interface Identity {
  /**
   * A token that lasts as long as the browser remembers it. The join route replaces it with its hash, the
   * public id.
   */
  player: string;
  /**
   * An id that lasts as long as the page. A sender's edits are numbered, so that each applies once however
   * often it is sent.
   */
  sender: string;
  name: string;
  /** The player's colour, as 0xRRGGBB. The default is the seat's colour. */
  color?: number;
}

/** Who a seat is reserved for, and the link that they used. */
export interface Guest extends Identity {
  role: Role;
  secret: string;
}

export interface JoinRequest extends Identity {
  protocol: number;
  rules: number;
}

/** A command as it travels: a dab of a brush or a terrain tool as a short array, anything else as it is. */
export type PackedCommand = number[] | Command;

/**
 * A command that the server applied. `levels`, `gained` and `sandGained` are its outcome if it touched water or sand,
 * and `changes` is what it wrote if it needs the history.
 * The seat is −1 if the sender has left, for all but the last slice of a large edit, and for damage.
 */
export type Operation = [
  seat: number,
  counter: number,
  command: PackedCommand,
  levels?: Uint8Array | null,
  gained?: number,
  sandGained?: number,
  changes?: Uint8Array,
];

/**
 * The world's hash, the share of its steps that the server keeps up with, and how many tiles are awake. A real place
 * adds its water balance, since a replica keeps no ledger.
 */
export type FrameStatus = [hash: number, pacePercent: number, awakeTiles: number, balance?: Balance];

/**
 * One tick's message. A replica applies the operations and then takes the steps, except that damage waits for
 * its own tick among those. Readings and status describe the result.
 */
export type Frame = [
  type: typeof ToClient.Frame,
  epoch: number,
  seq: number,
  steps: number,
  operations?: Operation[],
  readings?: Readings | null,
  frameStatus?: FrameStatus | null,
  progress?: PackedProgress,
];

/** Why a snapshot is sent: a replica joins, has drifted, skips ahead after lagging or to another scene, or only watches the water. */
export type SnapshotReason = 'join' | 'repair' | 'skip' | 'watch';

/** The world after frame `seq`, once the tiles that follow are loaded. */
export interface SnapshotHead {
  reason: SnapshotReason;
  epoch: number;
  era: number;
  seq: number;
  header: WorldHeader;
  tileCount: number;
  seat: number;
  /** The counter of the receiver's last edit that the snapshot includes. */
  counter: number;
  /** The world's latest restore. Only a join has this. */
  lastRestore?: Restore;
  /** Holds 1 for each tile whose water has changed and must wait for a later snapshot. Only a watcher is sent this. */
  staleTiles?: Uint8Array;
}

export type TileBytes = [tile: number, land: Uint8Array | null, water: Uint8Array];

export interface Player {
  seat: number;
  id: string;
  role: Role;
  name: string;
  color: number;
}

/** A line of chat. Its seat is −1 once the speaker has left. */
export interface ChatLine extends Pick<Player, 'seat' | 'name' | 'color'> {
  text: string;
}

/** The seats aboard a boat, in the order that they boarded, and the one that has its helm, or −1. */
export type Crew = [boat: string, helmsman: number, seats: number[]];

/** What a player's tool is about to touch, and the colour to show it in. */
export type Cursor = { shape: Shape; color: number } | null;

/** The kind of shape, the colour, and the shape's numbers. */
export type PackedCursor = number[] | null;

export type ServerMessage =
  | Frame
  | [type: typeof ToClient.Snapshot, head: SnapshotHead]
  | [type: typeof ToClient.Tiles, tiles: TileBytes[]]
  | [type: typeof ToClient.Refused, counter: number | null, reason: string]
  /** The whole roster. With `left`, it is the players who came or changed after those seats were vacated. */
  | [type: typeof ToClient.Players, players: Player[], left?: number[]]
  /** Other players' poses and cursors, as the records of `poses/records.ts`. */
  | [type: typeof ToClient.Presence, batch: Uint8Array]
  | [type: typeof ToClient.Gathered, seat: number]
  /** Lines are numbered from 1 in each epoch, so that a replica can skip those that it has. */
  | [type: typeof ToClient.Said, epoch: number, lines: [number: number, line: ChatLine][]]
  | [type: typeof ToClient.Pinged, seat: number, cell: Vec3]
  | [type: typeof ToClient.Dropped, drops: [seat: number, drop: Drop][]]
  /** Every boat that has somebody aboard. */
  | [type: typeof ToClient.Crews, crews: Crew[]]
  | [type: typeof ToClient.History, undo: number, redo: number]
  | [type: typeof ToClient.Permissions, permissions: Permissions]
  | [type: typeof ToClient.HeartbeatReply];

export type ClientMessage =
  | [type: typeof ToServer.Edit, counter: number, stroke: number, command: unknown]
  | [type: typeof ToServer.Ack, seq: number, batches?: number]
  | [type: typeof ToServer.More]
  | [type: typeof ToServer.RepairRequest, seq: number, landHashes: number[], waterHashes: number[]]
  | [type: typeof ToServer.Cursor, cursor: PackedCursor]
  | [type: typeof ToServer.Pose, record: Uint8Array]
  | [type: typeof ToServer.PresenceAck]
  | [type: typeof ToServer.Follow, seat: number | null]
  | [type: typeof ToServer.Gather]
  | [type: typeof ToServer.Focus, x: number, z: number]
  | [type: typeof ToServer.Rename, name: string, color: number]
  | [type: typeof ToServer.Say, text: string]
  | [type: typeof ToServer.Ping, cell: Vec3]
  | [type: typeof ToServer.Drop, drop: Drop]
  /** Boards a boat, or with null gets off. */
  | [type: typeof ToServer.Board, boat: string | null]
  | [type: typeof ToServer.Steer, throttle: number, rudder: number]
  | [type: typeof ToServer.Watch]
  /** Asks for any answer, to tell a quiet server from a lost one. */
  | [type: typeof ToServer.Heartbeat];
