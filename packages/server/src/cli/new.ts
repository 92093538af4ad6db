import { TERRAIN_NAMES } from '@spillway/shared/terrain/catalog';
import { generateWorld } from '@spillway/shared/terrain/terrains';
import { takeImage } from '@spillway/shared/world/image';
import { Argument } from 'commander';
import type { Place } from '../storage/database';
import { keepWorld } from './keep-world';
import { notEmpty, threeSides, wholeNumber } from './options';
import { storeCommand } from './with-store';

export const newCommand = storeCommand('new')
  .description('make a new world from one of those to start from, and print its link')
  .addArgument(new Argument('<terrain>', 'the kind of world').choices(TERRAIN_NAMES))
  .option('--seed <n>', 'the same seed gives the same world', wholeNumber(0, 0xffff_ffff), 1)
  .option('--size <w,h,d>', "width, height and depth in voxels (default: the terrain's own)", threeSides)
  .option('--name <text>', "what players see it called (default: the terrain's title)", notEmpty)
  .action(
    async (
      terrain: string,
      { data, database, ...options }: Place & { seed: number; size?: number[]; name?: string },
    ) => {
      await keepWorld(takeImage(generateWorld({ terrain, ...options })), { data, database });
    },
  );
