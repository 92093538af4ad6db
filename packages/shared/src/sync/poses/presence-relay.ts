/**
 * Chooses which poses and cursors each player is sent. Only the latest of each is kept, packed once for all receivers.
 * A receiver's batch takes a bounded number of steps however many players there are, so a room's cost is linear.
 */
import { LIMITS } from '../../limits';
import { pack } from '../../packing';
import type { Vec3 } from '../../vector';
import {
  BATCH_EVERY,
  type PackedCursor,
  PRESENCE_ACK_EVERY,
  type ServerMessage,
  ToClient,
} from '../protocol/protocol';
import type { AcceptedPose } from './pose-guard';
import { cursorRecord, noPoseRecord, relayedPose } from './records';

/** How many batches can be unacknowledged. This keeps the full rate over a round trip of a second. */
export const BATCH_WINDOW = 3 * PRESENCE_ACK_EVERY;

/** How many players count as near, and how many of those have their pose in every batch. */
const NEAR = 32;
const NEAREST = 12;
/** How many seats one pass over the room looks at in one batch. */
const SCANNED = 96;
/** The share of a batch that is kept for the players who are not near. */
const FAR_SHARE = 0.25;
/** A player with no body ranks as this many voxels further off, and one who also keeps still ranks last. */
const HANDICAP = { active: 32, idle: 10_000 };
const IDLE_AFTER_TICKS = 60;

/** The latest record of one kind. Its version starts at 0, which every receiver has. */
interface Latest {
  record: Uint8Array;
  version: number;
}

/** What is known of a seat. It outlasts its player, so that every receiver learns that they have left. */
class Subject {
  readonly pose: Latest = { record: new Uint8Array(), version: 0 };
  readonly cursor: Latest = { record: new Uint8Array(), version: 0 };
  point: Vec3 = [0, 0, 0];
  isBody = false;
  teleports = 0;
  changedTick = -Infinity;

  constructor(readonly seat: number) {}
}

/** What one player has been sent, and where the passes over the room have got to. */
class Receiver {
  /** The versions that were sent: each seat's pose, and then its cursor. */
  sent = new Uint32Array();
  /** The nearest players that the search has found, nearest first. */
  readonly near: { subject: Subject; rank: number }[] = [];
  /** Holds 1 for each seat in `near`. */
  isNear = new Uint8Array();
  readonly next = { search: 0, near: 0, far: 0 };
  followed: number | null = null;
  unacknowledged = 0;

  constructor(
    readonly seat: number,
    readonly send: (bytes: Uint8Array) => void,
  ) {}

  makeRoomFor(seats: number): void {
    if (seats <= this.isNear.length) return;
    const { sent, isNear } = this;
    (this.sent = new Uint32Array(4 * seats)).set(sent);
    (this.isNear = new Uint8Array(2 * seats)).set(isNear);
  }
}

export class PresenceRelay {
  /** Indexed by seat. Seats are numbered from 0 with the lowest free number, so this has no holes. */
  private readonly subjects: Subject[] = [];
  private readonly receivers = new Map<number, Receiver>();
  private readonly batch = new Uint8Array(LIMITS.pose.batchBytes);
  private length = 0;
  private ticks = 0;

  join(seat: number, send: (bytes: Uint8Array) => void): void {
    this.subjects[seat] ??= new Subject(seat);
    this.receivers.set(seat, new Receiver(seat, send));
  }

  leave(seat: number): void {
    const subject = this.subjects[seat];
    this.receivers.delete(seat);
    if (subject.pose.version > 0) this.replace(subject, subject.pose, noPoseRecord(seat));
    if (subject.cursor.version > 0) this.setCursor(seat, null);
    subject.isBody = false;
  }

  setPose(seat: number, { record, point, isBody, isTeleport }: AcceptedPose): void {
    const subject = this.subjects[seat];
    subject.point = point;
    subject.isBody = isBody;
    if (isTeleport) subject.teleports++;
    this.replace(subject, subject.pose, relayedPose(record, seat, subject.teleports));
  }

  setCursor(seat: number, cursor: PackedCursor): void {
    const subject = this.subjects[seat];
    this.replace(subject, subject.cursor, cursorRecord(seat, cursor));
  }

  /** Puts one player first in another's batches, and measures nearness from there. Null ends that. */
  follow(seat: number, followed: number | null): void {
    (this.receivers.get(seat) as Receiver).followed = followed;
  }

  acknowledge(seat: number, batches = PRESENCE_ACK_EVERY): void {
    const receiver = this.receivers.get(seat) as Receiver;
    receiver.unacknowledged = Math.max(0, receiver.unacknowledged - batches);
  }

  /** Whether the coming tick is this seat's turn for a batch. */
  isNext(seat: number): boolean {
    return seat % BATCH_EVERY === (this.ticks + 1) % BATCH_EVERY;
  }

  tick(): void {
    const turn = ++this.ticks % BATCH_EVERY;
    for (const receiver of this.receivers.values()) {
      // A slow receiver is skipped. Nothing waits for it, and its next batch has whatever is latest then.
      if (receiver.seat % BATCH_EVERY !== turn || receiver.unacknowledged >= BATCH_WINDOW) continue;
      this.fillBatch(receiver);
      if (this.length === 0) continue;
      receiver.unacknowledged++;
      receiver.send(pack([ToClient.Presence, this.batch.subarray(0, this.length)] satisfies ServerMessage));
    }
  }

  private replace(subject: Subject, latest: Latest, record: Uint8Array): void {
    latest.record = record;
    latest.version++;
    subject.changedTick = this.ticks;
  }

  private fillBatch(receiver: Receiver): void {
    const { subjects, batch } = this;
    const { near, next } = receiver;
    const followed = receiver.followed === null ? undefined : subjects.at(receiver.followed);
    receiver.makeRoomFor(subjects.length);
    this.findNear(receiver, (followed ?? subjects[receiver.seat]).point);
    this.length = 0;
    if (followed) this.addBoth(receiver, followed, batch.length);
    for (let i = 0; i < Math.min(NEAREST, near.length); i++)
      this.add(receiver, 2 * near[i].subject.seat, near[i].subject.pose, batch.length);
    this.addFar(receiver, Math.min(batch.length, this.length + FAR_SHARE * batch.length));
    // The turns go by seat, because the order by distance changes from batch to batch.
    const inTurn = near.map(({ subject }) => subject).sort((a, b) => a.seat - b.seat);
    for (let i = 0; i < inTurn.length; i++, next.near++)
      if (!this.addBoth(receiver, inTurn[next.near % inTurn.length], batch.length)) return;
    this.addFar(receiver, batch.length);
  }

  /** Ranks the near players again, and lets the next few seats of the room take the place of any who are further. */
  private findNear(receiver: Receiver, from: Vec3): void {
    const { subjects } = this;
    const { near, isNear, next } = receiver;
    const sink = (index: number): void => {
      const entry = near[index];
      for (; index > 0 && near[index - 1].rank > entry.rank; index--) near[index] = near[index - 1];
      near[index] = entry;
    };
    for (let i = 0; i < near.length; i++) {
      near[i].rank = this.rankOf(near[i].subject, from);
      sink(i);
    }
    for (let i = Math.min(SCANNED, subjects.length); i > 0; i--) {
      const subject = subjects[(next.search = (next.search + 1) % subjects.length)];
      if (isNear[subject.seat] === 1 || subject.seat === receiver.seat) continue;
      const rank = this.rankOf(subject, from);
      if (near.length === NEAR) {
        if (rank >= near[NEAR - 1].rank) continue;
        isNear[near[NEAR - 1].subject.seat] = 0;
        near.pop();
      }
      isNear[subject.seat] = 1;
      sink(near.push({ subject, rank }) - 1);
    }
  }

  private rankOf({ point, isBody, changedTick }: Subject, from: Vec3): number {
    const [x, y, z] = [point[0] - from[0], point[1] - from[1], point[2] - from[2]];
    const handicap = isBody ? 0 : HANDICAP[this.ticks - changedTick < IDLE_AFTER_TICKS ? 'active' : 'idle'];
    return Math.sqrt(x * x + y * y + z * z) + handicap;
  }

  /** Goes on round the room from where the last batch stopped, until the batch has `limit` bytes. */
  private addFar(receiver: Receiver, limit: number): void {
    const { subjects } = this;
    const { isNear, next } = receiver;
    for (let i = Math.min(SCANNED, subjects.length); i > 0; i--) {
      if (isNear[next.far] === 0 && !this.addBoth(receiver, subjects[next.far], limit)) return;
      next.far = (next.far + 1) % subjects.length;
    }
  }

  /** Adds a player's pose and cursor together, and returns whether they fitted. */
  private addBoth(receiver: Receiver, { seat, pose, cursor }: Subject, limit: number): boolean {
    if (seat === receiver.seat) return true;
    const { sent } = receiver;
    const bytes =
      (sent[2 * seat] === pose.version ? 0 : pose.record.length) +
      (sent[2 * seat + 1] === cursor.version ? 0 : cursor.record.length);
    if (bytes === 0) return true;
    if (this.length + bytes > limit) return false;
    this.add(receiver, 2 * seat, pose, limit);
    this.add(receiver, 2 * seat + 1, cursor, limit);
    return true;
  }

  /** Adds a record if the receiver lacks it and it fits. `index` is its place in `sent`. */
  private add({ sent }: Receiver, index: number, { record, version }: Latest, limit: number): void {
    if (sent[index] === version || this.length + record.length > limit) return;
    this.batch.set(record, this.length);
    this.length += record.length;
    sent[index] = version;
  }
}
