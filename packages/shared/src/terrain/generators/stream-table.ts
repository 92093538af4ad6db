/** A tray of sand with a spring at its head and a sea at its foot. `stream-table-plan.ts` has its measurements. */
import { ONE } from '../../water/units';
import { NO_SIDES } from '../../water/world-sides';
import type { Simulation } from '../../world/world';
import type { WorldBuilder } from '../world-builder';
import type { FlatGenerator } from './generator';
import {
  CONTROLS,
  freshSandOf,
  INLET,
  isInTray,
  rimOf,
  TABLE_SIZE,
  TRAY_FLOOR,
  TRAY_WALL,
} from './stream-table-plan';

const STEEL = '#34434f';
const LINING = '#dfe6e8';
/** The inside of the far wall is striped every ten columns, as a ruler. */
const RULER = ['#f4f2ec', '#d5d9d8'];
const TRIM = '#2f8f9d';
const GLASS = '#dff1f5';
/** Sand moves this much faster than in other worlds, so that an experiment takes a minute or two. */
const EROSION = 8;
/** Manning's n of a rippled bed. On smoother sand the water runs as a thin sheet, and cuts no channel. */
const ROUGHNESS = 0.05;

/** Builds the tray. Its south wall is glass, so that the sand can be seen from the side. */
function buildTray(builder: WorldBuilder): void {
  const { size } = builder;
  const [rim, south] = [rimOf(size), size[2] - TRAY_WALL];
  builder.layGround((x, z) => {
    const base = [TRAY_FLOOR - 1, STEEL] as const;
    if (isInTray(size, x, z)) return [base, [TRAY_FLOOR, LINING]];
    if (z >= south && x >= TRAY_WALL) return [base, [TRAY_FLOOR, TRIM]];
    const isOutside = x === 0 || z === 0 || z >= south;
    return [base, [rim - 1, isOutside ? STEEL : RULER[Math.floor(x / 10) & 1]], [rim, TRIM]];
  });
  const pane = [
    [TRAY_WALL, TRAY_FLOOR, south],
    [size[0] - 1, rim - 1, size[2] - 1],
  ] as const;
  builder.add({ box: pane }, GLASS, 'glass');
}

function generate(builder: WorldBuilder, seed: number): Simulation {
  const { size } = builder;
  const seaLevel = CONTROLS.baseLevel.start;
  buildTray(builder);
  const surfaceAt = freshSandOf(size, seed, CONTROLS.slope.start);
  builder.laySand((x, z) => (isInTray(size, x, z) ? Math.max(0, surfaceAt(x, z) - TRAY_FLOOR) : 0));
  builder.configure({
    sides: { ...NO_SIDES, east: 'sea' },
    seaLevel: seaLevel * ONE,
    erosion: EROSION,
    roughness: ROUGHNESS,
  });
  builder.place(INLET, {
    kind: 'spring',
    at: [TRAY_WALL + 2, rimOf(size) - 1, size[2] >> 1],
    rate: CONTROLS.discharge.start,
  });
  return builder.finish(() => seaLevel);
}

export const streamTable: FlatGenerator = { version: 1, size: TABLE_SIZE, generate };
