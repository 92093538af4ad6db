/** A spring on the west side of a valley, a mill on its stream, and a town with an empty cistern on the east side. */
import {
  cacheField,
  COLORS,
  createHills,
  groundStrata,
  lengthOf,
  lerp,
  plantTree,
  smoothstep,
  steepness,
} from '../../terrain/generators/features';
import { buildChapel, buildTimberHouse, plotAt } from '../../terrain/generators/village';
import type { WorldBuilder } from '../../terrain/world-builder';
import { type Box, clamp, type Vec3 } from '../../vector';
import { roundToBed } from '../../voxels/fine-bed';
import { TICKS_PER_SECOND } from '../../water/units';
import { NO_SIDES } from '../../water/world-sides';
import type { Simulation } from '../../world/world';
import type { Level } from './level';

/** A square stone tank, sunk in the ground. Its water reaches `half` columns from its middle. */
interface Tank {
  x: number;
  z: number;
  half: number;
  floor: number;
  rim: number;
}

// Lengths and heights are in voxels, and rates in voxels a second.
const SIZE: Vec3 = [80, 36, 64];
const SPRING: Tank = { x: 14, z: 32, half: 3, floor: 16, rim: 19 };
const CISTERN: Tank = { x: 61, z: 32, half: 2, floor: 9, rim: 12 };
const POND: Tank = { x: 38, z: 54, half: 2, floor: 2, rim: 4 };
const SPRING_RATE = 7;
const MILL_RATE = 3;
/** The height of the two notches by which the spring's pool spills. */
const SILL = 17;
const VALLEY = { x: 38, head: 29 };
/** The streams from the spring's two outlets, as the x, z and bed of each bend. They meet above the pond. */
const STREAMS = [
  [
    [14, 36, SILL - 0.3],
    [15, 41, 15.5],
    [22, 45, 11.5],
    [29, 47, 5.5],
    [36, 48, 3.6],
    [38, 51, 3.1],
    [38, 57, 2.6],
    [40, 64, 1.4],
  ],
  [
    [18, 32, SILL - 0.2],
    [20, 32, 16.2],
    [29, 34, 6.8],
    [34, 37, 4.2],
    [37, 42, 3.8],
    [36, 48, 3.6],
  ],
] as const;
const REACHES = STREAMS.flatMap((bends) => bends.slice(1).map((to, i) => [bends[i], to] as const));

const TOWN = [
  plotAt(72, 12, 41, 'x'),
  plotAt(63, 12, 46, 'z'),
  plotAt(73, 12, 51, 'z'),
  plotAt(64, 12, 57, 'x'),
];
const CHAPEL = plotAt(73, 12, 30, 'z', 4);
const MILL = plotAt(45, 5, 55, 'z');
/** The x and z of each tree. Those on high ground are firs. */
const TREES = [
  [4, 6],
  [12, 3],
  [5, 17],
  [4, 28],
  [5, 41],
  [9, 52],
  [4, 58],
  [19, 57],
  [28, 59],
  [24, 3],
  [52, 3],
  [64, 5],
  [73, 9],
  [42, 41],
] as const;

const hills = createHills(8);

/** Returns the height of the land. The valley ends in the north, so each contour runs round its head. */
function landAt(x: number, z: number): number {
  const floor = 3 + 0.06 * (64 - z);
  const highland = Math.max(smoothstep(50, 30, x), smoothstep(28, 12, z));
  const away = lengthOf(x - VALLEY.x, 1.2 * Math.max(0, VALLEY.head - z));
  const summits = smoothstep(22, 40, away) * (4 + 2.5 * hills(x / 22, z / 22));
  const top = CISTERN.rim + highland * (SPRING.rim - CISTERN.rim + summits);
  return lerp(floor, top, smoothstep(3, 22, away));
}

/** Returns how far a column is from the middle of the nearest stream, and the height of its bed there. */
function nearestStream(x: number, z: number): { away: number; bed: number } {
  let nearest = { away: Infinity, bed: 0 };
  for (const [[fromX, fromZ, fromBed], [toX, toZ, toBed]] of REACHES) {
    const [dx, dz] = [toX - fromX, toZ - fromZ];
    const t = clamp(((x - fromX) * dx + (z - fromZ) * dz) / (dx * dx + dz * dz), 0, 1);
    const away = lengthOf(x - fromX - t * dx, z - fromZ - t * dz);
    if (away < nearest.away) nearest = { away, bed: lerp(fromBed, toBed, t) };
  }
  return nearest;
}

function fromTank({ x, z, half }: Tank, atX: number, atZ: number): number {
  return Math.max(Math.abs(atX - x), Math.abs(atZ - z)) - half;
}

function tankAt(x: number, z: number): Tank | undefined {
  return [SPRING, CISTERN, POND].find((tank) => fromTank(tank, x, z) <= 1);
}

function groundAt(x: number, z: number): number {
  const tank = tankAt(x, z);
  if (tank) {
    const isNotch =
      tank === POND
        ? Math.abs(x - tank.x) <= 1
        : tank === SPRING &&
          STREAMS.some(([[outletX, outletZ]]) => Math.abs(x - outletX) + Math.abs(z - outletZ) <= 1);
    return fromTank(tank, x, z) <= 0 ? tank.floor : isNotch ? tank.floor + 1 : tank.rim;
  }
  const { away, bed } = nearestStream(x, z);
  const bank = bed + 1.2 - 0.8 * Math.max(0, away - 2.2);
  return roundToBed(Math.min(bed + 1.2 * Math.max(0, away - 1), Math.max(landAt(x, z), bank)));
}

function buildValley(builder: WorldBuilder): Simulation {
  const ground = cacheField(SIZE, groundAt);
  const coverAt = (x: number, z: number): string => {
    const patches = hills(x / 12 + 3, z / 12);
    if (tankAt(x, z)) return COLORS.stone;
    if (nearestStream(x, z).away < 1.5) return COLORS.gravel;
    if (steepness(ground, x, z) > 1.1 + 0.2 * patches) return COLORS.rock;
    // The town's side of the valley is parched.
    if (x + 5 * patches > 53 && z + 5 * patches > 21) return patches > 0 ? COLORS.sand : COLORS.gravel;
    if (ground(x, z) > 20 + 2 * patches) return COLORS.upland;
    return patches > 0.2 ? COLORS.meadow : COLORS.grass;
  };
  builder.layGround((x, z) => groundStrata(Math.floor(ground(x, z)), coverAt(x, z)));
  builder.layFineBed(ground);

  [...TOWN, MILL].forEach((house, style) => buildTimberHouse(builder, house, style));
  buildChapel(builder, CHAPEL);
  for (const [x, z] of TREES)
    plantTree(builder, [x, Math.floor(ground(x, z)), z], ground(x, z) > 18 ? 'fir' : 'oak', 6);

  builder.configure({ sides: { ...NO_SIDES, south: 'drain' } });
  builder.place('Spring', { kind: 'spring', at: [SPRING.x - 3, SPRING.floor, SPRING.z], rate: SPRING_RATE });
  builder.place('Mill', { kind: 'sink', at: [POND.x + 1, POND.floor, POND.z], rate: MILL_RATE });
  const world = builder.finish((x, z) => {
    const tank = tankAt(x, z);
    if (tank) return tank === SPRING ? SILL + 0.8 : tank === POND ? POND.floor + 1.2 : 0;
    const { away, bed } = nearestStream(x, z);
    return away < 1.2 ? bed + 0.25 : 0;
  });
  // The stream settles to its steady flow.
  world.step(8 * TICKS_PER_SECOND);
  return world;
}

/** A goal's box is protected, so it leaves out a tank's edge, where a path that ends on the rim may build. */
function middleOf({ x, z, floor, rim }: Tank): Box {
  return [
    [x - 1, floor, z - 1],
    [x + 1, rim - 1, z + 1],
  ];
}

export const aqueduct: Level = {
  version: 1,
  size: SIZE,
  generate: buildValley,
  rules: {
    brief:
      'Lead one stream from the spring to the cistern, with Build → Path. A channel needs a steady fall, on arches ' +
      'or along the hillside. A full pipe can dip and climb. Leave the mill the other stream.',
    budget: 2500,
    stars: [1100, 500],
    prices: { build: 2, dig: 1, fixtures: { gauge: 0 } },
    protect: [],
    release: {},
    seconds: 90,
    goals: [
      { kind: 'wet', name: 'the cistern', box: middleOf(CISTERN), depth: 2, when: 'once' },
      { kind: 'wet', name: 'the mill pond', box: middleOf(POND), depth: 0.7, when: 'always' },
    ],
  },
};
