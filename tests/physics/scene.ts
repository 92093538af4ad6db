/** What the scenes build and measure with. A voxel is a metre. */
import { type Cell, createWorld, type World } from 'spillway';

export const G = 9.81;
export const TICKS_PER_SECOND = 30;
/** The smallest amount of water that there is. */
export const UNIT = 1 / 65536;

export function emptyWorld(size: Cell): World {
  return createWorld({ size, terrain: 'empty' });
}

export function build(world: World, low: Cell, high: Cell): void {
  world.edit({ tool: 'add', shape: { box: [low, high] }, color: '#8a8f98' });
}

export function dig(world: World, low: Cell, high: Cell): void {
  world.edit({ tool: 'remove', shape: { box: [low, high] } });
}

export function flood(world: World, low: Cell, high: Cell): void {
  world.edit({ tool: 'flood', shape: { box: [low, high] } });
}

export function run(world: World, seconds: number): void {
  world.step(seconds * TICKS_PER_SECOND);
}

/** Runs a world, and takes a reading after each tick. */
export function trace<Value>(world: World, seconds: number, read: () => Value): Value[] {
  return Array.from({ length: Math.round(seconds * TICKS_PER_SECOND) }, () => {
    world.step();
    return read();
  });
}

/** Runs a world until its water sleeps. Returns the seconds, or Infinity if it is still moving at the limit. */
export function secondsToRest(world: World, limit: number): number {
  for (let seconds = 1; seconds <= limit; seconds++) {
    run(world, 1);
    if (world.asleep) return seconds;
  }
  return Infinity;
}

export function mean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

export function range(values: readonly number[]): number {
  return Math.max(...values) - Math.min(...values);
}

/** A gauge's means over the last ten seconds. */
export function gauged(world: World, id: string): { level: number; discharge: number } {
  const readings = world.gauge(id)?.recent.slice(-10) ?? [];
  return {
    level: mean(readings.map(({ level }) => level)),
    discharge: mean(readings.map(({ discharge }) => discharge)),
  };
}

/** Water that the ledger does not account for, in units. */
export function imbalance(world: World): number {
  const { start, added, taken } = world.ledger;
  return (world.waterVolume() - (start + added - taken)) / UNIT;
}
