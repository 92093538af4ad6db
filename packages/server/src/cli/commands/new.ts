import { CHALLENGE_NAMES } from '@spillway/shared/challenges/levels/catalog';
import { Refusal } from '@spillway/shared/refusal';
import { TERRAIN_NAMES } from '@spillway/shared/terrain/generators/catalog';
import { generateWorld } from '@spillway/shared/terrain/generators/terrains';
import { takeImage } from '@spillway/shared/world/image';
import { Argument } from 'commander';
import type { DatabaseLocation } from '../../storage/database/database';
import { notEmpty, threeSides, wholeNumber } from '../options';
import { type PlanetFlags, planetFlagsOf, withPlanetFlags } from '../planet-flags';
import { storeNewWorld } from '../store-new-world';
import { storeCommand } from '../with-store';

interface Flags extends DatabaseLocation, PlanetFlags {
  seed: number;
  size?: number[];
  name?: string;
}

async function makeWorld(terrain: string, flags: Flags): Promise<void> {
  const { seed, size, name } = flags;
  const given = planetFlagsOf(flags);
  const planet = Object.keys(given).length > 0 ? given : undefined;
  const isChallenge = CHALLENGE_NAMES.some((challenge) => challenge === terrain);
  if (isChallenge && (size ?? planet))
    throw new Refusal("A challenge has its own land, so it takes no size and none of a planet's options.");
  const options = isChallenge ? { challenge: terrain, name } : { terrain, seed, size, name, planet };
  await storeNewWorld(takeImage(generateWorld(options)), flags);
}

export const newCommand = storeCommand('new')
  .description('make a new world from a built-in terrain or challenge, and print its link')
  .addArgument(new Argument('<terrain>', 'the kind of world').choices([...TERRAIN_NAMES, ...CHALLENGE_NAMES]))
  .option('--seed <n>', 'the same seed gives the same world', wholeNumber(0, 0xffff_ffff), 1)
  .option('--size <w,h,d>', "width, height and depth in voxels (default: the terrain's own)", threeSides)
  .option('--name <text>', "the world's name (default: the terrain's title)", notEmpty)
  .action(makeWorld);

withPlanetFlags(
  newCommand.optionsGroup('For a planet or an ocean:'),
  '1.94, and 1 for an ocean',
  'the depth of the deepest sea (default: 6000, and 12000 for an ocean)',
);
