import type { CpuWater } from '../water/cpu-water';
import { PlainWater } from '../water/plain-water';
import type { Slots } from '../water/slots';
import { takeImage } from '../world/image';
import { loadLand, loadWater } from '../world/tiles';
import { type Simulation, World } from '../world/world';

/** Copies a world onto the plain TypeScript back end, which defines the water's rules. */
export function plainTwinOf(world: Simulation): Simulation {
  return twinOf(world, (slots) => new PlainWater(slots));
}

/** Copies a world onto another back end. */
export function twinOf(world: Simulation, createWater: (slots: Slots) => CpuWater): Simulation {
  const { header, land, water } = takeImage(world);
  const twin = new World(header.charter, createWater);
  twin.restore(header);
  land.forEach((bytes, tile) => loadLand(twin, tile, bytes));
  water.forEach((bytes, tile) => loadWater(twin, tile, bytes));
  return twin;
}
