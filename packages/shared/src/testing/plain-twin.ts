import { PlainWater } from '../water/plain-water';
import { takeImage } from '../world/image';
import { loadLand, loadWater } from '../world/tiles';
import { type Simulation, World } from '../world/world';

/** Copies a world onto the plain TypeScript back end, which defines the water's rules. */
export function plainTwinOf(world: Simulation): Simulation {
  const { header, land, water } = takeImage(world);
  const twin = new World(header.charter, (slots) => new PlainWater(slots));
  twin.restore(header);
  land.forEach((bytes, tile) => loadLand(twin, tile, bytes));
  water.forEach((bytes, tile) => loadWater(twin, tile, bytes));
  return twin;
}
