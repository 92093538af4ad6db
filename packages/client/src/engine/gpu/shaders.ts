/** Puts each pass together from its WGSL files, behind the constants that it shares with the TypeScript rules. */
import { BED_STEP, MODE_PARTS } from '@spillway/shared/particles/motion';
import { GRAVITY, SUBSTEPS, TOP_SPEED } from '@spillway/shared/particles/particle';
import { SPRAY_CONSTANTS } from '@spillway/shared/particles/spray';
import { TRACER_CONSTANTS } from '@spillway/shared/particles/tracers';
import { COVER_DEPTH, GRASS, GRASS_KIND, SAND_KIND } from '@spillway/shared/sand/layer';
import * as SAND_STEP from '@spillway/shared/sand/step/constants';
import { VELOCITY_UNIT } from '@spillway/shared/water/current';
import { PIPE_LOSS, VALVE, VALVE_SHARE } from '@spillway/shared/water/pipes';
import { END } from '@spillway/shared/water/slots';
import { DRAIN, HELD_SEA, INLAND, OPEN_SEA } from '@spillway/shared/water/sources';
import * as STEP from '@spillway/shared/water/step/constants';
import { MAX_EXPONENT, MAX_LOGGED, OCTAVE, WHOLE } from '@spillway/shared/water/step/fixed-point';
import { ONE, SKY, TICKS_PER_SECOND, WALL_FLOOR } from '@spillway/shared/water/units';
import { NONE, TILE, TILE_COLUMNS } from '@spillway/shared/world/grid';
import dissipation from '../../../../../shaders/dissipation.wgsl?raw';
import foam from '../../../../../shaders/foam.wgsl?raw';
import gather from '../../../../../shaders/gather.wgsl?raw';
import feedList from '../../../../../shaders/lib/feed-list.wgsl?raw';
import foamBuffer from '../../../../../shaders/lib/foam-buffer.wgsl?raw';
import grid from '../../../../../shaders/lib/grid.wgsl?raw';
import mix from '../../../../../shaders/lib/mix.wgsl?raw';
import sand from '../../../../../shaders/lib/sand.wgsl?raw';
import slots from '../../../../../shaders/lib/slots.wgsl?raw';
import sources from '../../../../../shaders/lib/sources.wgsl?raw';
import texels from '../../../../../shaders/lib/texels.wgsl?raw';
import world from '../../../../../shaders/lib/world.wgsl?raw';
import mud from '../../../../../shaders/mud.wgsl?raw';
import bursts from '../../../../../shaders/particles/bursts.wgsl?raw';
import motion from '../../../../../shaders/particles/motion.wgsl?raw';
import occupancy from '../../../../../shaders/particles/occupancy.wgsl?raw';
import particle from '../../../../../shaders/particles/particle.wgsl?raw';
import ring from '../../../../../shaders/particles/ring.wgsl?raw';
import spray from '../../../../../shaders/particles/spray.wgsl?raw';
import tracers from '../../../../../shaders/particles/tracers.wgsl?raw';
import patch from '../../../../../shaders/patch.wgsl?raw';
import bed from '../../../../../shaders/sand/bed.wgsl?raw';
import carry from '../../../../../shaders/sand/carry.wgsl?raw';
import feedSand from '../../../../../shaders/sand/feeds.wgsl?raw';
import settle from '../../../../../shaders/sand/settle.wgsl?raw';
import transport from '../../../../../shaders/sand/transport.wgsl?raw';
import sandHash from '../../../../../shaders/sand-hash.wgsl?raw';
import sandSurface from '../../../../../shaders/sand-surface.wgsl?raw';
import surface from '../../../../../shaders/surface.wgsl?raw';
import accelerate from '../../../../../shaders/water/accelerate.wgsl?raw';
import accelerateOpen from '../../../../../shaders/water/accelerate-open.wgsl?raw';
import advection from '../../../../../shaders/water/advection.wgsl?raw';
import basin from '../../../../../shaders/water/basin.wgsl?raw';
import current from '../../../../../shaders/water/current.wgsl?raw';
import feeds from '../../../../../shaders/water/feeds.wgsl?raw';
import fixedPoint from '../../../../../shaders/water/fixed-point.wgsl?raw';
import hash from '../../../../../shaders/water/hash.wgsl?raw';
import heightByte from '../../../../../shaders/water/height-byte.wgsl?raw';
import link from '../../../../../shaders/water/link.wgsl?raw';
import list from '../../../../../shaders/water/list.wgsl?raw';
import lists from '../../../../../shaders/water/lists.wgsl?raw';
import move from '../../../../../shaders/water/move.wgsl?raw';
import pipes from '../../../../../shaders/water/pipes.wgsl?raw';
import sea from '../../../../../shaders/water/sea.wgsl?raw';
import rim from '../../../../../shaders/water/rim.wgsl?raw';
import sides from '../../../../../shaders/water/sides.wgsl?raw';
import state from '../../../../../shaders/water/state.wgsl?raw';
import stepOpen from '../../../../../shaders/water/step-open.wgsl?raw';
import stencil from '../../../../../shaders/water/stencil.wgsl?raw';
import strips from '../../../../../shaders/water/strips.wgsl?raw';
import transfer from '../../../../../shaders/water/transfer.wgsl?raw';
import transferOpen from '../../../../../shaders/water/transfer-open.wgsl?raw';
import outflow from '../../../../../shaders/water/outflow.wgsl?raw';
import walk from '../../../../../shaders/water/walk.wgsl?raw';
import weather from '../../../../../shaders/water/weather.wgsl?raw';
import * as PICTURE from '../constants';
import { TOP_SHOWN_SPEED } from '../surface';

export const WORKGROUP = 128;
/** Every pass runs in rows of this many threads. For a pass over columns, a row is a tile. */
export const ROW = TILE_COLUMNS;

const constants = Object.entries({
  ...{ WORKGROUP, ROW, TILE, TILE_COLUMNS, NONE, END, ONE, TICKS_PER_SECOND },
  ...{ ...STEP, WHOLE, OCTAVE, MAX_LOGGED, MAX_EXPONENT, SKY, WALL_FLOOR, DRAIN, HELD_SEA, OPEN_SEA },
  ...{ PIPE_LOSS, VALVE, VALVE_SHARE },
  ...{ ...SAND_STEP, COVER_DEPTH, GRASS, GRASS_KIND, SAND_KIND, INLAND },
  ...{ SUBSTEPS, TOP_SPEED, GRAVITY, BED_STEP, MODE_PARTS: `array(${MODE_PARTS.join()})` },
  ...{ ...SPRAY_CONSTANTS, ...TRACER_CONSTANTS, ...PICTURE, TOP_SHOWN_SPEED, VELOCITY_UNIT },
}).map(([name, value]) => `const ${name} = ${value};`);

/** The files that say where basins and links are, which nearly every pass begins with. */
const LAYOUT = [world, grid, slots];
const LINK = [state, basin, fixedPoint, heightByte, advection, rim, link];

const PASSES = {
  list: [...LAYOUT, state, sides, lists, list],
  transfer: [...LAYOUT, state, basin, fixedPoint, sides, lists, walk, outflow, transfer],
  'step-open': [...LAYOUT, ...LINK, sides, lists, outflow, strips, transferOpen, accelerateOpen, stepOpen],
  move: [...LAYOUT, state, basin, sides, lists, walk, move],
  accelerate: [...LAYOUT, ...LINK, sides, lists, stencil, accelerate],
  weather: [...LAYOUT, sources, weather],
  pipes: [...LAYOUT, state, basin, sources, pipes],
  feeds: [...LAYOUT, sources, fixedPoint, sea, feedList, feeds],
  hash: [...LAYOUT, state, mix, hash],
  carry: [...LAYOUT, state, basin, fixedPoint, sides, sand, transport, carry],
  settle: [world, sand, bed, settle],
  'feed-sand': [world, sand, bed, feedList, feedSand],
  patch: [sand, patch],
  gather: [gather],
  'sand-hash': [...LAYOUT, mix, sandHash],
  foam: [...LAYOUT, state, current, texels, foamBuffer, foam],
  mud: [...LAYOUT, state, current, fixedPoint, sand, transport, texels, mud],
  'sand-surface': [world, sand, texels, sandSurface],
  surface: [...LAYOUT, state, current, texels, foamBuffer, surface],
  dissipation: [...LAYOUT, state, current, dissipation],
  motion: [...LAYOUT, state, mix, particle, occupancy, motion],
  spray: [...LAYOUT, state, mix, particle, ring, spray],
  bursts: [mix, particle, ring, bursts],
  tracers: [...LAYOUT, state, current, mix, particle, tracers],
};

export type PassName = keyof typeof PASSES;

export const PASS_NAMES = Object.keys(PASSES) as PassName[];

/** The passes that update what is drawn of the water and the sand, in order. */
export function surfacePasses(hasSand: boolean): PassName[] {
  return hasSand ? ['foam', 'mud', 'sand-surface', 'surface'] : ['foam', 'surface'];
}

export function sourceOf(name: PassName): string {
  return [...constants, ...PASSES[name]].join('\n');
}
