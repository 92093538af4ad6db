/**
 * A stream crosses a moor, runs down a ravine, and splits round a meadow. Beside the ravine the moor ends in a crag,
 * with an old mill pond under it.
 */
import { sine } from '../../angles';
import { COLORS, groundStrata, lengthOf, plantTree, smoothstep } from '../../terrain/generators/features';
import { buildTimberHouse } from '../../terrain/generators/village';
import { type Box, clamp, type Vec3 } from '../../vector';
import { NO_SIDES } from '../../water/world-sides';
import { TICKS_PER_SECOND } from '../../water/units';
import type { Level } from './level';

const [MOOR, MEADOW] = [22, 7];
/** The rows at which the ravine begins and ends, and that at which the crag falls. */
const [HEAD, MOUTH, CRAG] = [14, 42, 24];
const POND = { x: 36, z: 27 };
const SPRING: Vec3 = [22, MOOR - 2, 4];
const HOUSES: Vec3[] = [
  [48, MEADOW, 38],
  [56, MEADOW, 47],
  [46, MEADOW, 53],
];
const TREES = [
  [5, 6],
  [11, 12],
  [4, 19],
  [7, 29],
  [44, 5],
  [52, 9],
  [58, 4],
  [57, 16],
  [4, 52],
  [59, 32],
  [59, 58],
  [29, 49],
];

function streamAt(z: number): number {
  return 22 - 5 * smoothstep(8, 26, z) + 1.5 * sine(z / 4.5) * smoothstep(8, 20, z);
}

function bedAt(z: number): number {
  return Math.round(MOOR - 2 - (MOOR - MEADOW) * clamp((z - HEAD) / (MOUTH - HEAD), 0, 1));
}

/** The height of the land, before any water has cut into it. */
function landAt(x: number, z: number): number {
  // The moor reaches out in a spur on each side of the ravine.
  const spur = 1 - smoothstep(23, 31, x);
  const edge =
    CRAG + 15 * spur + 3 * smoothstep(42, 60, x) + (1 - spur) * sine(x / 3) * smoothstep(39, 44, x);
  const fall = clamp((z - edge + 1) / (1 + 7 * spur), 0, 1);
  const hills =
    5 * smoothstep(14, 0, x) * smoothstep(40, 10, z) + 4 * smoothstep(8, 0, z) + 3 * smoothstep(44, 64, x);
  return MEADOW + (MOOR - MEADOW + hills) * (1 - fall);
}

/** How far a column is from the stream, which has two arms below the ravine. */
function distanceToStream(x: number, z: number): number {
  return Math.abs(Math.abs(x - streamAt(z)) - 5 * smoothstep(MOUTH + 1, MOUTH + 12, z));
}

function isInMillPond(x: number, z: number): boolean {
  const tailRace = Math.abs(x - POND.x - 1.5 * sine((z - POND.z) / 6)) < 1.6 && z > POND.z;
  return z >= CRAG && (lengthOf(x - POND.x, z - POND.z) < 4.2 || tailRace);
}

function heightAt(x: number, z: number): number {
  if (isInMillPond(x, z)) return MEADOW - (z < POND.z + 4 ? 3 : 2);
  const fromStream = z < SPRING[2] - 2 ? Infinity : distanceToStream(x, z);
  return Math.round(Math.min(landAt(x, z), bedAt(z) + 3 * Math.max(0, fromStream - 1.6)));
}

function coverAt(x: number, z: number, height: number): string {
  if (isInMillPond(x, z) || (z >= SPRING[2] - 2 && distanceToStream(x, z) < 1.8)) return COLORS.gravel;
  const lowest = Math.min(heightAt(x - 1, z), heightAt(x + 1, z), heightAt(x, z + 1));
  if (height - lowest > 2) return COLORS.rock;
  return height > MEADOW + 3 ? COLORS.upland : COLORS.meadow;
}

export const power: Level = {
  version: 1,
  size: [64, 40, 64],
  generate(builder) {
    builder.layGround((x, z) => groundStrata(heightAt(x, z), coverAt(x, z, heightAt(x, z)), sine(x / 7)));
    HOUSES.forEach((at, i) =>
      buildTimberHouse(builder, { at, ridge: i % 2 ? 'z' : 'x', halfLength: 3, halfWidth: 2 }, i),
    );
    for (const [x, z] of TREES)
      plantTree(builder, [x, heightAt(x, z), z], z < 30 ? 'fir' : 'oak', 6 + (x % 3));
    builder.place('Stream', { kind: 'spring', at: SPRING, rate: 4 });
    builder.configure({ sides: { ...NO_SIDES, south: 'drain' } });
    const world = builder.finish((x, z) => (isInMillPond(x, z) ? MEADOW - 2 : 0));
    world.step(30 * TICKS_PER_SECOND);
    return world;
  },
  rules: {
    brief:
      'The village needs 300 kW from its one stream. A wheel uses only the water that passes it, and only the fall ' +
      'within three columns. Wheels are dear: could a dam, or a channel to the crag, gather the fall in one place?',
    budget: 800,
    stars: [500, 300],
    prices: { build: 1, dig: 1, fixtures: { wheel: 150, lamp: 0, gauge: 0 } },
    protect: HOUSES.map(([x, y, z]): Box => [
      [x - 4, y - 1, z - 4],
      [x + 4, y + 7, z + 4],
    ]),
    release: {},
    seconds: 60,
    goals: [{ kind: 'power', watts: 300_000, after: 45 }],
  },
};
