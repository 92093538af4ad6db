/**
 * A lake behind a ridge of rock, whose gap is closed by a bank of sand with no spillway. The ridge is thinnest in the
 * west, above the village. In the east it is thicker, and falls to the river.
 */
import { GRASS } from '../../sand/layer';
import {
  cacheField,
  COLORS,
  createHills,
  groundStrata,
  lengthOf,
  lerp,
  plantTree,
  smoothstep,
} from '../../terrain/generators/features';
import { buildTimberHouse, type Plot, plotAt, useTimber } from '../../terrain/generators/village';
import type { WorldBuilder } from '../../terrain/world-builder';
import type { Box, Vec3 } from '../../vector';
import { roundToBed } from '../../voxels/fine-bed';
import { TICKS_PER_SECOND } from '../../water/units';
import { NO_SIDES } from '../../water/world-sides';
import type { Simulation } from '../../world/world';
import type { Level } from './level';

// Lengths and heights are in voxels.
const SIZE: Vec3 = [64, 32, 64];
const LAKE = { x: 32, z: 18, level: 10 };
const DAM = { x: 30, z: 28, crest: 12.3, slope: 0.9 };
const RIDGE_TOP = 13;
const EROSION = 8;

const HOUSES = [
  plotAt(14, 5, 44, 'x'),
  plotAt(27, 5, 46, 'x'),
  plotAt(10, 5, 55, 'z'),
  plotAt(22, 5, 56, 'x'),
];
const INN = plotAt(29, 12, 7, 'x');
/** The river comes into the lake here, with the rain of all the hills upstream. */
const INLET = { x: 44, z: 4, bed: 6.6, catchment: 19_000 };
/** The design storm, as the second at which each rate of rain begins. The calm before it lets a low cut drain the lake. */
const STORM = [
  [12, 3],
  [16, 6],
  [56, 3],
  [60, 0],
] as const;
const SECONDS = 75;
/** The x and z of each tree. Those north of the dam are firs. */
const TREES = [
  [3, 4],
  [3, 15],
  [12, 6],
  [19, 3],
  [60, 9],
  [58, 2],
  [61, 18],
  [3, 46],
  [34, 58],
  [60, 57],
] as const;

const hills = createHills(3);

/** Returns how far a column is from the middle of the river, which runs from the dam's foot to the south-east. */
function fromRiver(x: number, z: number): number {
  return Math.abs(x - lerp(DAM.x + 4, 49, smoothstep(32, 50, z)));
}

function plainAt(x: number, z: number): number {
  const river = 2.4 * smoothstep(12, 2, fromRiver(x, z)) * smoothstep(32, 44, z);
  const flanks = 3 * smoothstep(7, -3, x) + 4 * smoothstep(55, 66, x);
  return 5 - 0.025 * (z - 30) - river + flanks;
}

function basinAt(x: number, z: number): number {
  const away = lengthOf((x - LAKE.x) / 27, Math.max(0, 22 - z) / 10) + 0.05 * hills(x / 16, z / 16);
  const summits = smoothstep(1.1, 1.6, away) * (3.5 + 2.5 * hills(x / 24 + 7, z / 24));
  const land = 5 + 9.5 * smoothstep(0.5, 1.3, away) + summits;
  const fromInn = lengthOf(Math.max(0, Math.abs(x - INN.at[0]) - 3), z - INN.at[2] - 2);
  const inlet = INLET.bed + 1.1 * Math.max(0, Math.abs(x - INLET.x) - 3);
  return Math.min(inlet, lerp(land, INN.at[1] - 0.1, smoothstep(7, 3, fromInn)));
}

/** The ridge has a flat top and cliffs down to the lake's level, so that one drag on it cuts a clean spillway. */
function ridgeAt(x: number, z: number): number {
  const pastCliff = Math.abs(z - DAM.z) - (x < DAM.x ? 2 : 3);
  const top = RIDGE_TOP + Math.round(5 * smoothstep(23, 34, Math.abs(x - LAKE.x)));
  const height = pastCliff > 0 ? top - 2.2 - (1.1 + 0.3 * hills(x / 7, z / 7 + 40)) * pastCliff : top;
  return Math.min(height, 5 + 1.2 * Math.max(0, Math.abs(x - DAM.x) - 3));
}

function lowlandAt(x: number, z: number): number {
  return lerp(basinAt(x, z), plainAt(x, z), smoothstep(DAM.z - 2, DAM.z + 9, z));
}

function buildReservoir(builder: WorldBuilder): Simulation {
  const ground = cacheField(SIZE, (x, z) => roundToBed(Math.max(lowlandAt(x, z), ridgeAt(x, z))));
  const damAt = (x: number, z: number): number => {
    const fall = Math.max(0, Math.abs(z - DAM.z) - 1) + Math.max(0, Math.abs(x - DAM.x) - 9);
    return Math.max(0, DAM.crest - DAM.slope * fall - ground(x, z));
  };
  const coverAt = (x: number, z: number): string => {
    if (damAt(x, z) > 0 || ridgeAt(x, z) > lowlandAt(x, z)) return COLORS.rock;
    if (z < DAM.z && ground(x, z) < LAKE.level + 0.6) return COLORS.sand;
    if (z > DAM.z && fromRiver(x, z) < 3.5) return COLORS.gravel;
    if (ground(x, z) > 15) return COLORS.upland;
    return hills(x / 12 + 3, z / 12) > 0.2 ? COLORS.meadow : COLORS.grass;
  };
  builder.layGround((x, z) => groundStrata(Math.floor(ground(x, z)), coverAt(x, z)));
  builder.layFineBed(ground);
  builder.laySand(damAt, () => GRASS);

  useTimber(builder);
  [...HOUSES, INN].forEach((house, style) => buildTimberHouse(builder, house, style));
  for (const [x, z] of TREES)
    plantTree(builder, [x, Math.floor(ground(x, z)), z], z < DAM.z ? 'fir' : 'oak', 6);

  builder.configure({ sides: { ...NO_SIDES, south: 'drain' }, erosion: EROSION });
  builder.place('River', {
    kind: 'spring',
    at: [INLET.x, LAKE.level - 1, INLET.z],
    rate: 0,
    catchment: INLET.catchment,
  });
  return builder.finish((_, z) => (z <= DAM.z ? LAKE.level : 0));
}

/** A house and the strip round its walls, from its floor up. Water against a wall counts as a flood. */
function siteOf({ at: [x, y, z], ridge, halfLength, halfWidth }: Plot): Box {
  const [dx, dz] = ridge === 'x' ? [halfLength, halfWidth] : [halfWidth, halfLength];
  return [
    [x - dx - 1, y, z - dz - 1],
    [x + dx + 1, y + 1, z + dz + 1],
  ];
}

const HOUSE_NAMES = ['the farm', 'the bakery', 'the forge', 'the school'];

export const spillway: Level = {
  version: 1,
  size: SIZE,
  generate: buildReservoir,
  rules: {
    brief:
      'An earth dam fails if a flood tops it. Cut a spillway in the rock ridge, or line one through the dam, away ' +
      'from the village. Make it wide enough for 60 m³/s, and no lower than the lake, 3 m under the ridge.',
    budget: 1200,
    stars: [400, 180],
    prices: { dig: 1, build: 2, sand: 1, scoop: 0.5, packed: 0, grass: 0, fixtures: { gauge: 0 } },
    // The inn shares this shore with the river's mouth, so no wall can come between them.
    protect: [
      [
        [22, 0, 0],
        [54, SIZE[1] - 1, 15],
      ],
    ],
    release: {
      storm: {
        rain: 0,
        ticks: SECONDS * TICKS_PER_SECOND,
        table: STORM.map(([second, rain]) => [second * TICKS_PER_SECOND, rain]),
      },
    },
    seconds: SECONDS,
    goals: [
      {
        kind: 'dry',
        noun: 'houses',
        depth: 0.2,
        places: [
          ...HOUSES.map((house, i) => ({ name: HOUSE_NAMES[i], box: siteOf(house) })),
          { name: 'the inn by the lake', box: siteOf(INN) },
        ],
      },
      {
        kind: 'wet',
        name: 'the lake',
        box: [
          [LAKE.x - 6, LAKE.level - 3, LAKE.z - 1],
          [LAKE.x + 6, DAM.crest | 0, LAKE.z],
        ],
        depth: 2.9,
        when: 'always',
      },
    ],
  },
};
