import { addTide, type Body, spinLevels } from '@spillway/shared/water/gravity/planet-gravity';
import type { GravitySettings } from '@spillway/shared/water/settings';
import { ONE } from '@spillway/shared/water/units';
import { CUBE } from '@spillway/shared/world/cube-map';
import type { Globe } from '@spillway/shared/world/globe';
import { Grid, TILE } from '@spillway/shared/world/grid';
import { sizeOfPlanet } from '@spillway/shared/world/planet';

/** Rest levels are smooth, so the grid of the smallest planet is enough to find their range for any planet. */
const SAMPLES = new Grid(sizeOfPlanet(TILE, TILE), CUBE).globe as Globe;

/**
 * Returns the most that an ocean with no land would rise or fall under these settings, in metres, rounded up for a
 * legend. It is 0 under the initial gravity.
 */
export function riseRange(body: Body, settings: GravitySettings): number {
  const rest = spinLevels(SAMPLES, body, settings);
  addTide(rest, SAMPLES, body, settings, 0);
  const mean = rest.reduce((sum, level) => sum + level) / rest.length;
  const maxChange = rest.reduce((max, level) => Math.max(max, Math.abs(level - mean)), 0);
  if (maxChange === 0) return 0;
  const metres = (maxChange / ONE) * body.metresPerLayer;
  const step = 10 ** Math.floor(Math.log10(metres)) / 2;
  return step * Math.ceil(metres / step);
}
