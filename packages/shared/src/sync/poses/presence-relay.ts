/**
 * Chooses which poses and cursors each player is sent. Only the latest of each is kept, packed once for all receivers.
 * A receiver's batch takes a bounded number of steps however many players there are, so a room's cost is linear.
 */
import { LIMITS } from '../../limits';
import { pack } from '../../packing';
import {
  BATCH_EVERY,
  type PackedCursor,
  PRESENCE_ACK_EVERY,
  type ServerMessage,
  ToClient,
} from '../protocol/protocol';
import { NearPlayers, Places, SCANNED } from './near-players';
import type { AcceptedPose } from './pose-guard';
import { cursorRecord, MAX_SEAT, noPoseRecord, relayedPose } from './records';

/** How many batches can be unacknowledged. This keeps the full rate over a round trip of a second. */
export const BATCH_WINDOW = 3 * PRESENCE_ACK_EVERY;

/** How many of the near players have their pose in every batch. */
const NEAREST = 12;
/** The share of a batch that is kept for the players who are not near. */
const FAR_SHARE = 0.25;
/** A player with no body ranks as this many voxels further off, and one who also keeps still ranks last. */
const HANDICAP = { active: 32, idle: 10_000 };
const IDLE_AFTER_TICKS = 60;

/** What is known of a seat. It outlasts its player, so that every receiver learns that they have left. */
interface Subject {
  isBody: boolean;
  teleports: number;
  changedTick: number;
}

/** A seat's latest pose and cursor are records `2 * seat` and `2 * seat + 1`. */
const RECORDS = 2 * (MAX_SEAT + 1);
/** Room for the longest record: a cursor of nine numbers takes at most 49 bytes. */
const RECORD_BYTES = 64;

/** What one player has been sent, and where the passes over the room have got to. */
class Receiver {
  /** The version of each record that was sent. */
  readonly sent = new Uint32Array(RECORDS);
  nextNear = 0;
  nextFar = 0;
  followed: number | null = null;
  unacknowledged = 0;

  constructor(
    readonly seat: number,
    readonly near: NearPlayers,
    readonly send: (bytes: Uint8Array) => void,
    readonly isReady: () => boolean,
  ) {}
}

export class PresenceRelay {
  /** Indexed by seat. Seats are numbered from 0 with the lowest free number, so this has no holes. */
  private readonly subjects: Subject[] = [];
  private readonly places = new Places();
  private readonly records = new Uint8Array(RECORDS * RECORD_BYTES);
  private readonly lengths = new Uint8Array(RECORDS);
  /** Each record's version. It starts at 0, which every receiver has. */
  private readonly versions = new Uint32Array(RECORDS);
  private readonly receivers = new Map<number, Receiver>();
  private readonly batch = new Uint8Array(LIMITS.pose.batchBytes);
  private length = 0;
  private ticks = 0;

  /** The player is sent nothing until `isReady` says so. */
  join(seat: number, send: (bytes: Uint8Array) => void, isReady = (): boolean => true): void {
    this.subjects[seat] ??= { isBody: false, teleports: 0, changedTick: -IDLE_AFTER_TICKS };
    this.receivers.set(seat, new Receiver(seat, new NearPlayers(this.places, seat), send, isReady));
  }

  leave(seat: number): void {
    this.receivers.delete(seat);
    if (this.versions[2 * seat] > 0) this.replace(2 * seat, noPoseRecord(seat));
    if (this.versions[2 * seat + 1] > 0) this.setCursor(seat, null);
    this.subjects[seat].isBody = false;
  }

  setPose(seat: number, { record, point, isBody, isTeleport }: AcceptedPose): void {
    const subject = this.subjects[seat];
    this.places.setPoint(seat, point);
    subject.isBody = isBody;
    if (isTeleport) subject.teleports++;
    this.replace(2 * seat, relayedPose(record, seat, subject.teleports));
  }

  setCursor(seat: number, cursor: PackedCursor): void {
    this.replace(2 * seat + 1, cursorRecord(seat, cursor));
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
    this.subjects.forEach(({ isBody, changedTick }, seat) => {
      const isIdle = this.ticks - changedTick >= IDLE_AFTER_TICKS;
      this.places.setHandicap(seat, isBody ? 0 : isIdle ? HANDICAP.idle : HANDICAP.active);
    });
    for (const receiver of this.receivers.values()) {
      // A slow receiver is skipped. Nothing waits for it, and its next batch has whatever is latest then.
      if (receiver.seat % BATCH_EVERY !== turn || receiver.unacknowledged >= BATCH_WINDOW) continue;
      if (!receiver.isReady()) continue;
      this.fillBatch(receiver);
      if (this.length === 0) continue;
      receiver.unacknowledged++;
      receiver.send(pack([ToClient.Presence, this.batch.subarray(0, this.length)] satisfies ServerMessage));
    }
  }

  private replace(index: number, record: Uint8Array): void {
    this.records.set(record, index * RECORD_BYTES);
    this.lengths[index] = record.length;
    this.versions[index]++;
    this.subjects[index >> 1].changedTick = this.ticks;
  }

  private fillBatch(receiver: Receiver): void {
    const { near, followed } = receiver;
    const [seatCount, capacity] = [this.subjects.length, this.batch.length];
    const isFollowing = followed !== null && followed < seatCount;
    near.update(isFollowing ? followed : receiver.seat, seatCount);
    this.length = 0;
    if (isFollowing) this.addBoth(receiver, followed, capacity);
    for (let i = 0; i < Math.min(NEAREST, near.count); i++) this.add(receiver, 2 * near.byRank[i], capacity);
    this.addFar(receiver, Math.min(capacity, this.length + FAR_SHARE * capacity));
    // The turns go by seat, because the order by distance changes from batch to batch.
    for (let i = 0; i < near.count; i++, receiver.nextNear++)
      if (!this.addBoth(receiver, near.bySeat[receiver.nextNear % near.count], capacity)) return;
    this.addFar(receiver, capacity);
  }

  /** Goes on round the room from where the last batch stopped, until the batch has `limit` bytes. */
  private addFar(receiver: Receiver, limit: number): void {
    const seatCount = this.subjects.length;
    for (let i = Math.min(SCANNED, seatCount); i > 0; i--) {
      const seat = receiver.nextFar;
      if (!receiver.near.has(seat) && !this.addBoth(receiver, seat, limit)) return;
      receiver.nextFar = seat + 1 < seatCount ? seat + 1 : 0;
    }
  }

  /** Adds a player's pose and cursor together, and returns whether they fitted. */
  private addBoth(receiver: Receiver, seat: number, limit: number): boolean {
    const bytes = this.lackedBytes(receiver, 2 * seat) + this.lackedBytes(receiver, 2 * seat + 1);
    if (bytes === 0 || seat === receiver.seat) return true;
    if (this.length + bytes > limit) return false;
    this.add(receiver, 2 * seat, limit);
    this.add(receiver, 2 * seat + 1, limit);
    return true;
  }

  /** Adds a record if the receiver lacks it and it fits. */
  private add(receiver: Receiver, index: number, limit: number): void {
    const bytes = this.lackedBytes(receiver, index);
    if (bytes === 0 || this.length + bytes > limit) return;
    const { batch, records, length } = this;
    for (let i = 0; i < bytes; i++) batch[length + i] = records[index * RECORD_BYTES + i];
    this.length += bytes;
    receiver.sent[index] = this.versions[index];
  }

  private lackedBytes({ sent }: Receiver, index: number): number {
    return sent[index] === this.versions[index] ? 0 : this.lengths[index];
  }
}
