import type { WaterBackend } from '@spillway/shared/water/backend';
import type { Texture } from 'three/webgpu';

/** Some ticks of what is only for show. */
export interface Animation {
  ticks: number;
  seed: number;
  /** Particles for each voxel of falling water; 0 while the water stands still. */
  sprayDensity: number;
  /** From `packBursts`. */
  bursts: Int32Array<ArrayBuffer>;
  particleCount: number;
  /** The tiles in plain view. The rest of a large world is described only now and then. */
  seen: readonly number[];
}

/** Runs a world's water and particles, on the GPU or in a worker, and offers them as textures. */
export interface Engine extends WaterBackend {
  /** Laid out as `surface.ts` says. Either texture may be replaced by a larger one after `animate`. */
  readonly surface: Texture;
  /** Two texels of integers for each particle. */
  readonly particles: Texture;
  /** The tiles that have water to draw. It trails the water by a fraction of a second. */
  readonly wetTiles: ReadonlySet<number>;
  /** False while the last animation is still being worked out. */
  readonly ready: boolean;
  /** Gives the particles a chunk to collide with, from `occupancyOf`. */
  setChunk(index: number, words: Int32Array<ArrayBuffer>): void;
  /** One texel of the surface, for a probe. */
  readTexel(texel: number): Promise<Float32Array>;
  animate(animation: Animation): void;
  dispose(): void;
}
