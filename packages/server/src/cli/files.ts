import { readFile, stat } from 'node:fs/promises';
import { parse as parsePath } from 'node:path';
import type { Heightmap } from '@spillway/shared/formats/heightmap';
import { readHeightmapPng } from '@spillway/shared/formats/heightmap-png';
import { MAX_RELIEF } from '@spillway/shared/terrain/heightmap-plan';
import { LIMITS } from '@spillway/shared/limits';
import { Refusal } from '@spillway/shared/refusal';
import { type HeightmapOptions, worldFromHeightmap } from '@spillway/shared/terrain/heightmap';
import { Command } from 'commander';
import { describeSystemError } from '../system-error';
import { keepWorld } from './keep-world';
import { dataOption, metresIn, wholeNumber } from './options';

const MEGABYTE = 1024 * 1024;

async function readHeightmap(file: string): Promise<Heightmap> {
  try {
    const stats = await stat(file);
    if (!stats.isFile()) throw new Refusal('This is not a file.');
    if (stats.size > LIMITS.fileBytes) {
      throw new Refusal(
        `This file is ${Math.ceil(stats.size / MEGABYTE)} MB; the limit is ${LIMITS.fileBytes / MEGABYTE}.`,
      );
    }
    return readHeightmapPng(await readFile(file));
  } catch (cause) {
    throw new Refusal(`${file}: ${describeSystemError(cause)}`, { cause });
  }
}

interface ImportOptions {
  size?: number;
  height?: number;
  across?: number;
  lowest?: number;
  highest?: number;
  data: string;
}

function trueMetres({ across, lowest, highest }: ImportOptions): HeightmapOptions['metres'] {
  if (across !== undefined && lowest !== undefined && highest !== undefined) {
    if (highest <= lowest) throw new Refusal(`--highest (${highest}) must be above --lowest (${lowest}).`);
    return { across, low: lowest, high: highest };
  }
  const missing = Object.entries({ across, lowest, highest }).flatMap(([flag, value]) =>
    value === undefined ? [`--${flag}`] : [],
  );
  if (missing.length === 3) return undefined;
  throw new Refusal(
    `True metres need --across, --lowest and --highest together. Add ${missing.join(' and ')}.`,
  );
}

export const importCommand = new Command('import')
  .description('make a new world from a heightmap, and print its link')
  .argument('<file>', 'a grey PNG of 8 or 16 bits')
  .option(
    '--size <columns>',
    'the longer side of the world (default: a column for each pixel, 64 to 256)',
    wholeNumber(LIMITS.minSize[0], LIMITS.maxSize[0]),
  )
  .option(
    '--height <layers>',
    'from the lowest ground to the highest (default: 0.29 of the size)',
    wholeNumber(1, MAX_RELIEF),
  )
  .option('--across <metres>', 'the true length of the longer side', metresIn(0.01, 100_000_000))
  .option('--lowest <metres>', 'the true height of the lowest ground', metresIn(-100_000, 100_000))
  .option('--highest <metres>', 'the true height of the highest ground', metresIn(-100_000, 100_000))
  .addOption(dataOption())
  .action(async (file: string, options: ImportOptions) => {
    const metres = trueMetres(options);
    const name = [...parsePath(file).name].slice(0, LIMITS.nameLength).join('');
    const world = worldFromHeightmap(await readHeightmap(file), {
      name,
      size: options.size,
      relief: options.height,
      metres,
    });
    await keepWorld(world, options.data);
  });

export const inspectCommand = new Command('inspect')
  .description('tell what is in a file, as it is decoded')
  .argument('<file>', 'a grey PNG of 8 or 16 bits')
  .option('--json', 'print JSON')
  .action(async (file: string, options: { json?: boolean }) => {
    const { width, height, min, max } = await readHeightmap(file);
    const text = `A heightmap of ${width} × ${height} pixels, with values from ${min} to ${max}.`;
    console.log(options.json ? JSON.stringify({ width, height, min, max }) : text);
  });
