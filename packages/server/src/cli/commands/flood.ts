import { existsSync, statSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { FLOOD_DISCLAIMER, FLOOD_LAYERS, type FloodLayerName } from '@spillway/shared/flood/layers';
import { FloodStudy, type Inflow, type StudyOptions } from '@spillway/shared/flood/study/study';
import type { ReadOptions } from '@spillway/shared/formats/files';
import type { Heightmap } from '@spillway/shared/formats/heightmap/heightmap';
import { writeGeoTiff } from '@spillway/shared/formats/heightmap/write-tiff';
import { LIMITS } from '@spillway/shared/limits';
import { Refusal } from '@spillway/shared/refusal';
import { METRES_ACROSS, METRES_HIGH } from '@spillway/shared/terrain/import/heightmap-plan';
import { realScaleOf } from '@spillway/shared/terrain/import/land';
import { MANNING } from '@spillway/shared/voxels/ground-kinds';
import { SETTING_RANGES } from '@spillway/shared/water/settings';
import { SIDE_NAMES, type SideName } from '@spillway/shared/water/world-sides';
import { setTileThreads } from '@spillway/shared/world/simulation';
import { Command, InvalidArgumentError, Option } from 'commander';
import { printable, warn } from '../../log';
import { describeSystemError } from '../../system-error';
import { tileThreadsOf } from '../../tile-threads/shared-runner';
import { TileHelpers } from '../../tile-threads/tile-helpers';
import { drawDepthMap, drawSheet } from '../flood/picture';
import { outflowCsv, summarize, titleOf } from '../flood/summary';
import { type MetreFlags, trueMetres } from '../metre-flags';
import { metresIn, notEmpty, numberOf, rectangle, SEPARATOR, wholeNumber } from '../options';
import { withProgress, withProgressBar } from '../progress';
import { encodingOption, printNotes, readInput, tileOption } from '../read-input';
import { describeHeightmap } from './inspect';

interface Flags extends Omit<StudyOptions, 'inflows' | 'closed'>, ReadOptions, MetreFlags {
  out: string;
  inflow?: Inflow[];
  closed?: SideName[];
  threads?: number;
}

const MAP_FILES: Record<FloodLayerName, string> = {
  depth: 'max-depth.tif',
  speed: 'max-speed.tif',
  arrival: 'arrival.tif',
};
const hours = numberOf('hours', 0.001, LIMITS.realStormHours);

function inflows(text: string, earlier: Inflow[] = []): Inflow[] {
  const numbers = text
    .trim()
    .split(SEPARATOR)
    .map((part) => (part === '' ? NaN : Number(part)));
  if (numbers.length !== 3 || !numbers.every(Number.isFinite) || numbers[2] <= 0)
    throw new InvalidArgumentError(
      'It must be an easting, a northing and m³/s over 0, such as 412300,287150,20.',
    );
  if (earlier.length >= LIMITS.floodInflows)
    throw new InvalidArgumentError(`The limit is ${LIMITS.floodInflows} inflows.`);
  return [...earlier, [numbers[0], numbers[1], numbers[2]]];
}

function sides(text: string, earlier: SideName[] = []): SideName[] {
  const names = text.toLowerCase().split(SEPARATOR) as SideName[];
  if (names.every((name) => SIDE_NAMES.includes(name))) return [...earlier, ...names];
  throw new InvalidArgumentError(`It must be some of ${SIDE_NAMES.join(', ')}, such as west,south.`);
}

/** Returns the map with its pixels and its heights in metres. */
function inMetres(map: Heightmap, flags: Flags): Heightmap {
  const metres = trueMetres(flags);
  if (!map.inMetres && metres?.low === undefined)
    throw new Refusal(
      'This map does not say what its heights are in. Give it --across, --lowest and --highest.',
    );
  const scale = realScaleOf(map, metres);
  if (!scale) {
    const orTile = map.encoding ? ', or --tile with the zoom, x and y of the address that it came from' : '';
    throw new Refusal(
      `This map does not say how large it is. Give it --across with its length in metres${orTile}.`,
    );
  }
  const { metresPerPixel, metresPerUnit, lowMetres } = scale;
  const values =
    metres?.low === undefined
      ? map.values
      : map.values.map((value) => lowMetres + (value - map.min) * metresPerUnit);
  return { ...map, metresPerPixel, values };
}

async function atPath(path: string, work: () => Promise<unknown>): Promise<void> {
  await work().catch((cause: unknown) => {
    throw new Refusal(`${path}: ${describeSystemError(cause)}`, { cause });
  });
}

function resultsOf(study: FloodStudy, options: StudyOptions): Record<string, string | Uint8Array> {
  const { width, height, place } = study.raster;
  const maps = (Object.keys(MAP_FILES) as FloodLayerName[]).map((layer): [string, Uint8Array] => {
    const { label, unit } = FLOOD_LAYERS[layer];
    const description = `${label}. ${FLOOD_DISCLAIMER}`;
    return [MAP_FILES[layer], writeGeoTiff(study.read(layer), width, height, place, { unit, description })];
  });
  const depthMap = drawDepthMap(study);
  return {
    ...Object.fromEntries(maps),
    'outflow.csv': outflowCsv(study),
    'flood.png': depthMap,
    'flood.svg': drawSheet(study, titleOf(options), depthMap),
    'summary.txt': summarize(study, options),
  };
}

async function flood(files: string[], flags: Flags): Promise<void> {
  const { out, encoding, tile, crop, inflow = [], closed = [], threads = availableParallelism() } = flags;
  const options = { ...flags, inflows: inflow, closed };
  if (flags.rain === 0 && inflow.length === 0)
    throw new Refusal('A flood needs water. Give it --rain or --inflow.');
  const content = await withProgress('Reading the file', () => readInput(files, { encoding, tile, crop }));
  if (content.kind !== 'heightmap')
    throw new Refusal(`${files[0]}: This is a ${content.kind}, and a flood needs a heightmap.`);
  setTileThreads(tileThreadsOf(new TileHelpers(threads, warn).team, { minSlots: 0 }));
  const study = await withProgress(
    'Building the land',
    () => new FloodStudy(inMetres(content.map, flags), options),
  );
  if (existsSync(out) && !statSync(out).isDirectory())
    throw new Refusal(`${out} is a file, and --out needs a folder.`);
  // A folder that cannot be made is found now, and not after the wait.
  await atPath(out, () => mkdir(out, { recursive: true }));
  console.error(describeHeightmap(content.map));
  printNotes(content);
  if (!content.map.place) console.error('It has no coordinates, so the maps will have none.');

  await withProgressBar('Flooding', study.ticks, () => study.step());
  const results = resultsOf(study, options);
  for (const [name, data] of Object.entries(results))
    await atPath(join(out, name), () => writeFile(join(out, name), data));
  process.stdout.write(results['summary.txt']);
  console.error(`\nWrote ${Object.keys(results).join(', ')} to ${printable(out)}.`);
}

export const floodCommand = new Command('flood')
  .description('flood real terrain, and write maps and a hydrograph')
  .argument(
    '<file...>',
    'a heightmap (GeoTIFF, .asc, .hgt, .xyz or PNG) or its neighbouring tiles; any may be zipped',
  )
  .requiredOption('--hours <hours>', 'how long the flood lasts', hours)
  .requiredOption('--out <dir>', 'the folder for the results', notEmpty)
  .option('--rain <mm/h>', 'rain on all of the land', numberOf('mm/h', 0, 1000), 0)
  .option('--rain-hours <hours>', 'stop the rain after this long (default: it falls throughout)', hours)
  .option(
    '--inflow <easting,northing,m³/s>',
    "a steady inflow, in the file's coordinates; it may be repeated",
    inflows,
  )
  .option('--roughness <n>', "Manning's n", numberOf('s/m^⅓', ...SETTING_RANGES.roughness), MANNING.grass)
  .option('--soak <mm/h>', 'what the ground soaks up', numberOf('mm/h', ...SETTING_RANGES.soak), 0)
  .option(
    '--closed <sides>',
    'edges that are walls, such as west,south (default: water leaves by all four)',
    sides,
  )
  .option('--breach', 'cut through false pits, such as a road over a culvert')
  .option(
    '--threads <count>',
    'how many threads share a large map (default: one for each core)',
    wholeNumber(1, LIMITS.tileThreads.perWorld),
  )
  .optionsGroup('For the file:')
  .addOption(
    new Option('--crop <x,y,w,h>', 'the part to use, in pixels from the top left')
      .argParser(rectangle)
      .conflicts('across'),
  )
  .option(
    '--size <columns>',
    'the most columns along the longer side (default: 1024)',
    wholeNumber(LIMITS.minSize[0], LIMITS.maxSize[0]),
  )
  .addOption(encodingOption())
  .addOption(tileOption())
  .option('--across <metres>', 'the true length of the longer side', metresIn(...METRES_ACROSS))
  .option('--lowest <metres>', 'the true height of the lowest ground', metresIn(...METRES_HIGH))
  .option('--highest <metres>', 'the true height of the highest ground', metresIn(...METRES_HIGH))
  .action(flood);
