/**
 * A ridge between two harbours, with a canal over it from west to east. The summit's pool has a shut gate at each end,
 * and from each a dry, stepped cut leads down to the sea. The stream cannot refill two long chambers in time, so they
 * must be made smaller, or the boat must get down with none.
 */
import {
  buildHouse,
  COLORS,
  createHills,
  groundStrata,
  lengthOf,
  lerp,
  plantTree,
  plantWoods,
  smoothstep,
} from '../../terrain/generators/features';
import type { WorldBuilder } from '../../terrain/world-builder';
import type { Box, Vec3 } from '../../vector';
import { ONE } from '../../water/units';
import { NO_SIDES } from '../../water/world-sides';
import type { Level } from './level';

const SIZE: Vec3 = [96, 32, 48];
/** The row that the boat sails along, and how far the cut reaches to each side of it. */
const CANAL_Z = 30;
const HALF_WIDTH = 2;
const SEA = { floor: 4, level: 5.5 };
const SUMMIT = { floor: 7, level: 9.5, bank: 11 };
/** These are in columns from the nearer end of the world, which is symmetric about the ridge. */
const [QUAY, STEP, SILL, TOP_GATE] = [17, 25, 31, 36];
const POOL = { z: 25, halfLength: 9.6, halfWidth: 10.5 };
const STREAM = { x: 47, z: 4, rate: 1 };

const hills = createHills(7);

function fromEnd(x: number): number {
  return Math.min(x, SIZE[0] - 1 - x);
}

/** Each of these gives the distance in columns from the edge of some water. It is 0 or less in that water. */
function fromCut(z: number): number {
  return Math.abs(z - CANAL_Z) - HALF_WIDTH;
}

function fromHarbour(x: number, z: number): number {
  return (lengthOf(fromEnd(x) / QUAY, (z - CANAL_Z + 2) / 15) - 1) * 15;
}

function fromPool(x: number, z: number): number {
  return (lengthOf((x - 47.5) / POOL.halfLength, (z - POOL.z) / POOL.halfWidth) - 1) * POOL.halfLength;
}

function fromStream(x: number, z: number): number {
  return Math.max(Math.abs(x - STREAM.x) - 1, STREAM.z - 1 - z, z - POOL.z);
}

function cutFloor(x: number): number {
  return fromEnd(x) < STEP ? SEA.floor : fromEnd(x) < SILL ? SUMMIT.floor - 1 : SUMMIT.floor;
}

function streamBed(z: number): number {
  return SUMMIT.bank - 1 + Math.max(0, Math.floor((POOL.z - POOL.halfWidth - z) / 2));
}

function groundAt(x: number, z: number): number {
  if (fromHarbour(x, z) <= 0) return SEA.floor;
  if (fromCut(z) <= 0) return cutFloor(x);
  if (fromPool(x, z) <= 0) return SUMMIT.floor;
  if (fromStream(x, z) <= 0) return streamBed(z);
  const slope = lerp(7, SUMMIT.bank, smoothstep(13, 21, fromEnd(x)));
  // The south side falls away, so that it hides nothing from the camera.
  const ridge =
    z < CANAL_Z ? 1 + smoothstep(12, 44, fromEnd(x)) * lerp(9, 1, smoothstep(0, 20, z)) : (7 - slope) / 1.5;
  const fromWater = Math.min(fromHarbour(x, z), fromCut(z), fromPool(x, z));
  const height = slope + (ridge + hills(x / 24, z / 24)) * smoothstep(2, 11, fromWater);
  return Math.round(fromStream(x, z) <= 2 ? Math.max(height, streamBed(z) + 2) : height);
}

function coverAt(x: number, z: number): string {
  if (fromHarbour(x, z) <= 1.5) return COLORS.sand;
  if (fromCut(z) <= 0 || fromPool(x, z) <= 0) return COLORS.ochre;
  if (fromCut(z) <= 1) return COLORS.stone;
  if (fromStream(x, z) <= 0) return COLORS.rock;
  if (z > CANAL_Z && fromCut(z) <= 3) return COLORS.gravel;
  return hills(x / 14 + 3, z / 14) > 0.2 ? COLORS.meadow : COLORS.grass;
}

function addScenery(builder: WorldBuilder): void {
  const houses = [
    [7, 7],
    [88, 7],
    [30, 20],
  ];
  for (const [x, z] of houses) buildHouse(builder, [x, groundAt(x, z + 2), z]);
  for (const x of [22, 65, 74]) plantTree(builder, [x, groundAt(x, 20), 20], 'oak', 6);
  plantWoods(builder, 3, SUMMIT.bank + 2, (x, z) => {
    const fromWater = Math.min(fromHarbour(x, z), fromCut(z) - 4, fromPool(x, z), fromStream(x, z));
    const isClear = z < CANAL_Z && fromWater > 3 && houses.every(([hx, hz]) => lengthOf(x - hx, z - hz) > 8);
    return isClear ? groundAt(x, z) : null;
  });
}

/** All of the world between two x. */
function band(west: number, east: number): Box {
  return [
    [west, 0, 0],
    [east, SIZE[1] - 1, SIZE[2] - 1],
  ];
}

export const locks: Level = {
  version: 1,
  size: SIZE,
  generate(builder) {
    builder.layGround((x, z) => {
      const [ground, cover] = [groundAt(x, z), coverAt(x, z)];
      return cover === COLORS.stone || cover === COLORS.ochre
        ? [[ground, cover]]
        : groundStrata(ground, cover);
    });
    addScenery(builder);
    for (const [id, x] of [
      ['West gate', TOP_GATE],
      ['East gate', SIZE[0] - 1 - TOP_GATE],
    ] as const) {
      const box: Box = [
        [x, SUMMIT.floor, CANAL_Z - HALF_WIDTH],
        [x, SUMMIT.bank - 1, CANAL_Z + HALF_WIDTH],
      ];
      builder.place(id, { kind: 'gate', box, height: SUMMIT.bank - SUMMIT.floor });
    }
    builder.place('Stream', {
      kind: 'spring',
      at: [STREAM.x, streamBed(STREAM.z), STREAM.z],
      rate: STREAM.rate,
    });
    builder.place('Boat', { kind: 'boat', at: [12, SEA.floor + 1, CANAL_Z], course: 'east' });
    builder.configure({ sides: { ...NO_SIDES, west: 'sea', east: 'sea' }, seaLevel: SEA.level * ONE });
    return builder.finish((x, z, floor) => {
      if (floor === SEA.floor) return SEA.level;
      return fromEnd(x) > TOP_GATE && floor === SUMMIT.floor ? SUMMIT.level : 0;
    });
  },
  rules: {
    brief:
      'Get the boat over the hill. Two gates in a row, both worked by Boats, make a lock. ' +
      'Each lock drinks its fill from the summit pool, so keep them small.',
    budget: 500,
    stars: [300, 170],
    prices: { build: 1, dig: 1, fixtures: { gate: 30, gauge: 0 } },
    protect: [band(0, QUAY - 2), band(TOP_GATE, SIZE[0] - 1 - TOP_GATE)],
    adjustable: ['West gate', 'East gate'],
    release: {},
    seconds: 75,
    goals: [
      {
        kind: 'reach',
        name: 'the east harbour',
        boat: 'Boat',
        box: [
          [SIZE[0] - QUAY + 1, SEA.floor, CANAL_Z - 8],
          [SIZE[0] - 3, SEA.floor + 3, CANAL_Z + 5],
        ],
      },
      {
        kind: 'wet',
        name: 'the summit pool',
        box: [
          [43, SUMMIT.floor, POOL.z - 6],
          [52, SUMMIT.bank - 1, POOL.z + 2],
        ],
        depth: 1.9,
        when: 'always',
      },
    ],
  },
};
