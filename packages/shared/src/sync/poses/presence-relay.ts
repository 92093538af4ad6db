/**
 * Chooses which poses and cursors each player is sent. Only the latest of each is kept, packed once for all receivers.
 * A receiver's batch takes a bounded number of steps however many players there are, so a room's cost is linear.
 */
import { LIMITS } from '../../limits';
import { packTransient } from '../../packing';
import {
  BATCH_EVERY,
  type PackedCursor,
  PRESENCE_ACK_EVERY,
  type ServerMessage,
  ToClient,
} from '../protocol/protocol';
import { BitSet } from './bit-set';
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
const WORD_BYTES = 4;

/** What one player has been sent, and where the passes over the room have got to. */
class Receiver {
  /** The records that have changed since they were sent. As bits, those of a whole crowd stay in the processor's cache. */
  readonly lacked = new BitSet(RECORDS);
  nextNear = 0;
  nextFar = 0;
  followed: number | null = null;
  unacknowledged = 0;

  constructor(
    readonly seat: number,
    readonly near: NearPlayers,
    readonly send: (bytes: Uint8Array) => void,
  ) {}
}

export class PresenceRelay {
  /** Indexed by seat. Seats are numbered from 0 with the lowest free number, so this has no holes. */
  private readonly subjects: Subject[] = [];
  private readonly places = new Places();
  private readonly records = new Uint8Array(RECORDS * RECORD_BYTES);
  private readonly recordsView = new DataView(this.records.buffer);
  private readonly lengths = new Uint8Array(RECORDS);
  private readonly everSet = new BitSet(RECORDS);
  /** Each turn has a set of the records that have changed since it last came. */
  private readonly changed = Array.from({ length: BATCH_EVERY }, () => new BitSet(RECORDS));
  private readonly receivers = new Map<number, Receiver>();
  /** Records are copied in whole words, so this has room for the last to run over. */
  private readonly batch = new Uint8Array(LIMITS.pose.batchBytes + WORD_BYTES);
  private readonly batchView = new DataView(this.batch.buffer);
  private length = 0;
  private ticks = 0;

  join(seat: number, send: (bytes: Uint8Array) => void): void {
    this.subjects[seat] ??= { isBody: false, teleports: 0, changedTick: -IDLE_AFTER_TICKS };
    const receiver = new Receiver(seat, new NearPlayers(this.places, seat), send);
    receiver.lacked.addAll(this.everSet);
    this.receivers.set(seat, receiver);
  }

  leave(seat: number): void {
    this.receivers.delete(seat);
    if (this.everSet.has(2 * seat)) this.replace(2 * seat, noPoseRecord(seat));
    if (this.everSet.has(2 * seat + 1)) this.setCursor(seat, null);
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

  /** Whether this tick is a seat's turn for a batch. */
  isTurnOf(seat: number): boolean {
    return seat % BATCH_EVERY === this.ticks % BATCH_EVERY;
  }

  /** Begins the next turn. The batches of its seats take what has been set up to now. */
  tick(): void {
    const turn = ++this.ticks % BATCH_EVERY;
    this.subjects.forEach(({ isBody, changedTick }, seat) => {
      const isIdle = this.ticks - changedTick >= IDLE_AFTER_TICKS;
      this.places.setHandicap(seat, isBody ? 0 : isIdle ? HANDICAP.idle : HANDICAP.active);
    });
    for (let seat = turn; seat < this.subjects.length; seat += BATCH_EVERY)
      this.receivers.get(seat)?.lacked.addAll(this.changed[turn]);
    this.changed[turn].clear();
  }

  /** Sends a seat its batch, if it is its turn and it lacks anything. */
  sendBatch(seat: number): void {
    const receiver = this.receivers.get(seat);
    // A slow receiver is skipped. Nothing waits for it, and its next batch has whatever is latest then.
    if (!receiver || !this.isTurnOf(seat) || receiver.unacknowledged >= BATCH_WINDOW) return;
    this.fillBatch(receiver);
    if (this.length === 0) return;
    receiver.unacknowledged++;
    const message: ServerMessage = [ToClient.Presence, this.batch.subarray(0, this.length)];
    receiver.send(packTransient(message));
  }

  private replace(index: number, record: Uint8Array): void {
    this.records.set(record, index * RECORD_BYTES);
    this.lengths[index] = record.length;
    this.everSet.add(index);
    for (const changed of this.changed) changed.add(index);
    this.subjects[index >> 1].changedTick = this.ticks;
  }

  private fillBatch(receiver: Receiver): void {
    const { near, followed } = receiver;
    const [seatCount, capacity] = [this.subjects.length, LIMITS.pose.batchBytes];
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
    const { batchView, recordsView, length } = this;
    for (let i = 0; i < bytes; i += WORD_BYTES)
      batchView.setInt32(length + i, recordsView.getInt32(index * RECORD_BYTES + i, true), true);
    this.length += bytes;
    receiver.lacked.delete(index);
  }

  private lackedBytes({ lacked }: Receiver, index: number): number {
    return lacked.has(index) ? this.lengths[index] : 0;
  }
}
