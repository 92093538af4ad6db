/** Poses and cursors as the binary records that travel. `docs/contributors/protocol.md` gives the layout. */
import { LIMITS } from '../../limits';
import { hashWords } from '../../mix';
import { pack, unpack } from '../../packing';
import { Refusal } from '../../refusal';
import { clamp, type Vec3 } from '../../vector';
import type { Grid } from '../../world/grid';
import type { PackedCursor } from '../protocol/protocol';
import { type Pose, STANCES } from './pose';

/** A pose at one moment. */
export interface PoseSample {
  pose: Pose;
  /** The sender's clock, modulo `CLOCK_PERIOD_MS`. */
  clockMs: number;
  /** Whether the pose has stopped changing, so that the silence after it is no delay. */
  isResting: boolean;
  /** Counts the teleports, modulo 4. Unlike a flag, a count survives when samples are skipped. */
  teleports: number;
}

/** A player's pose or cursor. Null means that they have none. */
export type PresenceRecord =
  { seat: number; sample: PoseSample | null } | { seat: number; cursor: PackedCursor };

export const CLOCK_PERIOD_MS = 0x10000;

/** A record has 11 bits for its seat. */
export const MAX_SEAT = 0x7ff;

/** The kinds below these are the indices of `STANCES`. */
const Kind = { Aboard: 4, Camera: 5, NoPose: 6, Cursor: 7 } as const;
const BYTES = { header: 2, body: 12, aboardOrCamera: 16 };
const STEPS_PER_VOXEL = { position: 32, distance: 8 };
const TURN = 2 * Math.PI;

function headerOf(seat: number, kind: number, teleports = 0): number {
  return (seat << 5) | ((teleports & 3) << 3) | kind;
}

function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

function poseBytesOf(kind: number): number {
  return kind < Kind.Aboard ? BYTES.body : BYTES.aboardOrCamera;
}

/** A boat goes by 24 bits of its id's hash, so that a long id costs nothing. */
function keyOfBoat(id: string): number {
  return hashWords(id.split('').map((unit) => unit.charCodeAt(0))) & 0xffffff;
}

/** How far a pose may be outside the world along an axis. A planet has no place beside its faces. */
function marginOf({ globe }: Grid, axis: number): number {
  return globe && axis !== 1 ? 0 : LIMITS.pose.margin;
}

/** Returns the nearest position that a server accepts. */
export function clampToWorld(grid: Grid, position: Vec3): Vec3 {
  const [x, y, z] = position.map((value, axis) => {
    const margin = marginOf(grid, axis);
    return clamp(value, -margin, grid.size[axis] + margin - 1 / STEPS_PER_VOXEL.position);
  });
  return [x, y, z];
}

/** The position must be one that `clampToWorld` returns. */
export function packPose({ pose, clockMs, isResting, teleports }: PoseSample): Uint8Array {
  const aboard = pose.stance === 'seated' ? pose.aboard : undefined;
  const kind = pose.stance === 'camera' ? Kind.Camera : aboard ? Kind.Aboard : STANCES.indexOf(pose.stance);
  const bytes = new Uint8Array(poseBytesOf(kind));
  const view = viewOf(bytes);
  view.setUint16(0, headerOf(0, kind, teleports));
  view.setUint16(2, (clockMs & 0xfffe) | Number(isResting));
  // Rounding down keeps a position in its column, and so on its face of a planet.
  pose.position.forEach((value, axis) =>
    view.setUint16(4 + 2 * axis, Math.floor((value + LIMITS.pose.margin) * STEPS_PER_VOXEL.position)),
  );
  const [turns, rise] = [pose.heading / TURN, clamp(pose.pitch / (TURN / 4), -1, 1)];
  if (pose.stance === 'camera') {
    view.setUint16(10, Math.round(turns * 0x10000));
    view.setInt16(12, Math.round(rise * 0x7fff));
    view.setUint16(14, clamp(Math.round(pose.distance * STEPS_PER_VOXEL.distance), 1, 0xffff));
    return bytes;
  }
  view.setUint8(10, Math.round(turns * 0x100));
  view.setInt8(11, Math.round(rise * 0x7f));
  if (aboard) view.setUint32(12, (keyOfBoat(aboard.boat) << 8) | (aboard.place & 0xff));
  return bytes;
}

/** `boats` has the ids of the world's boats. A passenger of any other boat is seated where their position says. */
function unpackPose(view: DataView, at: number, boats: () => Iterable<string>): PoseSample {
  const [header, clock] = [view.getUint16(at), view.getUint16(at + 2)];
  const kind = header & 7;
  const along = (axis: number): number =>
    view.getUint16(at + 4 + 2 * axis) / STEPS_PER_VOXEL.position - LIMITS.pose.margin;
  const position: Vec3 = [along(0), along(1), along(2)];
  const pose: Pose =
    kind === Kind.Camera
      ? {
          stance: 'camera',
          position,
          heading: (TURN * view.getUint16(at + 10)) / 0x10000,
          pitch: ((TURN / 4) * view.getInt16(at + 12)) / 0x7fff,
          distance: view.getUint16(at + 14) / STEPS_PER_VOXEL.distance,
        }
      : {
          stance: kind === Kind.Aboard ? 'seated' : STANCES[kind],
          position,
          heading: (TURN * view.getUint8(at + 10)) / 0x100,
          pitch: ((TURN / 4) * view.getInt8(at + 11)) / 0x7f,
        };
  if (kind === Kind.Aboard && pose.stance === 'seated') {
    const word = view.getUint32(at + 12);
    const boat = [...boats()].find((id) => keyOfBoat(id) === word >>> 8);
    if (boat !== undefined) pose.aboard = { boat, place: word & 0xff };
  }
  return { pose, clockMs: clock & 0xfffe, isResting: (clock & 1) === 1, teleports: (header >> 3) & 3 };
}

/** Checks a pose that a client sent. Every field is an integer of a fixed width, so none can be infinite or NaN. */
export function parsePose(record: Uint8Array, grid: Grid): PoseSample {
  const kind = record[1] & 7;
  if (kind > Kind.Camera || record.length !== poseBytesOf(kind))
    throw new Refusal(`Bad pose. No pose of kind ${kind} has ${record.length} bytes.`);
  const sample = unpackPose(viewOf(record), 0, () => []);
  const { pose } = sample;
  if (pose.stance === 'camera' && pose.distance === 0)
    throw new Refusal('Bad pose. A camera cannot be at the point that it looks at.');
  if (clampToWorld(grid, pose.position).some((value, axis) => value !== pose.position[axis]))
    throw new Refusal(`Bad pose. It is outside the world, which is ${grid.size.join(' × ')} voxels.`);
  return sample;
}

/** Returns a client's record with the seat and the count of teleports that the server vouches for. */
export function relayedPose(record: Uint8Array, seat: number, teleports: number): Uint8Array {
  const [relayed, header] = [new Uint8Array(record), headerOf(seat, record[1] & 7, teleports)];
  relayed.set([header >> 8, header]);
  return relayed;
}

export function noPoseRecord(seat: number): Uint8Array {
  const header = headerOf(seat, Kind.NoPose);
  return Uint8Array.of(header >> 8, header);
}

export function cursorRecord(seat: number, cursor: PackedCursor): Uint8Array {
  const [header, packed] = [headerOf(seat, Kind.Cursor), pack(cursor)];
  return Uint8Array.of(header >> 8, header, packed.length, ...packed);
}

/** Reads a batch that a server wrote. */
export function* recordsOf(batch: Uint8Array, boats: () => Iterable<string>): Generator<PresenceRecord> {
  const view = viewOf(batch);
  for (let at = 0; at < batch.length;) {
    const header = view.getUint16(at);
    const [seat, kind] = [header >> 5, header & 7];
    if (kind === Kind.Cursor) {
      const start = at + BYTES.header + 1;
      at = start + batch[start - 1];
      yield { seat, cursor: unpack(batch.subarray(start, at)) as PackedCursor };
    } else if (kind === Kind.NoPose) {
      at += BYTES.header;
      yield { seat, sample: null };
    } else {
      yield { seat, sample: unpackPose(view, at, boats) };
      at += poseBytesOf(kind);
    }
  }
}
