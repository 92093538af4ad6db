/** The current that boats, scripts and the picture follow. It comes from the state alone, so it needs no step. */
import { DIRECTIONS, NONE } from '../world/grid';
import type { CpuWater } from './cpu-water';
import { END } from './slots';
import { TICKS_PER_SECOND } from './units';

/** A basin's velocity along x and z, averaged over its depth, in voxels a second. */
export function velocityOf(
  { slots, state }: CpuWater,
  column: number,
  basin: number,
): [x: number, z: number] {
  const flows: [number, number] = [0, 0];
  if (state[basin] === 0) return flows;
  for (let direction = 0; direction < DIRECTIONS; direction++) {
    const skyLink = slots.skyLinkToward(column, direction);
    if (skyLink === NONE) continue;
    if (basin === column) flows[direction & 1] += state[skyLink];
    for (let link = slots.next[skyLink]; link !== END; link = slots.next[link])
      if (slots.nearBasin(link, direction) === basin) flows[direction & 1] += state[link];
  }
  const scale = TICKS_PER_SECOND / (2 * 256 * state[basin]);
  return [flows[0] * scale, flows[1] * scale];
}
