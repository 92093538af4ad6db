import type { WaterBackend } from '@spillway/shared/water/backend';
import type { TileVersions } from '@spillway/shared/world/tile-cache';
import type { Texture } from 'three/webgpu';
import type { SandSource } from './sand-follower';
import type { DrawnTiles } from './texels';

/** Tracers that take the places from `first` on. */
export interface NewTracers {
  first: number;
  words: Int32Array<ArrayBuffer>;
}

/** A request to advance, by some ticks, what is only drawn: the water's surface and the particles. */
export interface Animation {
  ticks: number;
  /** How many ticks of the water pass meanwhile. Foam and tracers keep the water's time. */
  steps: number;
  seed: number;
  /** How many particles each voxel of falling water throws; 0 while the water stands still. */
  sprayDensity: number;
  /** The bursts to emit, as `packBursts` packs them. */
  bursts: Int32Array<ArrayBuffer>;
  particleCount: number;
  /** How many places for tracers are in use, in whole rows of a texture. */
  tracerCount: number;
  newTracers: NewTracers[];
  /** The tiles in plain view. The rest of a large world is updated only now and then. */
  seen: readonly number[];
  /** Set when a worker is short of time. The levels then come first, and foam, mud and spray are updated less often. */
  isPressed?: boolean;
}

/** Runs a world's water and particles, on the GPU or in a worker, and offers them as textures. */
export interface Engine extends WaterBackend, SandSource {
  /** The water, laid out as `surface.ts` says. Any texture may be replaced by a larger one after `animate`. */
  readonly surface: Texture;
  /** The sand, laid out as `sand-surface.ts` says. It is one row of zeros until the world has any. */
  readonly sandSurface: Texture;
  /** The particles, as two texels of integers each. */
  readonly particles: Texture;
  /** The dye and floats, laid out like the particles, and how many of them that texture holds. */
  readonly tracers: Texture;
  readonly tracerCount: number;
  /** Says in which tiles `sand` has changed. Animations keep it a fraction of a second behind the true sand. */
  readonly sandVersions: TileVersions;
  readonly drawnTiles: DrawnTiles;
  /** False while the last animation is still being worked out. */
  readonly ready: boolean;
  /** Gives the particles a chunk to collide with, from `occupancyOf`. */
  setChunk(index: number, words: Int32Array<ArrayBuffer>): void;
  /** Reads one texel of the surface, for a probe. */
  readTexel(texel: number): Promise<Float32Array>;
  /** Reads the state of some slots as it is at this call, for a section. The list must not be empty. */
  readSlots(slots: Int32Array<ArrayBuffer>): Promise<Int32Array>;
  /** Measures the power that the water of some tiles loses, as `dissipation.ts` lays it out. The list must not be empty. */
  readDissipation(tiles: Int32Array<ArrayBuffer>): Promise<Float32Array>;
  animate(animation: Animation): void;
  dispose(): void;
}
