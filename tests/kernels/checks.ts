/** Every check of the WGSL kernels. `npm run test:kernels` runs them in a browser, and `bench:gpu` under Dawn. */
import { type Scale, withSharedGpu } from './check';
import { COLLISION_CHECKS } from './collisions';
import { DISSIPATION_CHECKS } from './dissipation';
import { LONE_ROOF_CHECKS } from './lone-roof';
import { PARTICLE_CHECKS } from './particles';
import { SAND_CHECKS } from './sand';
import { SHORTAGE_CHECKS } from './shortage';
import { SURFACE_CHECKS } from './surface';
import { WATER_CHECKS } from './water';

const CHECKS = {
  ...WATER_CHECKS,
  ...SHORTAGE_CHECKS,
  ...LONE_ROOF_CHECKS,
  ...SAND_CHECKS,
  ...COLLISION_CHECKS,
  ...PARTICLE_CHECKS,
  ...SURFACE_CHECKS,
  ...DISSIPATION_CHECKS,
};

export const CHECK_NAMES = Object.keys(CHECKS);

export function runCheck(api: GPU, name: string, scale: Scale): Promise<string> {
  return withSharedGpu(api, (gpu) => CHECKS[name](gpu, scale));
}
