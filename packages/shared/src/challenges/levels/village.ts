/**
 * A tarn bursts down a gorge. Its brook turns south at the gorge's mouth, but the flood runs straight on, to six houses.
 * A levee can turn it into the brook's meadow, and a cut through the saddle can send it down the dry vale.
 */
import {
  cacheField,
  COLORS,
  createHills,
  groundStrata,
  isFertile,
  lengthOf,
  lerp,
  plantTree,
  plantWoods,
  smoothstep,
  steepness,
} from '../../terrain/generators/features';
import { buildChapel, buildTimberHouse, type Plot, useTimber } from '../../terrain/generators/village';
import type { WorldBuilder } from '../../terrain/world-builder';
import { type Box, clamp, type Vec3 } from '../../vector';
import { roundToBed } from '../../voxels/fine-bed';
import { NO_SIDES } from '../../water/world-sides';
import type { Level } from './level';

const SIZE: Vec3 = [80, 32, 88];
const SEED = 7;

/** The points along a valley, each with the height of its floor and half of that floor's width. */
type Course = readonly (readonly [x: number, z: number, floor: number, halfWidth: number])[];

const TARN: Course = [
  [15, 8, 9.4, 2.5],
  [24, 9, 9.2, 3.5],
  [37, 7, 9.4, 2],
];
const GORGE: Course = [
  [24, 10, 9, 3],
  [24, 18, 9, 3.5],
  [23, 28, 8.3, 3.5],
  [30, 34, 8.1, 3.5],
  [42, 40, 7, 4.5],
];
const GREEN: Course = [
  [42, 40, 7, 4.5],
  [48, 44, 7.6, 5],
  [57, 58, 6.4, 9],
  [57, 72, 5.3, 14],
  [57, 92, 4.3, 15],
];
const MEADOW: Course = [
  [39, 43, 6.3, 2.5],
  [36, 55, 4.6, 3.5],
  [35, 70, 3.3, 4],
  [34, 92, 2, 4],
];
const BROOK: Course = [
  [24, 19, 8.7, 0.8],
  [23, 28, 7.8, 0.8],
  [30, 34, 7.6, 0.8],
  [39, 39, 6.6, 0.8],
  [40, 46, 5.7, 0.8],
  [36, 55, 4.1, 1],
  [37, 63, 3.3, 1],
  [33, 73, 2.6, 1],
  [35, 82, 2, 1],
  [34, 92, 1.4, 1],
];
const DRY_VALE: Course = [
  [19, 43, 6, 1.5],
  [14, 54, 5, 3.5],
  [12, 70, 4, 4],
  [14, 92, 2.6, 4],
];

const DAM = { z: 16, west: 14, east: 34, top: 13 };
const SLUICE: Box = [
  [23, 9, DAM.z],
  [25, DAM.top - 1, DAM.z],
];
const TARN_LEVEL = 12.7;
/** Nothing north of this row can be changed, or a plug in the sluice would win for next to nothing. */
const FIRST_FREE_ROW = 23;

const HOUSES = [
  ['the inn', 56, 55, 'x'],
  ['the bakery', 66, 61, 'z'],
  ['the mill', 50, 66, 'z'],
  ['the school', 60, 70, 'x'],
  ['the forge', 50, 79, 'x'],
  ['the farm', 65, 80, 'z'],
] as const;
const CHAPEL = [68, 40] as const;
const ORCHARD = [
  [72, 71],
  [58, 85],
  [44, 73],
  [28, 62],
  [27, 80],
] as const;

/** How far a column lies outside a valley's floor, and the height of the floor there. */
function nearest(course: Course, x: number, z: number): { outside: number; floor: number } {
  let best = { outside: Infinity, floor: 0 };
  for (let i = 1; i < course.length; i++) {
    const [from, to] = [course[i - 1], course[i]];
    const [runX, runZ] = [to[0] - from[0], to[1] - from[1]];
    const t = clamp(((x - from[0]) * runX + (z - from[1]) * runZ) / (runX * runX + runZ * runZ), 0, 1);
    const outside = lengthOf(x - from[0] - t * runX, z - from[1] - t * runZ) - lerp(from[3], to[3], t);
    if (outside < best.outside) best = { outside, floor: lerp(from[2], to[2], t) };
  }
  return best;
}

const hills = createHills(SEED);

function landAt(x: number, z: number): number {
  const valley = (course: Course, slope: number): number => {
    const { outside, floor } = nearest(course, x, z);
    const away = Math.max(0, outside);
    // The side curves up from the floor, and is straight from there on.
    return floor + (slope * away * away) / (away + 1);
  };
  const upland = lerp(18, 8.5, smoothstep(12, 78, z)) + 1.6 * hills(x / 30, z / 30);
  const valleys = Math.min(
    valley(TARN, 1.5),
    valley(GORGE, 1),
    valley(GREEN, 0.5),
    valley(MEADOW, 0.6),
    valley(BROOK, 0.9),
    valley(DRY_VALE, 0.7),
  );
  // A smooth minimum rounds the shoulders of the hills.
  const blend = Math.max(0, 3 - Math.abs(upland - valleys));
  return roundToBed(Math.min(upland, valleys) - (blend * blend) / 12);
}

const PLOTS = HOUSES.map(([name, x, z, ridge]) => {
  const plot: Plot = { at: [x, Math.ceil(landAt(x, z)), z], ridge, halfLength: 3, halfWidth: 2 };
  const [alongX, alongZ] = ridge === 'x' ? [4, 3] : [3, 4];
  const box: Box = [
    [x - alongX, plot.at[1] - 2, z - alongZ],
    [x + alongX, plot.at[1] + 6, z + alongZ],
  ];
  return { name, plot, box };
});

function coverAt(ground: (x: number, z: number) => number, x: number, z: number): string {
  const patches = hills(x / 12 + 9, z / 12);
  if (z < DAM.z && ground(x, z) < TARN_LEVEL + 0.4) return COLORS.sand;
  if (nearest(BROOK, x, z).outside < 0.7) return COLORS.gravel;
  if (steepness(ground, x, z) > 0.95 + 0.15 * patches) return COLORS.rock;
  if (ground(x, z) > 12.5 + 2 * patches) return COLORS.upland;
  const isLowland = Math.min(nearest(MEADOW, x, z).outside, nearest(DRY_VALE, x, z).outside) < 1;
  return isLowland || patches > 0.4 ? COLORS.meadow : COLORS.grass;
}

function buildDam(builder: WorldBuilder): void {
  const { z, west, east, top } = DAM;
  const [[gateWest, sill], [gateEast]] = SLUICE;
  builder.fillBlock([west, z], [east, z + 1], sill - 2, top, COLORS.stone);
  builder.fillBlock([gateWest, z], [gateEast, z + 1], sill, top);
  for (const x of [gateWest - 1, gateEast + 1])
    builder.fillBlock([x, z], [x, z + 2], sill - 2, top + 2, COLORS.concrete);
  builder.place('Sluice', { kind: 'gate', box: SLUICE, height: top - sill });
}

function buildVillage(builder: WorldBuilder, ground: (x: number, z: number) => number): void {
  const onGround = (x: number, z: number): Vec3 => [x, Math.floor(ground(x, z)), z];
  useTimber(builder);
  PLOTS.forEach(({ plot }, i) => buildTimberHouse(builder, plot, i + (i >> 2)));
  const [x, y, z] = onGround(...CHAPEL);
  buildChapel(builder, { at: [x, y + 1, z], ridge: 'x', halfLength: 4, halfWidth: 2 });
  for (const [x, z] of ORCHARD) plantTree(builder, onGround(x, z), 'oak', 6);
  plantWoods(builder, SEED, 13, (x, z) => {
    const isOpen =
      [TARN, GORGE, GREEN, MEADOW, DRY_VALE].some((course) => nearest(course, x, z).outside < 6) ||
      lengthOf(x - CHAPEL[0], z - CHAPEL[1]) < 10;
    return !isOpen && isFertile(coverAt(ground, x, z)) ? onGround(x, z)[1] : null;
  });
}

export const village: Level = {
  version: 1,
  size: SIZE,
  generate(builder) {
    const ground = cacheField(SIZE, landAt);
    builder.layGround((x, z) => groundStrata(Math.floor(ground(x, z)), coverAt(ground, x, z)));
    builder.layFineBed(ground);
    buildDam(builder);
    buildVillage(builder, ground);
    builder.configure({ sides: { ...NO_SIDES, south: 'drain' } });
    builder.place('Meltwater', { kind: 'spring', at: [36, 10, 7], rate: 0 });
    return builder.finish((x, z) => {
      const brook = nearest(BROOK, x, z);
      return z < DAM.z ? TARN_LEVEL : brook.outside < 0.7 ? brook.floor + 0.15 : 0;
    });
  },
  rules: {
    brief:
      'The lake is full, and its sluice is about to open. Keep all six houses dry: build a wall that turns the ' +
      'flood, or dig it another way down. Release first to see where it goes, and then Retry.',
    budget: 600,
    stars: [300, 150],
    prices: { build: 1, dig: 1, fixtures: { gauge: 0 } },
    protect: [
      [
        [0, 0, 0],
        [SIZE[0] - 1, SIZE[1] - 1, FIRST_FREE_ROW - 1],
      ],
    ],
    release: {
      adjust: [
        ['Sluice', { height: 0 }],
        ['Meltwater', { rate: 15 }],
      ],
    },
    seconds: 30,
    goals: [{ kind: 'dry', noun: 'houses', places: PLOTS.map(({ name, box }) => ({ name, box })) }],
  },
};
