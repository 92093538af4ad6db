/** A dam vanishes on a level bed with no friction. */
import { stoker as exactFlow, stokerBore } from '@spillway/shared/water/theory';
import { pointsOf } from '../report/chart';
import { type Finding, under, within } from '../report/finding';
import type { Axis, Scene } from '../scene';
import { distanceL1, lastFall, mean, range, sum } from '../series';
import { G, TestWorld } from '../test-world';

/** Returns a way to find the front by its depth, and the profile's error as a share of the wave's water. */
function release(axis: Axis, depth: number, tailwater: number, seconds: number) {
  const reach = Math.sqrt(G * depth) * seconds;
  const dam = Math.ceil(reach) + 12;
  const length = dam + Math.ceil((tailwater > 0 ? 1.2 : 2) * reach) + 12;
  const world = new TestWorld(axis, [length, 16, 16], { water: (x) => (x < dam ? depth : tailwater) });
  world.configure({ roughness: 0 });
  world.run(seconds);
  const depths = world.profile(8);
  const first = 0.5 - dam;
  const exact = depths.map((_, x) => exactFlow(first + x, seconds, depth, tailwater, G).depth);
  const inWave = sum(exact.filter((value) => value < depth && value > tailwater));
  const profile: Finding = {
    ...under('profile, % in L1', (100 * distanceL1(depths, exact)) / inWave, 2.5),
    chart: {
      xLabel: 'Distance from the dam, m',
      yLabel: 'Depth, m',
      lines: [
        { label: 'Spillway', style: 'water', points: pointsOf(depths, first) },
        { label: 'Theory', style: 'reference', points: pointsOf(exact, first) },
      ],
    },
  };
  return { frontAt: (level: number) => first + lastFall(depths, level), profile };
}

export const ritter = (depth: number, seconds: number): Scene => ({
  name: `Ritter, ${depth} deep, after ${seconds} s`,
  run(axis) {
    const share = 0.02;
    const { frontAt, profile } = release(axis, depth, 0, seconds);
    const front = (2 - 3 * Math.sqrt(share)) * Math.sqrt(G * depth) * seconds;
    return [within('front, m', frontAt(share * depth), front, 6), profile];
  },
});

export const stoker = (depth: number, tailwater: number, seconds: number): Scene => ({
  name: `Stoker, ${depth} over ${tailwater}, after ${seconds} s`,
  run(axis) {
    const bore = stokerBore(depth, tailwater, G);
    const { frontAt, profile } = release(axis, depth, tailwater, seconds);
    return [within('bore, m', frontAt((bore.depth + tailwater) / 2), bore.speed * seconds, 3), profile];
  },
});

/** The front's radius is read every 5° all the way round, where the water has risen by 2% of the column's depth. */
export const circularDam = (depth: number, tailwater: number, seconds: number): Scene => ({
  name: `Circle, ${depth} over ${tailwater}, after ${seconds} s`,
  run(axis) {
    const [middle, radius] = [63, 16];
    const world = new TestWorld(axis, [2 * middle + 2, 16, 2 * middle + 2], {
      water: (x, z) => (Math.hypot(x - middle, z - middle) <= radius ? depth : tailwater),
    });
    world.configure({ roughness: 0 });
    world.run(seconds);
    const radii = Array.from({ length: 72 }, (_, i) => {
      const [cos, sin] = [Math.cos((i * Math.PI) / 36), Math.sin((i * Math.PI) / 36)];
      const ray = Array.from({ length: middle }, (_, r) =>
        world.depthBetween(middle + r * cos, middle + r * sin),
      );
      return lastFall(ray, tailwater + 0.02 * depth);
    });
    return [under('range of the radius, %', (100 * range(radii)) / mean(radii), 4)];
  },
});
