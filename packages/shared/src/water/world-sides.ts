/** What lies beyond each side of a flat world, and how its sea rises and falls. */

/** West is x = 0, and north is z = 0. */
export const SIDE_NAMES = ['west', 'east', 'north', 'south'] as const;
export type SideName = (typeof SIDE_NAMES)[number];

/** What can lie beyond a side: a wall, a drop that takes all water, or a sea. */
export const EDGES = ['wall', 'drain', 'sea'] as const;
export type Edge = (typeof EDGES)[number];

/** A side that is null is as the `edges` setting says. */
export type Sides = Readonly<Record<SideName, Edge | null>>;

export const NO_SIDES: Sides = { west: null, east: null, north: null, south: null };

/** A sine of the tick. */
export interface Cycle {
  /** The length of one cycle, in ticks. */
  readonly period: number;
  /** How many ticks into its period the cycle is at tick 0. A period begins at the middle level, rising. */
  readonly phase: number;
}

export interface Tide extends Cycle {
  /** The rise from low water to high water, in 1/65536 voxel. */
  readonly range: number;
}

export interface Swell extends Cycle {
  /** The height from trough to crest, in 1/65536 voxel. */
  readonly height: number;
}

/** The settings that surround a world with a sea that lets waves leave. */
export const OPEN_SEA_ALL_ROUND = {
  edges: 'sea',
  sides: { west: 'sea', east: 'sea', north: 'sea', south: 'sea' },
} as const;

interface Surroundings {
  edges: Edge;
  sides: Sides;
}

/** Returns the sides after a command. `edges` is for all four, so it replaces those that the command does not give. */
export function sidesAfter(before: Surroundings, edges: Edge | undefined, sides: Partial<Sides> = {}): Sides {
  if (!edges) return { ...before.sides, ...sides };
  // A script that knows only `edges` may send all the settings back with that one changed. It does not mean the sides.
  const isEcho =
    edges !== before.edges &&
    SIDE_NAMES.every((side) => sides[side] === before.sides[side]) &&
    SIDE_NAMES.some((side) => sides[side] !== edges);
  return isEcho ? NO_SIDES : { ...NO_SIDES, ...sides };
}

/** The sea of `edges` is a held level, which reflects waves. The sea of `sides` lets them leave. */
export type SideKind = Edge | 'held sea';

export function kindOfSide({ sides, edges }: Surroundings, side: SideName): SideKind {
  return sides[side] ?? (edges === 'sea' ? 'held sea' : edges);
}

/** How many ticks into its period a cycle is. A GPU has only the low bits of the tick, so only those count. */
export function ticksInto({ period, phase }: Cycle, tick: number): number {
  return (((tick & 0x7fffffff) % period) + phase) % period;
}

/** Gives a cycle a new period from this tick on, without a jump. One that was off starts at its middle level. */
export function retimed(cycle: Cycle, wasOn: boolean, isOn: boolean, period: number, tick: number): Cycle {
  if (!isOn) return { period, phase: 0 };
  const now = wasOn ? Math.floor((ticksInto(cycle, tick) * period) / cycle.period) : 0;
  return { period, phase: (now + period - ticksInto({ period, phase: 0 }, tick)) % period };
}
