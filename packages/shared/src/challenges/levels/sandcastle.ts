/** A small bay at low water. A castle with a flag stands between two boulders, well below the high-water mark. */
import { GRASS, LOOSE, PACKED } from '../../sand/layer';
import { applyCommand } from '../../edits/apply';
import {
  cacheField,
  COLORS,
  createHills,
  groundStrata,
  lengthOf,
  lerp,
  smoothstep,
} from '../../terrain/generators/features';
import type { WorldBuilder } from '../../terrain/world-builder';
import { type Box, clamp, type Vec3 } from '../../vector';
import { roundToBed } from '../../voxels/fine-bed';
import { ONE, TICKS_PER_SECOND } from '../../water/units';
import { NO_SIDES } from '../../water/world-sides';
import type { Simulation } from '../../world/world';
import type { Level } from './level';

// Lengths and heights are in voxels.
const SIZE: Vec3 = [64, 24, 64];
const CASTLE = { x: 32, z: 35, court: 4.6, wallAt: 5 };
const FLAG = { foot: 8, top: 14, color: '#e0403a' };
const TIDE = { low: 3, high: 6, seconds: 80 };
const SWELL = { height: 0.6, seconds: 5 };
const SEA_BED = 1.5;
const EROSION = 6;
/** The boulders, each as its x, z, radius and height. The first two are high enough to be part of a sea wall. */
const ROCKS = [
  [17, 37, 7, 5],
  [47, 35, 7, 4.6],
  [9, 46, 3.5, 3],
  [56, 49, 3, 3.2],
  [60, 22, 5, 3],
] as const;

const hills = createHills(5);

/** Returns the height of the beach without its dunes. */
function shoreAt(x: number, z: number): number {
  const curve = 0.004 * (x - CASTLE.x) * (x - CASTLE.x) * smoothstep(62, 45, z);
  return SEA_BED + 5.6 * clamp((61 - z + curve) / 48, 0, 1);
}

function duneAt(x: number, z: number): number {
  return 5 * (0.6 + 0.4 * hills(x / 26 + 9, z / 22)) * smoothstep(16, 4, z + 2 * hills(x / 18, 20));
}

/** Returns the height of the firm ground: a shelf under the sand, and boulders that stand out of it. */
function rockAt(x: number, z: number): number {
  let height = Math.max(SEA_BED, shoreAt(x, z) - 2);
  for (const [middleX, middleZ, radius, tall] of ROCKS) {
    const away = lengthOf(x - middleX, z - middleZ) / radius;
    height = Math.max(height, shoreAt(x, z) + tall * (1 - away * away + 0.2 * hills(x / 9 + 50, z / 9)));
  }
  return roundToBed(height);
}

/** Returns the height of the castle over its court, or null outside it. The gate faces the sea. */
function castleAt(dx: number, dz: number): number | null {
  const [far, near] = [Math.max(Math.abs(dx), Math.abs(dz)), Math.min(Math.abs(dx), Math.abs(dz))];
  if (lengthOf(dx, dz) < 1.9) return FLAG.foot - CASTLE.court + 0.1;
  if (lengthOf(far - CASTLE.wallAt, near - CASTLE.wallAt) < 1.5) return 2.6;
  if (far > CASTLE.wallAt) return null;
  return far < CASTLE.wallAt || (dz > 0 && near < 2) ? 0 : 1.4;
}

function sandAt(x: number, z: number): [surface: number, binding: number] {
  const [dx, dz] = [x - CASTLE.x, z - CASTLE.z];
  const built = castleAt(dx, dz);
  if (built !== null) return [CASTLE.court + built, PACKED];
  const dune = duneAt(x, z);
  const beach = lerp(shoreAt(x, z), CASTLE.court, smoothstep(18, 6, lengthOf(dx, dz)));
  return [beach + dune, dune > 1.4 + 2 * hills(x / 9, z / 9 + 30) && dune > 0.3 ? GRASS : LOOSE];
}

function buildBay(builder: WorldBuilder): Simulation {
  const rock = cacheField(SIZE, rockAt);
  builder.layGround((x, z) => {
    const isBoulder = rock(x, z) > Math.max(shoreAt(x, z) - 1, SEA_BED + 0.01);
    return groundStrata(Math.floor(rock(x, z)), isBoulder ? COLORS.rock : COLORS.sand);
  });
  builder.layFineBed(rock);
  builder.laySand(
    (x, z) => Math.max(0, sandAt(x, z)[0] - rock(x, z)),
    (x, z) => sandAt(x, z)[1],
  );

  const period = TIDE.seconds * TICKS_PER_SECOND;
  builder.configure({
    sides: { ...NO_SIDES, south: 'sea' },
    erosion: EROSION,
    seaLevel: Math.round(((TIDE.low + TIDE.high) / 2) * ONE),
    swell: { height: Math.round(SWELL.height * ONE), period: SWELL.seconds * TICKS_PER_SECOND, phase: 0 },
  });
  const world = builder.finish(() => TIDE.low);
  // A command would start the tide at its middle level.
  world.configure({
    tide: { range: Math.round((TIDE.high - TIDE.low) * ONE), period, phase: 0.75 * period },
  });

  // A builder lays sand on top of all voxels, so the flag is planted afterwards.
  const { x, z } = CASTLE;
  const plant = (low: Vec3, high: Vec3, color: string) =>
    applyCommand(world, { tool: 'add', shape: { box: [low, high] }, color, kind: 'wood' });
  plant([x, FLAG.foot, z], [x, FLAG.top - 1, z], COLORS.wood);
  plant([x + 1, FLAG.top - 3, z], [x + 2, FLAG.top - 1, z], FLAG.color);
  plant([x + 3, FLAG.top - 2, z], [x + 4, FLAG.top - 2, z], FLAG.color);
  return world;
}

/** The box that reaches so many columns from the castle's middle, between two layers. */
function aroundCastle(reach: number, low: number, high: number): Box {
  return [
    [CASTLE.x - reach, low, CASTLE.z - reach],
    [CASTLE.x + reach, high, CASTLE.z + reach],
  ];
}

export const sandcastle: Level = {
  version: 1,
  size: SIZE,
  generate: buildBay,
  rules: {
    brief:
      'The tide will come from behind too. Drag a wall of sand round the castle, about 5 thick. ' +
      'Waves take loose sand fast and packed sand slowly. Turn it into grass, and a lower wall will do.',
    budget: 2000,
    stars: [1300, 950],
    prices: { sand: 1, scoop: 1, packed: 0.25, grass: 0.25, build: 10 },
    protect: [aroundCastle(CASTLE.wallAt + 1, 0, SIZE[1] - 1)],
    release: {},
    seconds: 60,
    goals: [
      {
        kind: 'dry',
        noun: 'courts',
        depth: 0.25,
        places: [{ name: 'the court', box: aroundCastle(CASTLE.wallAt - 1, 4, 5) }],
      },
      { kind: 'stand', name: 'the keep', box: aroundCastle(1, 6, FLAG.top - 1), volume: 20 },
    ],
  },
};
