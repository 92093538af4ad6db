/**
 * A small river's catchment at a true scale, for `docs/players/lesson.md`. The river runs south from a wide basin,
 * through a gorge, to a village. A culvert lies under the gorge, so a dam anywhere in it has an outlet: a hole of a whole
 * voxel would pass several times the flood. The gorge's sandy banks soak up their own rain, which would otherwise make
 * an early peak below the dam.
 */
import { seededRandom } from '../../mix';
import type { Vec3 } from '../../vector';
import { roundToBed } from '../../voxels/fine-bed';
import type { Simulation } from '../../world/world';
import type { WorldBuilder } from '../world-builder';
import { cacheField, COLORS, createHills, groundStrata, lerp, smoothstep } from './features';
import type { FlatGenerator } from './generator';

/** Where things are from north to south, as fractions of the world's depth. */
const ALONG = { narrowing: 0.42, inlet: 0.6, outlet: 0.77, gauge: 0.83, village: 0.86 };
/** The height of the culvert's opening, in layers. It passes about a third of the lesson's flood. */
const CULVERT_GAP = 0.13;
const FOREST = '#3f7a48';
const HEATH = '#b5b169';
/** The village's houses, in columns east of the river and south of its first row. */
const HOUSES = [
  [-4, 0],
  [3, 0],
  [-5, 3],
  [2, 3],
  [6, 4],
  [-3, 6],
  [-8, 6],
  [3, 7],
];

/** The columns that the lesson works with. The culvert runs along `riverX`, between the rows `inlet` and `outlet`. */
export function landmarksOf([width, , depth]: Vec3): Record<keyof typeof ALONG | 'riverX', number> {
  const rows = Object.entries(ALONG).map(([name, share]) => [name, Math.round(share * depth)]);
  return { ...(Object.fromEntries(rows) as typeof ALONG), riverX: width >> 1 };
}

function generate(builder: WorldBuilder, seed: number): Simulation {
  const { size } = builder;
  const [width, height, depth] = size;
  const { narrowing, inlet, outlet, gauge, village, riverX } = landmarksOf(size);
  const [hills, random] = [createHills(seed), seededRandom(seed)];
  const relief = Math.min(1, (height - 8) / 32);
  const culvertLayer = 3;

  const floorAt = (z: number): number =>
    culvertLayer +
    2.2 +
    relief * ((10 * (outlet - z)) / depth + 9 * smoothstep(0.5 * depth, -0.1 * depth, z)) -
    1.8 * smoothstep(outlet, outlet + 3, z);
  /** How far a column is from the river: 1 is the ridge, and the sign tells the bank. */
  const acrossAt = (x: number, z: number): number => {
    const closed = smoothstep(narrowing, inlet + 2, z);
    const bend = 0.07 * width * hills(z / 30, 9) * smoothstep(inlet - 6, narrowing - 6, z);
    const halfWidth = lerp(0.45, 0.12, closed) + 0.25 * smoothstep(gauge - 1, gauge + 9, z);
    return (x - riverX - bend) / (halfWidth * width);
  };
  const ground = cacheField(size, (x, z) => {
    const across = acrossAt(x, z);
    const away = Math.abs(across);
    const spurs = 4 * hills(z / 16, 3 * Math.sign(across)) * smoothstep(inlet, narrowing, z);
    const ridge = relief * (13 + spurs - 9 * smoothstep(outlet, depth, z));
    const rise = 0.25 * Math.min(away, 1) + 0.75 * smoothstep(0, 1, away);
    const level = floorAt(z) + ridge * (rise - 0.9 * smoothstep(1, 4.5, away));
    const isTailrace = x === riverX && z >= outlet;
    const tailrace = culvertLayer + 1 - CULVERT_GAP - 0.05 * (z - outlet);
    return roundToBed(Math.max(1.1, isTailrace ? Math.min(level, tailrace) : level));
  });
  const isCulvert = (x: number, z: number): boolean => x === riverX && z >= inlet && z < outlet;
  const isForest = (x: number, z: number): boolean => {
    const across = acrossAt(x, z) + 0.08 * hills(x / 9, z / 9);
    return across < -0.2 && across > -1 && z > 0.12 * depth + 4 * hills(x / 9, 5) && z < inlet - 5;
  };
  const coverAt = (x: number, z: number): string => {
    if (isForest(x, z)) return FOREST;
    if (z > inlet - 3 + 2 * hills(x / 5, 7) && z <= gauge && Math.abs(acrossAt(x, z)) < 1.3) return HEATH;
    return hills(x / 14 + 40, z / 14) > 0.1 ? COLORS.meadow : COLORS.grass;
  };
  const bedAt = (x: number, z: number): number =>
    isCulvert(x, z) ? roundToBed(culvertLayer + 1 - CULVERT_GAP) : ground(x, z);

  builder.useKind('forest', FOREST);
  builder.useKind('sand', HEATH);
  builder.layGround((x, z) =>
    isCulvert(x, z)
      ? [[culvertLayer, COLORS.concrete]]
      : groundStrata(Math.floor(ground(x, z)), coverAt(x, z)),
  );
  builder.layFineBed(bedAt);
  for (let z = inlet + 1; z < outlet; z++)
    builder.fillRun(riverX, z, culvertLayer + 1, Math.ceil(ground(riverX, z)), COLORS.concrete);
  for (let z = 0; z < depth; z += 3) {
    for (let x = z % 2; x < width; x += 3) {
      const y = Math.floor(ground(x, z));
      if (isForest(x, z) && random() < 0.45) builder.fillRun(x, z, y, y + 2, FOREST);
    }
  }
  for (const [east, south] of HOUSES) {
    const [x, z] = [riverX + east, village + south];
    const eaves = Math.ceil(Math.max(ground(x, z), ground(x + 1, z))) + 1;
    builder.fillBlock([x, z], [x + 1, z], eaves - 3, eaves, COLORS.plaster);
    builder.fillBlock([x, z], [x + 1, z], eaves, eaves + 1, COLORS.roof);
  }
  builder.place('Village', {
    kind: 'gauge',
    at: [riverX, Math.floor(ground(riverX, gauge)), gauge],
    reach: 6,
  });
  builder.configure({ edges: 'drain', soak: null });
  return builder.finish();
}

export const catchment: FlatGenerator = {
  version: 1,
  size: [64, 40, 64],
  scale: { metresPerColumn: 50, metresPerLayer: 1, baseMetres: 100 },
  generate,
};
