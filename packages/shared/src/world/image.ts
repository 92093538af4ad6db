import { loadLand, loadWater, TileEncoder } from './tiles';
import { createSimulation, type Simulation, type WorldHeader } from './world';

/** A whole world at one moment. */
export interface WorldImage {
  header: WorldHeader;
  land: Uint8Array[];
  water: Uint8Array[];
}

export function takeImage(world: Simulation, encoder = new TileEncoder(world)): WorldImage {
  return { header: world.header, land: encoder.land.all(), water: encoder.water.all() };
}

/** The encoder comes primed with the image's bytes, so the first player to join costs no encoding. */
export function openImage({ header, land, water }: WorldImage): { world: Simulation; encoder: TileEncoder } {
  const world = createSimulation(header.charter);
  const encoder = new TileEncoder(world);
  world.restore(header);
  land.forEach((bytes, tile) => loadLand(world, tile, bytes));
  water.forEach((bytes, tile) => loadWater(world, tile, bytes));
  land.forEach((bytes, tile) => encoder.land.set(tile, bytes));
  water.forEach((bytes, tile) => encoder.water.set(tile, bytes));
  return { world, encoder };
}
