import type { Crop, Encoding } from '@spillway/shared/formats/heightmap';
import { LIMITS } from '@spillway/shared/limits';
import { parse } from '@spillway/shared/parse';
import { Refusal } from '@spillway/shared/refusal';
import { METRES_ACROSS, METRES_HIGH } from '@spillway/shared/terrain/heightmap';
import { type HeightmapOptions, MAX_RELIEF } from '@spillway/shared/terrain/heightmap-plan';
import { buildImage, importOptionsSchema } from '../jobs/import-world';
import type { Place } from '../storage/database';
import { describeHeightmap } from './inspect';
import { keepWorld } from './keep-world';
import { anyNumber, metresIn, notEmpty, rectangle, wholeNumber } from './options';
import { withProgress } from './progress';
import { encodingOption, fileArgument, readInput } from './read-input';
import { storeCommand } from './with-store';

interface Flags extends Place {
  name?: string;
  encoding?: Encoding;
  crop?: Crop;
  size?: number;
  height?: number;
  seaLevel?: number;
  across?: number;
  lowest?: number;
  highest?: number;
}

function trueMetres({ across, lowest, highest }: Flags): HeightmapOptions['metres'] {
  if (lowest === undefined && highest === undefined) return across === undefined ? undefined : { across };
  if (across !== undefined && lowest !== undefined && highest !== undefined) {
    if (highest <= lowest) throw new Refusal(`--highest (${highest}) must be above --lowest (${lowest}).`);
    return { across, low: lowest, high: highest };
  }
  const missing = Object.entries({ across, lowest, highest }).flatMap(([flag, value]) =>
    value === undefined ? [`--${flag}`] : [],
  );
  throw new Refusal(
    `True metres need --across, --lowest and --highest together. Add ${missing.join(' and ')}.`,
  );
}

async function importFile(file: string, flags: Flags): Promise<void> {
  const { name, encoding, crop, size, height: relief, seaLevel } = flags;
  const given = { file, name, crop, size, relief, seaLevel, metres: trueMetres(flags) };
  const options = parse(importOptionsSchema, given, 'import options');
  const content = await withProgress('Reading the file', () => readInput(file, encoding));
  const image = await withProgress('Building the world', () => buildImage(content, options));
  if (content.kind === 'heightmap') console.error(describeHeightmap(content.map));
  await keepWorld(image, flags);
}

export const importCommand = storeCommand('import')
  .description('make a new world from a file, and print its link')
  .addArgument(fileArgument())
  .option('--name <text>', "what players see it called (default: the file's name)", notEmpty)
  .optionsGroup('For a heightmap:')
  .addOption(encodingOption())
  .option('--crop <x,y,w,h>', 'the part to use, in pixels from the top left', rectangle)
  .option(
    '--size <columns>',
    'the longer side of the world (default: a column for each pixel, 64 to 256)',
    wholeNumber(LIMITS.minSize[0], LIMITS.maxSize[0]),
  )
  .option(
    '--height <layers>',
    "from the lowest ground to the highest (default: 0.29 of the size, or survey data's proportions)",
    wholeNumber(1, MAX_RELIEF),
  )
  .option('--sea-level <value>', "flood the ground up to here, in the file's own units", anyNumber)
  .option('--across <metres>', 'the true length of the longer side', metresIn(...METRES_ACROSS))
  .option('--lowest <metres>', 'the true height of the lowest ground', metresIn(...METRES_HIGH))
  .option('--highest <metres>', 'the true height of the highest ground', metresIn(...METRES_HIGH))
  .action(importFile);
