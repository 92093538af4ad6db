import type { Vec3 } from '@spillway/shared/vector';
import type { GlowLight } from './glow/glow-light';
import type { Lighting } from './lighting';
import type { Overlays } from './overlays/overlays';
import type { GlobeNodes } from './planet/globe-nodes';
import type { Rise } from './planet/rise';
import type { Effects } from './quality/effects';
import type { SandPreview } from './sand/sand-preview';
import type { Slopes } from './terrain/slopes';
import type { SceneCopy } from './water/scene-copy';
import type { SurfaceSampler } from './water/surface-sampler';

/** The uniforms, textures and shader functions that all the materials of one world share. */
export interface SceneNodes {
  effects: Effects;
  lighting: Lighting;
  glow: GlowLight;
  /** Plain quality has no `slopes`. */
  slopes: Slopes | null;
  surface: SurfaceSampler;
  sceneCopy: SceneCopy;
  sandPreview: SandPreview;
  overlays: Overlays;
  /** The world's size, in voxels. */
  size: Vec3;
  /** `globe` and `rise` are null in a flat world. */
  globe: GlobeNodes | null;
  rise: Rise | null;
}
