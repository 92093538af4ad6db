import { runToEnd, type Task } from '../task';
import { dischargesToVelocities, storesDischarge } from '../water/migration';
import { RULES_VERSION } from '../water/units';
import { loadNewWorldTask, TileEncoder, TileSnapshot } from './tiles';
import { createSimulation } from './simulation';
import type { Scene, Scenes, Simulation } from './world';

/** A world as it is stored. */
export interface WorldImage extends Scene {
  /** Only a challenge has these. */
  scenes?: Scenes;
  /**
   * The version of the rules that the water is of; 1 if it is absent. An image says so itself, since it can be copied
   * unopened into a record of a later version, such as a checkpoint.
   */
  rules?: number;
  /** How many roofed basins and roofed links it has, which tells its memory before it is opened. Format 1 lacks this. */
  pairs?: number;
}

export function takeImage(world: Simulation, encoder = new TileEncoder(world)): WorldImage {
  return runToEnd(takeImageTask(world, encoder));
}

/** Takes an image of the world as it is at this call, however it changes while the work goes on. */
export function takeImageTask(world: Simulation, encoder: TileEncoder): Task<WorldImage> {
  const { header, scenes } = world;
  return encodeAll(
    { header, ...(scenes && { scenes }), pairs: world.basins.pairCount },
    encoder.land.all(),
    encoder.water.all(),
  );
}

function* encodeAll(
  untiled: Pick<WorldImage, 'header' | 'scenes' | 'pairs'>,
  land: TileSnapshot[],
  water: TileSnapshot[],
): Task<WorldImage> {
  const image: WorldImage = { ...untiled, land: [], water: [], rules: RULES_VERSION };
  for (const tile of land) yield void image.land.push(tile.bytes);
  for (const tile of water) yield void image.water.push(tile.bytes);
  return image;
}

interface OpenImage {
  world: Simulation;
  /** This encoder already holds the image's bytes, unless they are of older rules, so the first player to join costs no encoding. */
  encoder: TileEncoder;
}

export function openImage(image: WorldImage): OpenImage {
  return runToEnd(openImageTask(image));
}

export function* openImageTask({
  header,
  land,
  water,
  scenes,
  pairs,
  rules = 1,
}: WorldImage): Task<OpenImage> {
  const world = createSimulation(header.charter, pairs);
  const encoder = new TileEncoder(world);
  world.scenes = scenes ?? null;
  yield world.restore(header);
  yield* loadNewWorldTask(world, { land, water }, rules);
  for (let tile = 0; tile < land.length; tile++) {
    encoder.land.set(tile, new TileSnapshot(land[tile]));
    if (storesDischarge(rules)) yield dischargesToVelocities(world.water, tile);
    else encoder.water.set(tile, new TileSnapshot(water[tile]));
  }
  return { world, encoder };
}
