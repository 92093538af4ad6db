/** Puts each pass together from its WGSL files, behind the constants that it shares with the TypeScript rules. */
import { MODE_PARTS } from '@spillway/shared/particles/motion';
import { GRAVITY, SUBSTEPS, TOP_SPEED } from '@spillway/shared/particles/particle';
import { MAX_FROM_A_LINK, RAPID, RAPIDS_SHIFT, SPRAY_TRAITS } from '@spillway/shared/particles/spray';
import { END } from '@spillway/shared/water/slots';
import { FREE } from '@spillway/shared/water/sources';
import {
  CAP_HEIGHT,
  DEEP,
  FILM,
  PRESSURE,
  STABLE_CONDUCTANCE,
  TIGHT_TICKS,
} from '@spillway/shared/water/step/constants';
import { ONE, TICKS_PER_SECOND } from '@spillway/shared/water/units';
import { NONE, TILE, TILE_COLUMNS } from '@spillway/shared/world/grid';
import gather from '../../../../../shaders/gather.wgsl?raw';
import grid from '../../../../../shaders/lib/grid.wgsl?raw';
import mix from '../../../../../shaders/lib/mix.wgsl?raw';
import slots from '../../../../../shaders/lib/slots.wgsl?raw';
import sources from '../../../../../shaders/lib/sources.wgsl?raw';
import world from '../../../../../shaders/lib/world.wgsl?raw';
import bursts from '../../../../../shaders/particles/bursts.wgsl?raw';
import motion from '../../../../../shaders/particles/motion.wgsl?raw';
import occupancy from '../../../../../shaders/particles/occupancy.wgsl?raw';
import particle from '../../../../../shaders/particles/particle.wgsl?raw';
import spray from '../../../../../shaders/particles/spray.wgsl?raw';
import patch from '../../../../../shaders/patch.wgsl?raw';
import surface from '../../../../../shaders/surface.wgsl?raw';
import basin from '../../../../../shaders/water/basin.wgsl?raw';
import feeds from '../../../../../shaders/water/feeds.wgsl?raw';
import hash from '../../../../../shaders/water/hash.wgsl?raw';
import heightByte from '../../../../../shaders/water/height-byte.wgsl?raw';
import link from '../../../../../shaders/water/link.wgsl?raw';
import prepare from '../../../../../shaders/water/prepare.wgsl?raw';
import roofedLinks from '../../../../../shaders/water/roofed-links.wgsl?raw';
import skyLinks from '../../../../../shaders/water/sky-links.wgsl?raw';
import state from '../../../../../shaders/water/state.wgsl?raw';
import weather from '../../../../../shaders/water/weather.wgsl?raw';
import { DAMP_DEPTH, LAG, TOP_SHOWN_SPEED, WET_MARGIN } from '../surface';

export const WORKGROUP = 128;
/** Every pass runs in rows of this many threads. For a pass over columns, a row is a tile. */
export const ROW = TILE_COLUMNS;

const constants = Object.entries({
  ...{ WORKGROUP, ROW, TILE, TILE_COLUMNS, NONE, END, ONE, TICKS_PER_SECOND },
  ...{ PRESSURE, TIGHT_TICKS, STABLE_CONDUCTANCE, FILM, DEEP, CAP_HEIGHT, FREE },
  ...{
    SUBSTEPS,
    TOP_SPEED,
    GRAVITY,
    SPRAY_TRAITS,
    RAPID,
    RAPIDS_SHIFT,
    MAX_FROM_A_LINK,
    MODE_PARTS: `array(${MODE_PARTS.join()})`,
  },
  ...{ DAMP_DEPTH, LAG, TOP_SHOWN_SPEED, WET_MARGIN },
}).map(([name, value]) => `const ${name} = ${value};`);

/** The files that say where basins and links are, which nearly every pass begins with. */
const LAYOUT = [world, grid, slots];
const LINK = [state, basin, heightByte, link];

const PASSES = {
  prepare: [...LAYOUT, state, basin, prepare],
  'sky-links': [...LAYOUT, ...LINK, skyLinks],
  'roofed-links': [...LAYOUT, ...LINK, roofedLinks],
  weather: [...LAYOUT, sources, weather],
  feeds: [...LAYOUT, sources, feeds],
  hash: [...LAYOUT, state, mix, hash],
  patch: [patch],
  gather: [gather],
  surface: [...LAYOUT, state, surface],
  motion: [...LAYOUT, state, mix, particle, occupancy, motion],
  spray: [...LAYOUT, state, mix, particle, spray],
  bursts: [mix, particle, bursts],
};

export type PassName = keyof typeof PASSES;

export function sourceOf(name: PassName): string {
  return [...constants, ...PASSES[name]].join('\n');
}
