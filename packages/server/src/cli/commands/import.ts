import type { Crop, Encoding, Heightmap } from '@spillway/shared/formats/heightmap/heightmap';
import { LIMITS } from '@spillway/shared/limits';
import { parse } from '@spillway/shared/parse';
import { formatCount, Refusal } from '@spillway/shared/refusal';
import { surveyHeightmap } from '@spillway/shared/terrain/import/heightmap';
import {
  type HeightmapOptions,
  MAX_RELIEF,
  METRES_ACROSS,
  METRES_HIGH,
} from '@spillway/shared/terrain/import/heightmap-plan';
import { describeSurvey } from '@spillway/shared/terrain/import/survey';
import { earthlikeSea } from '@spillway/shared/terrain/import/planet-map';
import { type PlanetMapOptions, planPlanetMap } from '@spillway/shared/terrain/import/planet-map-plan';
import { buildImage, importOptionsSchema, readForImport } from '../../jobs/import-world';
import type { DatabaseLocation } from '../../storage/database/database';
import { anyNumber, metresIn, notEmpty, rectangle, wholeNumber } from '../options';
import { type MetreFlags, trueMetres } from '../metre-flags';
import { type PlanetFlags, planetFlagsOf, withPlanetFlags } from '../planet-flags';
import { withProgress } from '../progress';
import { encodingOption, fileArgument, loadFiles, printNotes, tileOption } from '../read-input';
import { storeNewWorld } from '../store-new-world';
import { storeCommand } from '../with-store';
import { describeHeightmap } from './inspect';

interface Flags extends DatabaseLocation, PlanetFlags, MetreFlags {
  planet?: boolean;
  metresPerValue?: number;
  name?: string;
  encoding?: Encoding;
  tile?: string;
  crop?: Crop;
  size?: number;
  height?: number;
  seaLevel?: number;
  breach?: boolean;
  openEdges?: boolean;
  soak?: boolean;
  credit?: string;
}

function shapeOf(flags: Flags): Pick<HeightmapOptions, 'metres' | 'planet'> {
  const { across, lowest, highest, metresPerValue } = flags;
  const planet = { ...planetFlagsOf(flags), ...(metresPerValue === undefined ? {} : { metresPerValue }) };
  if (flags.planet)
    return { planet: { ...planet, lowest, highest }, metres: across ? { across } : undefined };
  const stray = Object.keys(planet)
    .at(0)
    ?.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
  if (stray) throw new Refusal(`--${stray} applies only to a planet. Add --planet.`);
  return { metres: trueMetres(flags) };
}

/** Says what was assumed about the map, so that the user can see a wrong guess. */
function describePlanet(map: Heightmap, options: PlanetMapOptions, givenSea?: number): string {
  const { seaLevel, metresPerValue, depth } = planPlanetMap(map, options, givenSea, () => earthlikeSea(map));
  const [low, high] = [
    depth ? -depth : (map.min - seaLevel) * metresPerValue,
    (map.max - seaLevel) * metresPerValue,
  ].map((metres) => formatCount(Math.round(metres)));
  const isStretched = Math.abs(map.width / map.height - 2) > 0.1;
  return (
    `As a planet, its sea is at the value ${Number(seaLevel.toPrecision(7))} and a value is ` +
    `${Number(metresPerValue.toPrecision(4))} m, so its ground runs from ${low} to ${high} m. ` +
    '--sea-level and --metres-per-value say otherwise.' +
    (isStretched ? ' The map of a whole planet is twice as wide as high, so this one is stretched.' : '')
  );
}

/** Says what the columns and layers stand for, and what became of the gaps and the pits. */
function describeLand(map: Heightmap, options: Omit<HeightmapOptions, 'name'>): string {
  const survey = surveyHeightmap(map, options);
  const pits = `${formatCount(survey.pits)} false ${survey.pits === 1 ? 'pit' : 'pits'}`;
  if (options.breach) return `${describeSurvey(survey)} Breached ${pits}.`;
  return describeSurvey(survey) + (survey.pits > 0 ? ` --breach would open ${pits}.` : '');
}

async function importFile(files: string[], flags: Flags): Promise<void> {
  const {
    name,
    encoding,
    tile,
    crop,
    size,
    height: relief,
    seaLevel,
    breach,
    openEdges,
    soak,
    credit,
  } = flags;
  const given = {
    file: files[0],
    name,
    encoding,
    tile,
    crop,
    size,
    relief,
    seaLevel,
    breach,
    openEdges,
    soak,
    credit,
    ...shapeOf(flags),
  };
  const asked = parse(importOptionsSchema, given, 'import options');
  const [content, options] = await withProgress('Reading the file', async () =>
    readForImport(await loadFiles(files), asked),
  );
  const image = await withProgress('Building the world', () => buildImage(content, options));
  if (content.kind === 'heightmap') console.error(describeHeightmap(content.map));
  printNotes(content);
  if (content.kind === 'heightmap' && options.planet)
    console.error(describePlanet(content.map, options.planet, seaLevel));
  if (content.kind === 'heightmap' && !options.planet) console.error(describeLand(content.map, options));
  await storeNewWorld(image, flags);
}

export const importCommand = storeCommand('import')
  .description('make a new world from a file, and print its link')
  .addArgument(fileArgument())
  .option('--name <text>', "the world's name (default: the file's name)", notEmpty)
  .optionsGroup('For a heightmap:')
  .addOption(encodingOption())
  .addOption(tileOption())
  .option('--crop <x,y,w,h>', 'the part to use, in pixels from the top left', rectangle)
  .option(
    '--size <columns>',
    'the longer side of the world (default: a column for each pixel, 64 to 256)',
    wholeNumber(LIMITS.minSize[0], LIMITS.maxSize[0]),
  )
  .option(
    '--height <layers>',
    'layers from the lowest ground to the highest (default: to suit the land and its water)',
    wholeNumber(1, MAX_RELIEF),
  )
  .option('--sea-level <value>', "flood the ground up to here, in the file's own units", anyNumber)
  .option('--across <metres>', 'the true length of the longer side', metresIn(...METRES_ACROSS))
  .option('--lowest <metres>', 'the true height of the lowest ground', metresIn(...METRES_HIGH))
  .option('--highest <metres>', 'the true height of the highest ground', metresIn(...METRES_HIGH))
  .option('--breach', 'cut a channel out of each false pit, such as one behind a road over a culvert')
  .option('--open-edges', 'let water run off the sides, which are otherwise walls')
  .option('--soak', 'let the ground soak up rain, at the rate of its kind')
  .option('--credit <text>', 'whose data the heights are; it is shown in the world', notEmpty)
  .optionsGroup('For the heightmap of a whole planet:')
  .option(
    '--planet',
    'make a round world of an equirectangular map; its sea level is then 0 m, or else floods 71%',
  )
  .option(
    '--metres-per-value <metres>',
    "the height of one step in the file's values, in place of --lowest and --highest (default: 1 if they look like metres)",
    anyNumber,
  )
  .action(importFile);

withPlanetFlags(importCommand, '1.94', 'the depth of the sea, if the map shows no sea bed (default: 3700)');
