import type { Simulation } from '@spillway/shared/world/world';
import type { SectionLine } from '../state/view-state';
import { type Profile, readProfile } from './profile';
import { stationsOf } from './stations';

/** Reads a section of a simulated world as the page does: with only the words that it asks an engine for. */
export async function profileOf(world: Simulation, line: SectionLine): Promise<Profile> {
  const readSlots = (slots: Int32Array) => Promise.resolve(slots.map((slot) => world.water.state[slot]));
  const readSand = (basins: Int32Array) => Promise.resolve(basins.map((basin) => world.water.sand[basin]));
  return (await readProfile(world, { readSlots, readSand }, stationsOf(world.grid, line))) as Profile;
}
