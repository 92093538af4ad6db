/** Steady flow that changes between subcritical and supercritical: over a bump, and in a hydraulic jump. */
import {
  conjugateDepth,
  criticalDepth,
  froudeNumber,
  subcriticalDepth,
  supercriticalDepth,
  velocityHead,
  weirDischarge,
  weirHead,
} from '@spillway/shared/water/theory';
import { type Chart, pointsOf } from '../report/chart';
import { over, under, within } from '../report/finding';
import type { Axis, Scene } from '../scene';
import { distanceL1, sum } from '../series';
import { flume, FLUME_ROW, G } from '../test-world';

const LENGTH = 96;
/** The bump is a parabola. It is measured from upstream of its foot to downstream of it. */
const [CREST, HALF_LENGTH, HEIGHT] = [48, 16, 1.6];
const [UPSTREAM, DOWNSTREAM] = [CREST - 24, CREST + 32];

const bumpAt = (x: number): number => Math.max(0, HEIGHT * (1 - ((x - CREST) / HALF_LENGTH) ** 2));
const energyOf = (q: number, depth: number): number => depth + velocityHead(q / depth, G);

/** Charts the water's surface over a bed, from column `first` on. */
function surfaceChart(
  first: number,
  bed: (x: number) => number,
  depths: number[],
  expected: number[],
): Chart {
  const surface = (values: number[]) =>
    pointsOf(values, first).map(([x, depth]) => [x, bed(x) + depth] as const);
  return {
    xLabel: 'Distance from the spring, m',
    yLabel: 'Height, m',
    lines: [
      { label: 'Spillway', style: 'water', points: surface(depths) },
      { label: 'Theory', style: 'reference', points: surface(expected) },
      { label: 'Bed', style: 'bed', points: surface(depths.map(() => 0)) },
    ],
  };
}

/** The depth at a column, given the energy of the water downstream of the bump. */
type Theory = (x: number, outflowEnergy: number) => number;

function overBump(axis: Axis, q: number, tailwater: number | undefined, theory: Theory) {
  const world = flume(axis, {
    length: LENGTH,
    q,
    bed: bumpAt,
    water: (x) => tailwater ?? (x < CREST ? HEIGHT : 0),
    tailwater,
  });
  world.configure({ roughness: 0 });
  // With no friction, the wave from the start takes minutes to die down.
  world.run(270);
  const depths = world.average(30, () => world.profile(FLUME_ROW));
  const exactAt = (x: number) => theory(x, energyOf(q, depths[DOWNSTREAM]));
  const reach = depths.slice(UPSTREAM, DOWNSTREAM);
  const exact = reach.map((_, i) => exactAt(UPSTREAM + i));
  return {
    depths,
    exactAt,
    depthAt: (place: string, x: number) => within(`depth ${place}, m`, depths[x], exactAt(x), 5),
    profile: {
      ...under('profile, % in L1', (100 * distanceL1(reach, exact)) / sum(exact), 5),
      chart: surfaceChart(UPSTREAM, bumpAt, reach, exact),
    },
  };
}

export const subcriticalBump: Scene = {
  name: 'Bump, subcritical',
  run(axis) {
    const [q, tailwater] = [10, 5.2];
    const theory: Theory = (x, energy) => subcriticalDepth(q, energy - bumpAt(x), G);
    const { depths, exactAt, depthAt, profile } = overBump(axis, q, tailwater, theory);
    const dip = (depths[UPSTREAM] + depths[DOWNSTREAM]) / 2 - depths[CREST] - HEIGHT;
    return [
      depthAt('upstream', UPSTREAM),
      depthAt('on the crest', CREST),
      within('dip of the surface, m', dip, depths[DOWNSTREAM] - exactAt(CREST) - HEIGHT, 5),
      profile,
    ];
  },
};

/** The flow is critical on the crest. With tailwater, it jumps where that is deeper than its conjugate depth. */
export const transcriticalBump = (q: number, tailwater?: number): Scene => ({
  name: `Bump, transcritical${tailwater === undefined ? '' : ' with a jump'}`,
  run(axis) {
    const theory: Theory = (x, outflowEnergy) => {
      const energy = HEIGHT + weirHead(q, G) - bumpAt(x);
      if (x <= CREST) return subcriticalDepth(q, energy, G);
      const fast = supercriticalDepth(q, energy, G);
      if (tailwater === undefined) return fast;
      const slow = subcriticalDepth(q, outflowEnergy - bumpAt(x), G);
      return slow > conjugateDepth(fast, q, G) ? slow : fast;
    };
    const { depths, depthAt, profile } = overBump(axis, q, tailwater, theory);
    if (tailwater !== undefined) return [depthAt('in the lee', CREST + HALF_LENGTH / 2), profile];
    return [
      depthAt('upstream', UPSTREAM),
      depthAt('on the crest', CREST),
      depthAt('downstream', DOWNSTREAM),
      within('q for its head, m²/s', q, weirDischarge(energyOf(q, depths[UPSTREAM]) - HEIGHT, G), 5),
      profile,
    ];
  },
});

/** A chute runs onto a level apron, on which friction slows the water until it jumps to the tailwater. */
export const jump = (drop: number, tailwater: number): Scene => ({
  name: `Jump below a chute ${drop} high`,
  run(axis) {
    const [q, top, foot] = [3, 6, 22];
    const bed = (x: number) => drop * Math.min(1, Math.max(0, (foot - x) / (foot - top)));
    const world = flume(axis, { length: 64, q, bed, water: () => tailwater, tailwater });
    world.configure({ roughness: 0.015 });
    world.run(300);
    const depths = world.average(10, () => world.profile(FLUME_ROW));
    const middle = depths.findLastIndex((depth) => depth < criticalDepth(q, G));
    if (middle < foot + 4)
      throw new Error(`The jump below the chute ${drop} high is not on the apron. Lower its tailwater.`);
    const [before, after] = [depths[middle - 3], depths[middle + 5]];
    const conjugate = conjugateDepth(before, q, G);
    const near = depths.slice(middle - 12, middle + 13);
    const expected = near.map((_, i) => (i <= 12 ? before : conjugate));
    return [
      over('Froude number before it', froudeNumber(before, q / before, G), 1),
      {
        ...within('depth after it, m', after, conjugate, 5),
        chart: surfaceChart(middle - 12, bed, near, expected),
      },
    ];
  },
});
