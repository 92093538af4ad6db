/** Reads a planet in a script's units: degrees and metres. */
import { coordinatesOf, rayToward } from '@spillway/shared/angles';
import { numberIn, parse } from '@spillway/shared/parse';
import { Refusal } from '@spillway/shared/refusal';
import { floorOf } from '@spillway/shared/water/slots';
import { ONE } from '@spillway/shared/water/units';
import type { Globe } from '@spillway/shared/world/globe';
import type { Simulation } from '@spillway/shared/world/world';
import * as z from 'zod';
import type { Cell, Planet, Survey } from './types';

const coordinatesSchema = z.object({ latitude: numberIn([-90, 90]), longitude: numberIn([-360, 360]) });
const pointSchema = z.tuple([z.number(), z.number(), z.number()]);

export function planetOf({ spec: { planet, scale, size }, grid: { globe } }: Simulation): Planet | null {
  if (!planet || !scale || !globe) return null;
  const { radius, gravity, day, seaLevel } = planet;
  return {
    side: globe.side,
    layers: size[1],
    metresPerLayer: scale.metresPerLayer,
    radius,
    gravity,
    day,
    seaLevel,
  };
}

function roundWorld(world: Simulation): [Globe, Planet] {
  const planet = planetOf(world);
  if (!planet || !world.grid.globe)
    throw new Refusal('This world is flat, so it has no latitude and longitude.');
  return [world.grid.globe, planet];
}

export function cellAt(world: Simulation, latitude: number, longitude: number): Cell {
  const [globe] = roundWorld(world);
  parse(coordinatesSchema, { latitude, longitude }, 'place');
  const column = globe.columnUnder(rayToward(latitude, longitude));
  return [
    world.grid.xOf(column),
    Math.floor(floorOf(world.water.slots.shape[column]) / ONE),
    world.grid.zOf(column),
  ];
}

export function survey(world: Simulation, cell: Cell): Survey {
  const { grid, water, startLevels } = world;
  const [globe, { seaLevel, metresPerLayer }] = roundWorld(world);
  const [x, , z] = parse(pointSchema, cell, 'cell').map(Math.floor);
  if (!grid.contains(x, 0, z)) throw new Refusal(`The cell ${cell.join(', ')} is outside the world.`);
  const column = grid.columnAt(x, z);
  const [floor, depth] = [floorOf(water.slots.shape[column]), water.state[column]];
  const metresOf = (level: number): number => (level / ONE - seaLevel) * metresPerLayer;
  const [latitude, longitude] = coordinatesOf(globe.rayOf(column));
  return {
    latitude,
    longitude,
    ground: metresOf(floor),
    surface: depth > 0 ? metresOf(floor + depth) : null,
    rise: ((floor + depth - startLevels[column]) / ONE) * metresPerLayer,
  };
}
