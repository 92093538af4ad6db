/** Waves and rest in a tank with a level floor. */
import type { World } from 'spillway';
import { type Finding, under, within } from './finding';
import { emptyWorld, flood, G, secondsToRest, TICKS_PER_SECOND, trace } from './scene';

const WIDTH = 16;

function tank(length: number, depth: number): World {
  const world = emptyWorld([length, 32, WIDTH]);
  flood(world, [0, 0, 0], [length - 1, depth - 1, WIDTH - 1]);
  return world;
}

/** The surface starts as half a cosine, and the period is the time until it is highest at the same end again. */
export function seiche(length: number, depth: number): Finding[] {
  const amplitude = depth / 20;
  const world = tank(length, depth);
  for (let x = 0; x < length; x++) {
    const rise = amplitude * (1 + Math.cos((Math.PI * (x + 0.5)) / length));
    for (let z = 0; z < WIDTH; z++) world.edit({ tool: 'rain', at: [x, 0, z], radius: 0, depth: rise });
  }
  const meanDepth = depth + amplitude;
  const expected = (2 * length) / Math.sqrt(G * meanDepth);
  // Weighting by the cosine picks the fundamental out of the whole surface.
  const swings = trace(world, 1.4 * expected, () => {
    let sum = 0;
    for (let x = 0; x < length; x++)
      sum += world.waterDepth(x, 0, 8) * Math.cos((Math.PI * (x + 0.5)) / length);
    return sum;
  });
  const peak = Math.max(...swings.slice(swings.indexOf(Math.min(...swings))));
  const period = (swings.lastIndexOf(peak) + 1) / TICKS_PER_SECOND;
  return [within(`Seiche, ${length} long and ${meanDepth} deep: period, s`, period, expected, 2)];
}

export function tilt(): Finding[] {
  const world = tank(32, 4);
  world.configure({ tilt: [0.1, 0] });
  const seconds = secondsToRest(world, 300);
  const slope = (world.waterDepth(31, 0, 8) - world.waterDepth(0, 0, 8)) / 31;
  return [
    under('Tilt of 0.1 rad: time to rest, s', seconds, 300),
    within('Tilt of 0.1 rad: resting slope', slope, Math.tan(0.1), 0.5),
  ];
}

/** Half the tank starts 4 deep and half 8. To slosh is to pass the common level, or to turn back from it. */
export function noInertia(): Finding[] {
  const world = tank(16, 4);
  world.configure({ inertia: 0, fluidity: 2047 });
  flood(world, [0, 0, 0], [7, 7, WIDTH - 1]);
  const excess = trace(world, 300, () => world.waterDepth(0, 0, 8) - 6);
  let [lowest, rebound] = [Infinity, 0];
  for (const value of excess) {
    lowest = Math.min(lowest, value);
    rebound = Math.max(rebound, value - lowest);
  }
  return [
    within('Inertia 0, fluidity 2047: final depth, m', world.waterDepth(0, 0, 8), 6, 0.5),
    under('Inertia 0, fluidity 2047: overshoot or rebound, m', Math.max(-lowest, rebound), 0.001),
  ];
}
