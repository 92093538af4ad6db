/** Reads the bed and the water along a section. Lengths are in voxels, and time is in seconds. */
import { fixturesOf } from '@spillway/shared/fixtures/fixture';
import { wallOf } from '@spillway/shared/fixtures/gate';
import { bedSpan, sandDepthOf } from '@spillway/shared/sand/layer';
import type { Box } from '@spillway/shared/vector';
import type { WaterBackend } from '@spillway/shared/water/backend';
import { velocityOf, type WaterState } from '@spillway/shared/water/current';
import type { FlowSettings } from '@spillway/shared/water/settings';
import { ceilingOf, floorOf, type Slots } from '@spillway/shared/water/slots';
import { headOf } from '@spillway/shared/water/step/basin';
import { coefficientsOf } from '@spillway/shared/water/step/coefficients';
import { FILM } from '@spillway/shared/water/step/constants';
import { froudeNumber, velocityHead } from '@spillway/shared/water/theory';
import { ONE, TICKS_PER_SECOND } from '@spillway/shared/water/units';
import { DIRECTIONS, NONE } from '@spillway/shared/world/grid';
import { ruleScaleOf } from '@spillway/shared/world/scale';
import type { World } from '@spillway/shared/world/world';
import type { Engine } from '../engine/engine';
import type { Station } from './stations';

/** Shallower water counts as dry, or less where the world's film is thinner. It is a film that clings to the ground, whose Froude number means nothing. */
const WET_DEPTH = 0.01;

/** A basin, as heights. */
export interface Layer {
  /** The bed, which is the top of any sand. */
  floor: number;
  ceiling: number;
  /** The basin's sand word, if it has any sand. */
  sand?: number;
  /** The top of its water, or null if it is dry. */
  level: number | null;
}

/** The flow in one wet basin. */
export interface Stream {
  depth: number;
  /** The free surface or, where the water fills a pipe, the level that it would rise to. */
  surface: number;
  energy: number;
  speed: number;
  /** The discharge for each unit of width: toward the line's end, and across the line to its right. */
  along: number;
  across: number;
  /** Null in a full pipe, which has no surface to carry waves. */
  froude: number | null;
}

export interface Sample extends Station {
  /** All the column's basins, from the sky down. */
  layers: Layer[];
  /** The basin that the curves follow: the wet one nearest to the line, or with none, the nearest. */
  followed: Layer;
  stream: Stream | null;
  /** The bottom and the top of each gate that stands here. */
  gates: [bottom: number, top: number][];
}

export interface Profile {
  tick: number;
  gravity: number;
  samples: Sample[];
}

/** Gravity in voxels a second squared. Fluidity is g·dt². */
function gravityIn({ fluidity }: FlowSettings): number {
  return (fluidity * TICKS_PER_SECOND ** 2) / ONE;
}

/**
 * Reads the water as it is at this call, which is that of `tick`. Resolves to null if an edit gave the line other basins
 * meanwhile.
 */
export async function readProfile(
  world: World<WaterBackend>,
  engine: Pick<Engine, 'readSlots' | 'readSand'>,
  stations: readonly Station[],
  tick = world.tick,
): Promise<Profile | null> {
  const { basins } = world;
  const gravity = gravityIn(world.settings);
  const slots = slotsAround(basins, stations);
  const beds = world.water.hasSand
    ? columnsAround(basins, stations).flatMap((column) => basins.chain(column))
    : [];
  const [words, sandWords] = await Promise.all([
    engine.readSlots(Int32Array.from(slots)),
    beds.length > 0 ? engine.readSand(Int32Array.from(beds)) : [],
  ]);
  if (slots.join() !== slotsAround(basins, stations).join()) return null;
  const state: number[] = [];
  slots.forEach((slot, i) => (state[slot] = words[i]));
  const sand = new Map(beds.map((basin, i) => [basin, sandWords[i]]));
  const walls = fixturesOf(world.fixtures, 'gate').flatMap(([, gate]) => {
    const wall = wallOf(gate);
    return wall ? [wall] : [];
  });
  const water = {
    slots: withSand(basins, slots, sand),
    state,
    sand,
    coefficients: coefficientsOf({ ...world.settings, scale: ruleScaleOf(world.spec) }),
  };
  const samples = stations.map((station) => sampleAt(water, station, gravity, walls));
  return { tick, gravity, samples };
}

/** The height of the firm ground under a basin's sand. */
export function firmFloorOf({ floor, sand = 0 }: Layer): number {
  return floor - sandDepthOf(sand) / ONE;
}

/** Whether the followed basins of two neighbouring samples overlap. Where rock parts them, no curve joins them. */
export function areJoined(a: Sample | undefined, b: Sample): boolean {
  return !a || (a.followed.floor < b.followed.ceiling && b.followed.floor < a.followed.ceiling);
}

/**
 * Whether the water falls freely from a sample to the next one downstream. That column already has the speed of the
 * fall, but still the height of the ledge, so its energy would show a gain that the water does not make.
 */
export function isBrink(samples: readonly Sample[], index: number): boolean {
  const { stream, followed } = samples[index];
  const next = index + Math.sign(stream?.along ?? 0);
  const below = next >= 0 ? samples.at(next)?.followed : undefined;
  return below !== undefined && below.floor <= followed.floor - 1 && (below.level ?? 0) < followed.floor;
}

/** The water that crosses the whole line, from left to right, in voxels a second. */
export function dischargeAcross({ samples }: Profile): number {
  return samples.reduce((sum, { stream }) => sum + (stream?.across ?? 0) * samples[1].distance, 0);
}

/** The stations' columns, and those beside them. */
function columnsAround({ grid }: Slots, stations: readonly Station[]): number[] {
  const columns = new Set<number>();
  for (const { column } of stations) {
    columns.add(column);
    for (let direction = 0; direction < DIRECTIONS; direction++) columns.add(grid.beside(column, direction));
  }
  columns.delete(NONE);
  return [...columns];
}

/** A view of some slots, with the spans of the bed in place of the firm ones. Other slots have no shape in it. */
function withSand(basins: Slots, slots: readonly number[], sand: ReadonlyMap<number, number>): Slots {
  const shape: number[] = [];
  // A roofed link takes up two slots.
  for (const slot of slots) [shape[slot], shape[slot + 1]] = [basins.shape[slot], basins.shape[slot + 1]];
  for (const [basin, word] of sand) shape[basin] = bedSpan(basins.shape[basin], word);
  return Object.assign(Object.create(basins) as Slots, { shape });
}

/** The slots that a velocity depends on: a column's basins, its links, and the basins at their other ends. */
function slotsAround(basins: Slots, stations: readonly Station[]): number[] {
  const firsts = new Set(columnsAround(basins, stations));
  for (const { column } of stations)
    for (let direction = 0; direction < DIRECTIONS; direction++)
      firsts.add(basins.skyLinkToward(column, direction));
  firsts.delete(NONE);
  return [...firsts].flatMap((first) => basins.chain(first));
}

function sampleAt(
  water: WaterState & { sand: ReadonlyMap<number, number> },
  station: Station,
  gravity: number,
  walls: readonly Box[],
): Sample {
  const { slots, state } = water;
  const { column, lineY, heading } = station;
  const chain = slots.chain(column);
  const layers = chain.map((basin): Layer => {
    const [floor, ceiling] = [floorOf(slots.shape[basin]) / ONE, ceilingOf(slots.shape[basin]) / ONE];
    const depth = state[basin] / ONE;
    const [level, sand] = [
      depth >= (WET_DEPTH * water.coefficients.film) / FILM ? Math.min(floor + depth, ceiling) : null,
      water.sand.get(basin),
    ];
    return { floor, ceiling, level, ...(sand ? { sand } : {}) };
  });
  const wet = layers.filter(({ level }) => level !== null);
  const away = ({ floor, ceiling }: Layer): number => Math.max(floor - lineY - 0.5, lineY + 0.5 - ceiling, 0);
  const followed = (wet.length > 0 ? wet : layers).reduce((best, each) =>
    away(each) < away(best) ? each : best,
  );

  const [x, z] = [slots.grid.xOf(column), slots.grid.zOf(column)];
  const gates = walls
    .filter(([low, high]) => low[0] <= x && x <= high[0] && low[2] <= z && z <= high[2])
    .map(([low, high]): [number, number] => [low[1], high[1] + 1]);
  const sample = { ...station, layers, followed, gates };
  if (followed.level === null) return { ...sample, stream: null };

  const basin = chain[layers.indexOf(followed)];
  const [u, w] = velocityOf(water, column, basin);
  const [depth, speed] = [followed.level - followed.floor, Math.hypot(u, w)];
  const surface = headOf(slots.shape[basin], state[basin]) / ONE;
  const stream = {
    depth,
    surface,
    energy: surface + velocityHead(speed, gravity),
    speed,
    along: depth * (u * heading[0] + w * heading[1]),
    across: depth * (w * heading[0] - u * heading[1]),
    froude: followed.level < followed.ceiling ? froudeNumber(depth, speed, gravity) : null,
  };
  return { ...sample, stream };
}
