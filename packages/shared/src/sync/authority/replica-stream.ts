import { omitRecords } from '../../fixtures/states';
import { pack } from '../../packing';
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

/** Frames on their way to a replica at once. This, not the socket, bounds what queues up for it. */
export const FRAME_WINDOW = 2 * TICKS_PER_SECOND;
/** A replica further behind than this skips ahead. */
const MAX_LAG_FRAMES = 4 * TICKS_PER_SECOND;
const PART_BYTES = 16 * 1024;
/** Tiles that pack to little still take time to encode, and a page loads a part between two frames. */
const PART_TILES = 8;
const PART_WINDOW = 8;
const REPAIR_GAP_MS = 500;
/** A replica that skips this often in this time only watches for a while, and then tries again. */
const SKIPS_TO_WATCH = 3;
const SKIP_MEMORY_MS = 60_000;
export const WATCH_MS = 120_000;
const WATCH_GAP_MS = 250;
const WATCH_BYTES_PER_SECOND = 96 * 1024;
const PICTURE_BYTES = (WATCH_BYTES_PER_SECOND * WATCH_GAP_MS) / 1000;

type PinnedTile = [tile: number, land: TileSnapshot | null, water: TileSnapshot];

export interface StreamOutput {
  /** What its player may still have of repairs, in bytes. */
  repairs(): TokenBucket;
  send(bytes: Uint8Array): void;
  /** The parts of a snapshot's head that are about its receiver. */
  addressee(): Pick<SnapshotHead, 'seat' | 'counter'>;
}

/** Keeps one replica supplied with frames and snapshots, at the pace that it acknowledges them. */
export class ReplicaStream {
  /** Tiles near here go first, even of a snapshot that is under way. It is replaced whole. */
  focus: [x: number, z: number];

  private sentSeq = 0;
  private ackedSeq = 0;
  /** What the replica has once it gets to `sentSeq`; null before its first snapshot. */
  private mark: VersionMark | null = null;
  /** Higher than the usual limit after a long download, and then shrinking, so that catching up is allowed. */
  private allowedLag = MAX_LAG_FRAMES;
  /** The nearest to `sortedFor` is last. */
  private unsentTiles: PinnedTile[] = [];
  private sortedFor: ReplicaStream['focus'] | null = null;
  /** A replica can say where it looks only once it knows the world, so a large join begins with an empty part. */
  private awaitsFocus = false;
  private isRepair = false;
  private partsInFlight = 0;
  private report: HashReport | null = null;
  private nextSnapshotMs = 0;
  private skipTimesMs: number[] = [];
  /** For a replica that only watches: until when, and which water it has. */
  private watch: { untilMs: number; tiles: WatchedTiles } | null = null;

  constructor(
    private readonly timeline: Timeline,
    private readonly output: StreamOutput,
  ) {
    const { size } = timeline.world.grid;
    this.focus = [size[0] / 2, size[2] / 2];
  }

  acknowledgeFrames(seq: number): void {
    if (seq <= this.ackedSeq || seq > this.sentSeq) return;
    // It must gain a frame in every four.
    this.allowedLag = Math.max(MAX_LAG_FRAMES, this.allowedLag - (seq - this.ackedSeq) / 4);
    this.ackedSeq = seq;
  }

  acknowledgePart(): void {
    if (this.partsInFlight === 0) return;
    this.partsInFlight--;
    this.awaitsFocus = false;
    if (this.partsInFlight === 0 && this.unsentTiles.length === 0 && !this.watch) {
      this.allowedLag = MAX_LAG_FRAMES + this.timeline.seq - this.ackedSeq;
    }
  }

  requestRepair(report: HashReport): void {
    this.report = report;
  }

  startWatching(nowMs: number): void {
    this.watch ??= { untilMs: nowMs + WATCH_MS, tiles: new WatchedTiles(this.timeline) };
  }

  /** Sends whatever is due. Call it after each frame and each acknowledgement. */
  pump(nowMs: number): void {
    const { timeline } = this;
    if (!this.mark) this.startSnapshot('join', nowMs);
    if (this.sendParts()) return;

    const lost = this.sentSeq < timeline.seq && !timeline.frame(this.sentSeq + 1);
    if (lost || timeline.seq - this.ackedSeq > this.allowedLag) {
      // A frozen tab is sent nothing until it has worked through what it has.
      if (this.sentSeq - this.ackedSeq < ACK_EVERY) this.skipAhead(nowMs);
      return;
    }
    while (this.sentSeq - this.ackedSeq < FRAME_WINDOW) {
      const frame = timeline.frame(this.sentSeq + 1);
      if (!frame) break;
      this.output.send(frame.bytes);
      this.sentSeq++;
      this.mark = frame.mark;
    }
    if (nowMs < this.nextSnapshotMs) return;
    if (this.watch) {
      if (this.sentSeq === timeline.seq)
        this.startSnapshot(nowMs < this.watch.untilMs ? 'watch' : 'skip', nowMs);
    } else if (this.report && this.output.repairs().available(nowMs) > 0) this.startSnapshot('repair', nowMs);
  }

  private skipAhead(nowMs: number): void {
    this.skipTimesMs = [...this.skipTimesMs.filter((time) => nowMs - time < SKIP_MEMORY_MS), nowMs];
    if (this.skipTimesMs.length >= SKIPS_TO_WATCH) this.startWatching(nowMs);
    this.startSnapshot(this.watch ? 'watch' : 'skip', nowMs);
  }

  /** Pins the tiles that the replica lacks, as they are between the last frame and the next. */
  private startSnapshot(reason: SnapshotReason, nowMs: number): void {
    const { world, epoch, era, seq, lastRestore } = this.timeline;
    const tiles = this.chooseTiles(reason);
    if (reason === 'watch' && this.sentSeq === seq && tiles.length === 0) return;
    const bytes = reason === 'watch' ? tiles.reduce((sum, tile) => sum + sizeOf(encode(tile)), 0) : 0;
    const gapMs =
      reason === 'watch' ? Math.max(WATCH_GAP_MS, (1000 * bytes) / WATCH_BYTES_PER_SECOND) : REPAIR_GAP_MS;
    this.nextSnapshotMs = nowMs + gapMs;
    if (reason !== 'watch') this.watch = null;
    this.isRepair = reason === 'repair';
    this.report = null;
    this.mark = this.timeline.mark;
    this.sentSeq = this.ackedSeq = seq;
    this.unsentTiles = tiles.reverse();
    this.sortedFor = this.focus;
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
      ...this.output.addressee(),
      ...(reason === 'join' && lastRestore && { lastRestore }),
      ...(this.watch && { staleTiles: this.watch.tiles.stale }),
    };
    this.send([ToClient.Snapshot, head]);
    this.awaitsFocus = reason === 'join' && tiles.length > PART_WINDOW * PART_TILES;
    if (this.awaitsFocus) this.sendPart([]);
    this.sendParts();
  }

  private chooseTiles(reason: SnapshotReason): PinnedTile[] {
    const { world, encoder } = this.timeline;
    const { grid, voxels, water } = world;
    const { mark, report, watch } = this;
    const drifted = report && findDriftedTiles(this.timeline, report);
    const remoteness = tileDistanceFrom(grid, this.focus);
    const nearestFirst = Array.from({ length: grid.tileCount }, (_, tile) => tile).sort(
      (a, b) => remoteness[a] - remoteness[b],
    );

    const land = new Set(
      nearestFirst.filter(
        (tile) => !mark || drifted?.land.has(tile) || voxels.versions.ofTile[tile] > mark.land,
      ),
    );
    // Loading a tile's land restarts the links of the tiles around it.
    const disturbed = widen(grid, land, 0);
    const pictured = reason === 'watch' ? watch?.tiles.take(nearestFirst, land, PICTURE_BYTES) : undefined;
    const wanted = (tile: number): boolean => {
      // A replica that stops watching needs every tile again.
      if (watch) return pictured?.has(tile) ?? true;
      return (
        disturbed.has(tile) || !!drifted?.water.has(tile) || water.versions.ofTile[tile] > (mark?.water ?? 0)
      );
    };
    return nearestFirst
      .filter(wanted)
      .map((tile) => [tile, land.has(tile) ? encoder.land.get(tile) : null, encoder.water.get(tile)]);
  }

  /** Returns whether a snapshot is still on its way. */
  private sendParts(): boolean {
    while (!this.awaitsFocus && this.partsInFlight < PART_WINDOW && this.unsentTiles.length > 0) {
      this.followFocus();
      const part: TileBytes[] = [];
      let bytes = 0;
      for (let tile; bytes < PART_BYTES && part.length < PART_TILES && (tile = this.unsentTiles.pop());) {
        part.push(encode(tile));
        bytes += sizeOf(part[part.length - 1]);
      }
      if (this.isRepair) this.output.repairs().spend(bytes);
      this.sendPart(part);
    }
    return this.partsInFlight > 0;
  }

  private followFocus(): void {
    if (this.sortedFor === this.focus) return;
    this.sortedFor = this.focus;
    const remoteness = tileDistanceFrom(this.timeline.world.grid, this.focus);
    this.unsentTiles.sort(([a], [b]) => remoteness[b] - remoteness[a]);
  }

  private sendPart(part: TileBytes[]): void {
    this.partsInFlight++;
    this.send([ToClient.Tiles, part]);
  }

  private send(message: ServerMessage): void {
    this.output.send(pack(message));
  }
}

function encode([tile, land, water]: PinnedTile): TileBytes {
  return [tile, land?.bytes ?? null, water.bytes];
}

function sizeOf([, land, water]: TileBytes): number {
  return (land?.length ?? 0) + water.length;
}
