import { TICKS_PER_SECOND } from '../../water/units';
import type { TileEncoder } from '../../world/tiles';
import type { Simulation } from '../../world/world';
import type { Restore } from '../log/journal';

/** How far a world had changed at some frame. Tiles with a later version changed after it. */
export interface VersionMark {
  land: number;
  water: number;
}

export interface FrameRecord {
  /** The frame's message, encoded once for all players. */
  bytes: Uint8Array;
  mark: VersionMark;
  /** The world's tick at the end of this frame. */
  tick: number;
  hashes?: { land: Uint32Array; water: Uint32Array };
}

/** Frames are kept long enough for a class to join at once over one slow connection. */
const KEPT_FRAMES = 40 * TICKS_PER_SECOND;
const KEPT_BYTES = 16 * 1024 * 1024;

/** A world and its latest frames. Between turns, the world is as the last frame left it. */
export class Timeline {
  private readonly frames = new Map<number, FrameRecord>();
  private keptBytes = 0;
  /** The latest frame that no replica can play, as a challenge changed the scene in it. A snapshot takes its place. */
  cutSeq = -1;

  constructor(
    readonly world: Simulation,
    readonly encoder: TileEncoder,
    readonly epoch: number,
    readonly era: number,
    public seq: number,
    readonly lastRestore?: Restore,
  ) {}

  get mark(): VersionMark {
    return { land: this.world.voxels.versions.latest, water: this.world.water.versions.latest };
  }

  /** How many frames are kept, and the bytes of their messages. */
  get kept(): { frames: number; bytes: number } {
    return { frames: this.frames.size, bytes: this.keptBytes };
  }

  frame(seq: number): FrameRecord | undefined {
    return this.frames.get(seq);
  }

  append(bytes: Uint8Array, hashes?: FrameRecord['hashes']): void {
    this.frames.set(++this.seq, { bytes, mark: this.mark, tick: this.world.tick, hashes });
    this.keptBytes += bytes.length;
    for (const [seq, frame] of this.frames) {
      if (seq === this.seq || (this.frames.size <= KEPT_FRAMES && this.keptBytes <= KEPT_BYTES)) break;
      this.frames.delete(seq);
      this.keptBytes -= frame.bytes.length;
    }
  }
}
