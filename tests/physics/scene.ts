import type { Finding } from './report/finding';

/** The axis of the world along which a scene's water runs. */
export type Axis = 'x' | 'z';

/** One experiment. Running it builds a new world, and measures it. */
export interface Scene {
  name: string;
  run(axis: Axis): Finding[];
  /** Whether the manual shows the charts of its findings. */
  isPlotted?: boolean;
}

/** The scenes of one table. Its title is a heading of the manual's page. */
export interface Section {
  title: string;
  scenes: Scene[];
  /** A planet has no axis to run along, so its scenes run once. */
  isOnPlanet?: boolean;
  /** Why the scenes cannot run here, if they cannot. */
  whyNotRun?: string;
}
