/** Waves and rest in closed tanks. */
import { pointsOf } from '../report/chart';
import { over, under, within } from '../report/finding';
import type { Axis, Scene } from '../scene';
import { sum, zeroCrossings } from '../series';
import { G, secondsToRest, TestWorld, TICKS_PER_SECOND } from '../test-world';

const WIDTH = 16;

function tank(axis: Axis, length: number, water: (x: number) => number): TestWorld {
  return new TestWorld(axis, [length, 32, WIDTH], { water });
}

/** The surface starts as half a cosine, and the period is the time until it is highest at the same end again. */
export const seiche = (length: number, depth: number): Scene => ({
  name: `Seiche, ${length} long and ${depth} deep`,
  run(axis) {
    const mode = (x: number) => Math.cos((Math.PI * (x + 0.5)) / length);
    const world = tank(axis, length, (x) => depth * (1 + mode(x) / 21));
    const expected = (2 * length) / Math.sqrt(G * depth);
    // Weighting by the cosine picks the fundamental out of the whole surface.
    const swings = world.trace(1.4 * expected, () =>
      sum(world.profile(8).map((value, x) => value * mode(x))),
    );
    const peak = Math.max(...swings.slice(swings.indexOf(Math.min(...swings))));
    return [within('period, s', (swings.lastIndexOf(peak) + 1) / TICKS_PER_SECOND, expected, 2)];
  },
});

/** A plane surface rocks in a paraboloid, and its shore runs up and down the bed. With no friction it never decays. */
export const thacker = (radius: number, depth: number): Scene => ({
  name: `Thacker, radius ${radius} and ${depth} deep`,
  run(axis) {
    const [side, shift, ticks] = [3 * radius, radius / 5, Math.round(radius / 2)];
    const middle = (side - 1) / 2;
    const bowl = (x: number, z: number) => (depth * ((x - middle) ** 2 + (z - middle) ** 2)) / radius ** 2;
    const world = new TestWorld(axis, [side, 32, side], {
      ground: bowl,
      water: (x, z) => Math.max(0, bowl(x, z) + depth - bowl(x - shift, z)),
    });
    world.configure({ roughness: 0 });
    const volume = world.world.waterVolume();
    const momentOf = (z: number) => sum(world.profile(z).map((value, x) => value * (x - middle)));
    const centre = () => sum(Array.from({ length: side }, (_, z) => momentOf(z))) / volume;
    const [period, interval] = [(2 * Math.PI * radius) / Math.sqrt(2 * G * depth), ticks / TICKS_PER_SECOND];
    const path = [centre(), ...world.trace(2 * period, centre, ticks)];
    const [first, second, third] = zeroCrossings(path);
    const exact = path.map((_, i) => shift * Math.cos((2 * Math.PI * i * interval) / period));
    return [
      {
        ...within('period, s', (third - first) * interval, period, 2),
        chart: {
          xLabel: 'Time, s',
          yLabel: 'Centre of mass, m',
          lines: [
            { label: 'Spillway', style: 'water', points: pointsOf(path, 0, interval) },
            { label: 'Theory', style: 'reference', points: pointsOf(exact, 0, interval) },
          ],
        },
      },
      over('amplitude after it, %', (100 * Math.max(...path.slice(second, third))) / path[0], 80),
    ];
  },
});

export const tilt: Scene = {
  name: 'Tilt of 0.1 rad',
  run(axis) {
    const world = tank(axis, 32, () => 4);
    world.tilt(0.1);
    const seconds = secondsToRest(world.world, 300);
    return [
      under('time to rest, s', seconds, 300),
      within('resting slope', (world.depth(31, 8) - world.depth(0, 8)) / 31, Math.tan(0.1), 0.5),
    ];
  },
};

/** Half the tank starts 4 deep and half 8. To slosh is to pass the common level, or to turn back from it. */
export const noInertia: Scene = {
  name: 'Inertia 0, fluidity 2047',
  run(axis) {
    const world = tank(axis, 16, (x) => (x < 8 ? 8 : 4));
    world.configure({ inertia: 0, fluidity: 2047 });
    let [lowest, rebound] = [Infinity, 0];
    for (const excess of world.trace(300, () => world.depth(0, 8) - 6)) {
      lowest = Math.min(lowest, excess);
      rebound = Math.max(rebound, excess - lowest);
    }
    return [
      within('final depth, m', world.depth(0, 8), 6, 0.5),
      under('overshoot or rebound, m', Math.max(-lowest, rebound), 0.001),
    ];
  },
};

/** With the default settings, 64 m³ are dropped into a pond 2 deep. */
export const splash: Scene = {
  name: 'Splash in a pond of 32 × 32',
  run(axis) {
    const world = new TestWorld(axis, [32, 16, 32], { water: () => 2 });
    world.flood([6, 0, 10], [9, 5, 13]);
    return [under('time to rest, s', secondsToRest(world.world, 600), 600)];
  },
};

/** With the default settings, a reservoir 8 deep breaks over a bed with humps up to 2 high. */
export const roughFlood: Scene = {
  name: 'Dam break in a rough tank of 32 × 32',
  run(axis) {
    const world = new TestWorld(axis, [32, 16, 32], {
      ground: (x, z) => Math.round(1 + Math.sin(x / 3) * Math.cos(z / 4)),
      water: (x) => (x < 12 ? 8 : 0),
    });
    return [under('time to rest, s', secondsToRest(world.world, 900), 900)];
  },
};
