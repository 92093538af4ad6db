/** Beds of sand under a current, against Exner's equation and the carrying law of the manual. */
import { type Chart, pointsOf } from '../report/chart';
import { between, exactly, over, within } from '../report/finding';
import type { Axis, Scene } from '../scene';
import { sum } from '../series';
import { flume, FLUME_ROW, G, TestWorld, UNIT } from '../test-world';
import { carried, celerityAt, evolveHump, gradeFor } from './exner';
import { conserved } from './sand-heaps';

function bedOf(world: TestWorld): number[] {
  const bed = world.field('bed');
  return Array.from({ length: world.size[0] }, (_, x) => bed(x, FLUME_ROW));
}

/** Draws some beds of a flume, without the wall at its head. */
function profiles(lines: [label: string, Chart['lines'][number]['style'], number[]][]): Chart {
  return {
    xLabel: 'Distance downstream, m',
    yLabel: 'Bed, m',
    lines: lines.map(([label, style, bed]) => ({ label, style, points: pointsOf(bed.slice(1), 1) })),
  };
}

/** The middle of the part of a hump that is over a share of its height. */
function middleOver(hump: number[], share: number): number {
  const weights = hump.map((rise) => Math.max(0, rise - share * Math.max(...hump)));
  return sum(weights.map((weight, x) => x * weight)) / sum(weights);
}

/** A hump on a bed with no friction, for as long as its crest should take to move 8 m. */
export const dune = (depth: number, speed: number, height: number): Scene => ({
  name: `Dune ${height} high, under ${depth} at ${speed} m/s`,
  run(axis) {
    const [length, base, from, to] = [128, 1, 24, 104];
    const isStone = (x: number) => x < 4 || x >= length - 4;
    const humpAt = (x: number) => height * Math.exp(-(((x - 32) / 10) ** 2));
    const world = flume(axis, {
      length,
      q: depth * speed,
      bed: (x) => (isStone(x) ? base : 0),
      sand: (x) => (isStone(x) ? 0 : base + humpAt(x - from)),
      feed: carried(speed),
      water: () => base + depth,
    });
    world.openToSea(base + depth - (depth * speed) / Math.sqrt(G * depth));
    world.configure({ erosion: 0, roughness: 0, threshold: 0 });
    world.run(400);
    world.configure({ erosion: 1 });

    const flow = { speed: world.velocity(from, FLUME_ROW), depth: world.depth(from, FLUME_ROW) };
    const seconds = Math.round(8 / celerityAt(height, flow));
    const rises = (): number[] =>
      bedOf(world)
        .slice(from, to)
        .map((bed) => bed - base);
    const before = rises();
    world.run(seconds);
    const [after, expected] = [rises(), evolveHump(humpAt, to - from, flow, seconds)];
    const speedOf = (hump: number[], share: number): number =>
      (middleOver(hump, share) - middleOver(before, share)) / seconds;
    return [
      {
        ...within('speed, m/s', speedOf(after, 0.1), speedOf(expected, 0.1), 10),
        chart: profiles([
          ['At the start', 'bed', before],
          [`After ${seconds} s`, 'water', after],
          ['Exner', 'reference', expected],
        ]),
      },
      within('speed of its crest, m/s', speedOf(after, 0.9), speedOf(expected, 0.9), 10),
      conserved(world),
    ];
  },
});

const [LENGTH, SILL] = [64, 3];

/** An even slope of sand that ends at a stone sill, with its spring. */
function fedFlume(axis: Axis, q: number, feed: number, slope: number): TestWorld {
  return flume(axis, {
    length: LENGTH,
    q,
    feed,
    bed: (x) => (x >= LENGTH - 4 ? SILL : 0),
    sand: (x) => (x >= LENGTH - 4 ? 0 : SILL + slope * (LENGTH - 4 - x)),
  });
}

/** The bed starts at `start` times the slope that it should come to. */
export const fedChannel = (q: number, feed: number, start: number): Scene => ({
  name: `Fed channel, q = ${q}, sand ${feed}, from ${start === 0 ? 'level' : `${start} × the slope`}`,
  run(axis) {
    const slope = gradeFor(q, feed);
    const world = fedFlume(axis, q, feed, start * slope);
    const first = bedOf(world);
    world.run(900);
    const before = world.world.sandLedger.taken;
    world.run(30);
    const bed = bedOf(world);
    return [
      {
        ...within('slope', (bed[16] - bed[48]) / 32, slope, 10),
        chart: profiles([
          ['At the start', 'bed', first.map((height) => height - SILL)],
          ['Spillway', 'water', bed.map((height) => height - SILL)],
          ['The slope for its feed', 'reference', bed.map((_, x) => bed[32] - SILL + slope * (32 - x))],
        ]),
      },
      within('sand that leaves, m²/s', (world.world.sandLedger.taken - before) / 60, feed, 10),
      conserved(world),
    ];
  },
});

/** The sill of a graded channel is lowered by 2. The step has passed a place once its bed is down by a quarter of that. */
export const baseLevel: Scene = {
  name: 'Base level lowered by 2',
  run(axis) {
    const [q, feed] = [0.5, 0.04];
    const world = fedFlume(axis, q, feed, gradeFor(q, feed));
    world.run(120);
    const before = bedOf(world);
    world.dig([LENGTH - 4, SILL - 2, FLUME_ROW], [LENGTH - 1, SILL, FLUME_ROW + 1]);
    const beds = world.trace(900, () => bedOf(world), 30);
    const [near, middle, far] = [50, 35, 20].map((x) => beds.findIndex((bed) => before[x] - bed[x] > 0.5));
    return [
      {
        ...over('seconds to pass 10 m upstream', near, 0),
        chart: profiles([
          ['At the start', 'bed', before],
          ['After 15 s', 'reference', beds[14]],
          ['After 90 s', 'water', beds[89]],
        ]),
      },
      over('25 m upstream, seconds later', middle - near, 0),
      over('40 m upstream, seconds later still', far - middle, 0),
      within('fall of the bed there in the end, m', before[20] - beds[beds.length - 1][20], 2, 10),
      conserved(world),
    ];
  },
};

/** A stream cuts into a plateau of sand, and runs into a lake with a bare floor that is held at one level. */
export const delta: Scene = {
  name: 'Delta',
  run(axis) {
    const [length, width, shore, level] = [96, 48, 48, 2];
    const world = new TestWorld(axis, [length, 16, width], {
      sand: (x, z) => Math.max(0, Math.min(0.4 * (shore + 5 - x), 5 - x / 24 + Math.abs(z - 24) / 50)),
      water: (x) => (x > shore / 2 ? level : 0),
    });
    world.openToSea(level);
    world.place({ kind: 'spring', at: [2, 6, 24], rate: 3 });
    const before = world.field('sand');
    world.run(240);
    const after = world.field('sand');
    const gainIn = (from: number, to: number): number =>
      sum(
        Array.from({ length: (to - from) * width }, (_, i) => [from + Math.floor(i / width), i % width]).map(
          ([x, z]) => after(x, z) - before(x, z),
        ),
      );
    const [lost, held] = [-gainIn(0, shore), gainIn(shore, length)];
    const alongRiver = (sand: typeof after): number[] => Array.from({ length }, (_, x) => sand(x, width / 2));
    const spine = alongRiver(after);
    const front = spine.findLastIndex((depth) => depth > level / 2);
    return [
      {
        ...over('sand that the river lost, m³', lost, 100),
        chart: profiles([
          ['At the start', 'bed', alongRiver(before)],
          ['After 4 min', 'water', alongRiver(after)],
          ['The lake', 'reference', alongRiver(() => level)],
        ]),
      },
      exactly('what the delta holds, less that, in units', (held - lost) / UNIT, 0),
      between('slope of its front', (spine[front - 1] - spine[front + 1]) / 2, 0.35, 0.5),
      conserved(world),
    ];
  },
};
