import { omitRecords } from '../../fixtures/states';
import { pack } from '../../packing';
import type { Task } from '../../task';
import type { TokenBucket } from '../../token-bucket';
import { TICKS_PER_SECOND } from '../../water/units';
import { tileDistanceFrom } from '../../world/nearest';
import type { TileSnapshot } from '../../world/tiles';
import {
  ACK_EVERY,
  type ServerMessage,
  type SnapshotHead,
  type SnapshotReason,
  type TileBytes,
  ToClient,
} from '../protocol/protocol';
import { findDriftedTiles, type HashReport, widen } from './drift';
import type { Timeline, VersionMark } from './timeline';
import { WatchedTiles } from './watched-tiles';

/** How many frames can be on their way to a replica at once. This, and not the socket, bounds what queues up for it. */
export const FRAME_WINDOW = 2 * TICKS_PER_SECOND;
/** A replica further behind than this skips ahead. */
const MAX_LAG_FRAMES = 4 * TICKS_PER_SECOND;
/** A snapshot's tiles are sent in parts of about this size. */
const PART_BYTES = 16 * 1024;
/** Tiles that pack to little still take time to encode, and a page loads a part between two frames. */
const PART_TILES = 8;
/** How many parts can be on their way to a replica at once. */
const PART_WINDOW = 8;
const REPAIR_GAP_MS = 500;
/**
 * A replica that skips this often within `SKIP_MEMORY_MS` only watches for `WATCH_MS`, and then tries
 * stepping again.
 */
const SKIPS_TO_WATCH = 3;
const SKIP_MEMORY_MS = 60_000;
export const WATCH_MS = 120_000;
const WATCH_GAP_MS = 250;
const WATCH_BYTES_PER_SECOND = 96 * 1024;
const WATCH_SNAPSHOT_BYTES = (WATCH_BYTES_PER_SECOND * WATCH_GAP_MS) / 1000;

type CapturedTile = [tile: number, land: TileSnapshot | null, water: TileSnapshot];

/** A snapshot whose tiles are on their way, in parts that the replica acknowledges one by one. */
interface Transfer {
  reason: SnapshotReason;
  /** The tile nearest to `sortedFor` is last. */
  unsentTiles: CapturedTile[];
  sortedFor: ReplicaStream['focus'];
  partsInFlight: number;
}

/** What the stream is sending now. */
type Phase =
  | { kind: 'beforeJoin' }
  /** A replica can say where it looks only once it knows the world, so a large join begins with an empty part. */
  | { kind: 'awaitingFocus'; transfer: Transfer }
  | { kind: 'sendingTiles'; transfer: Transfer }
  | { kind: 'sendingFrames' };

/** How the replica gets its water: it steps the water itself, or it is too slow for that and is sent snapshots. */
type Mode = { kind: 'stepping' } | { kind: 'watching'; untilMs: number; tiles: WatchedTiles };

export interface StreamOutput {
  /** The player's rate limit for repairs, which counts bytes. */
  repairBytes(): TokenBucket;
  send(bytes: Uint8Array): void;
  /** The parts of a snapshot's head that are about its receiver. */
  recipient(): Pick<SnapshotHead, 'seat' | 'counter'>;
}

/**
 * Keeps one replica supplied with frames and snapshots, at the pace that it acknowledges them. Frames can be acknowledged
 * and sent at any time. Whatever bears on a snapshot must be called in a turn of the world.
 */
export class ReplicaStream {
  /** The column whose nearest tiles are sent first, even during a snapshot. Replace the array to change it. */
  focus: [x: number, z: number];

  private phase: Phase = { kind: 'beforeJoin' };
  private mode: Mode = { kind: 'stepping' };
  private sentSeq = 0;
  private ackedSeq = 0;
  /** What the replica has once it gets to `sentSeq`. At first, every tile is newer than this. */
  private mark: VersionMark = { land: -1, water: -1 };
  /**
   * How many frames the replica may lag. A long download raises this so that it can catch up, and then it
   * shrinks again.
   */
  private allowedLag = MAX_LAG_FRAMES;
  /** The replica's request for a repair, which the next snapshot of any kind answers. */
  private report: HashReport | null = null;
  private nextSnapshotMs = 0;
  private skipTimesMs: number[] = [];

  constructor(
    private readonly timeline: Timeline,
    private readonly output: StreamOutput,
  ) {
    const { size } = timeline.world.grid;
    this.focus = [size[0] / 2, size[2] / 2];
  }

  /** Whether the replica has been sent the head of its first snapshot. */
  get hasBegun(): boolean {
    return this.phase.kind !== 'beforeJoin';
  }

  acknowledgeFrames(seq: number): void {
    if (seq <= this.ackedSeq || seq > this.sentSeq) return;
    // A replica that is catching up must gain one frame in every four.
    this.allowedLag = Math.max(MAX_LAG_FRAMES, this.allowedLag - (seq - this.ackedSeq) / 4);
    this.ackedSeq = seq;
  }

  acknowledgePart(): void {
    if (!('transfer' in this.phase)) return;
    const { transfer } = this.phase;
    transfer.partsInFlight--;
    if (transfer.partsInFlight > 0 || transfer.unsentTiles.length > 0) {
      this.phase = { kind: 'sendingTiles', transfer };
      return;
    }
    this.phase = { kind: 'sendingFrames' };
    if (this.mode.kind === 'stepping') this.allowedLag = MAX_LAG_FRAMES + this.timeline.seq - this.ackedSeq;
  }

  requestRepair(report: HashReport): void {
    this.report = report;
  }

  startWatching(nowMs: number): void {
    if (this.mode.kind === 'watching') return;
    this.mode = { kind: 'watching', untilMs: nowMs + WATCH_MS, tiles: new WatchedTiles(this.timeline) };
  }

  /** Sends the frames that fit the window. */
  sendFrames(): void {
    const { timeline } = this;
    if (this.phase.kind !== 'sendingFrames' || this.sentSeq < timeline.cutSeq || this.isTooFarBehind) return;
    while (this.sentSeq - this.ackedSeq < FRAME_WINDOW) {
      const frame = timeline.frame(this.sentSeq + 1);
      if (!frame) break;
      this.output.send(frame.bytes);
      this.sentSeq++;
      this.mark = frame.mark;
    }
  }

  /** Says which kind of snapshot is due, if any. A frozen tab is sent none until it has worked through what it has. */
  dueSnapshot(nowMs: number): SnapshotReason | 'lag' | null {
    const { timeline, phase, mode } = this;
    if (phase.kind !== 'sendingFrames') return this.hasBegun ? null : 'join';
    const inFlight = this.sentSeq - this.ackedSeq;
    if (this.sentSeq < timeline.cutSeq) return inFlight < FRAME_WINDOW ? this.skipReason : null;
    if (this.isTooFarBehind) return inFlight < ACK_EVERY ? 'lag' : null;
    if (nowMs < this.nextSnapshotMs) return null;
    if (mode.kind === 'stepping')
      return this.report && this.output.repairBytes().available(nowMs) > 0 ? 'repair' : null;
    if (this.sentSeq < timeline.seq) return null;
    return nowMs < mode.untilMs ? 'watch' : 'skip';
  }

  /** Sends whatever is due: frames, the start of a snapshot, or its next parts. */
  *pumpTask(nowMs: number): Task<void> {
    this.sendFrames();
    const due = this.dueSnapshot(nowMs);
    if (due) yield* this.startSnapshot(due === 'lag' ? this.skipAhead(nowMs) : due, nowMs);
    if (this.phase.kind === 'sendingTiles') yield* this.sendParts(this.phase.transfer);
  }

  private get isTooFarBehind(): boolean {
    const { timeline } = this;
    const lost = this.sentSeq < timeline.seq && !timeline.frame(this.sentSeq + 1);
    return lost || timeline.seq - this.ackedSeq > this.allowedLag;
  }

  private get skipReason(): SnapshotReason {
    return this.mode.kind === 'watching' ? 'watch' : 'skip';
  }

  private skipAhead(nowMs: number): SnapshotReason {
    this.skipTimesMs = [...this.skipTimesMs.filter((time) => nowMs - time < SKIP_MEMORY_MS), nowMs];
    if (this.skipTimesMs.length >= SKIPS_TO_WATCH) this.startWatching(nowMs);
    return this.skipReason;
  }

  /** Captures the tiles that the replica lacks, as they are between the last frame and the next. */
  private *startSnapshot(reason: SnapshotReason, nowMs: number): Task<void> {
    const { world, epoch, era, seq, lastRestore } = this.timeline;
    const tiles = yield* this.chooseTiles(reason);
    if (reason === 'watch' && this.sentSeq === seq && tiles.length === 0) return;
    let bytes = 0;
    if (reason === 'watch') for (const tile of tiles) yield void (bytes += sizeOf(encode(tile)));
    const gapMs =
      reason === 'watch' ? Math.max(WATCH_GAP_MS, (1000 * bytes) / WATCH_BYTES_PER_SECOND) : REPAIR_GAP_MS;
    this.nextSnapshotMs = nowMs + gapMs;
    if (reason !== 'watch') this.mode = { kind: 'stepping' };
    this.report = null;
    this.mark = this.timeline.mark;
    this.sentSeq = this.ackedSeq = seq;
    const { header } = world;
    // Frames keep a watcher's gauges up to date, and it gets four snapshots a second.
    if (reason === 'watch') omitRecords(header);
    const head: SnapshotHead = {
      reason,
      epoch,
      era,
      seq,
      header,
      tileCount: tiles.length,
      ...this.output.recipient(),
      ...(reason === 'join' && lastRestore && { lastRestore }),
      ...(this.mode.kind === 'watching' && { staleTiles: this.mode.tiles.stale }),
    };
    this.send([ToClient.Snapshot, head]);
    if (tiles.length > 0) this.startTransfer(reason, tiles);
    else this.phase = { kind: 'sendingFrames' };
  }

  private startTransfer(reason: SnapshotReason, nearestFirst: CapturedTile[]): void {
    const transfer = {
      reason,
      unsentTiles: nearestFirst.toReversed(),
      sortedFor: this.focus,
      partsInFlight: 0,
    };
    if (reason === 'join' && nearestFirst.length > PART_WINDOW * PART_TILES) {
      this.phase = { kind: 'awaitingFocus', transfer };
      this.sendPart(transfer, []);
    } else this.phase = { kind: 'sendingTiles', transfer };
  }

  private *chooseTiles(reason: SnapshotReason): Task<CapturedTile[]> {
    const { world, encoder } = this.timeline;
    const { grid, voxels, water } = world;
    const { mark, report, mode } = this;
    const drifted = report && findDriftedTiles(this.timeline, report);
    const distance = tileDistanceFrom(grid, this.focus);
    const nearestFirst = Array.from({ length: grid.tileCount }, (_, tile) => tile).sort(
      (a, b) => distance[a] - distance[b],
    );

    const land = new Set(
      nearestFirst.filter((tile) => drifted?.land.has(tile) || voxels.versions.ofTile[tile] > mark.land),
    );
    // Loading a tile's land restarts the links of the tiles around it.
    const disturbed = widen(grid, land, 0);
    let isWanted = (tile: number): boolean =>
      disturbed.has(tile) || !!drifted?.water.has(tile) || water.versions.ofTile[tile] > mark.water;
    if (mode.kind === 'watching') {
      // A replica that stops watching needs every tile again.
      const chosen =
        reason === 'watch'
          ? yield* mode.tiles.take(nearestFirst, land, WATCH_SNAPSHOT_BYTES)
          : new Set(nearestFirst);
      isWanted = (tile) => chosen.has(tile);
    }
    const captured: CapturedTile[] = [];
    for (const tile of nearestFirst.filter(isWanted)) {
      captured.push([tile, land.has(tile) ? encoder.land.get(tile) : null, encoder.water.get(tile)]);
      yield;
    }
    return captured;
  }

  private *sendParts(transfer: Transfer): Task<void> {
    const { unsentTiles } = transfer;
    while (transfer.partsInFlight < PART_WINDOW && unsentTiles.length > 0) {
      this.followFocus(transfer);
      const part: TileBytes[] = [];
      let bytes = 0;
      for (let tile; bytes < PART_BYTES && part.length < PART_TILES && (tile = unsentTiles.pop());) {
        part.push(encode(tile));
        bytes += sizeOf(part[part.length - 1]);
        yield;
      }
      if (transfer.reason === 'repair') this.output.repairBytes().spend(bytes);
      this.sendPart(transfer, part);
    }
  }

  private followFocus(transfer: Transfer): void {
    if (transfer.sortedFor === this.focus) return;
    transfer.sortedFor = this.focus;
    const distance = tileDistanceFrom(this.timeline.world.grid, this.focus);
    transfer.unsentTiles.sort(([a], [b]) => distance[b] - distance[a]);
  }

  private sendPart(transfer: Transfer, part: TileBytes[]): void {
    transfer.partsInFlight++;
    this.send([ToClient.Tiles, part]);
  }

  private send(message: ServerMessage): void {
    this.output.send(pack(message));
  }
}

function encode([tile, land, water]: CapturedTile): TileBytes {
  return [tile, land?.bytes ?? null, water.bytes];
}

function sizeOf([, land, water]: TileBytes): number {
  return (land?.length ?? 0) + water.length;
}
