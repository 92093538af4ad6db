/**
 * Reads any files that Spillway accepts. A format is detected from the content, because file names are often wrong. Only
 * the formats that have no header go by their names.
 */
import { LIMITS } from '../limits';
import { formatCount, Refusal } from '../refusal';
import type { PlacedModel } from '../terrain/import/from-model';
import type { Simulation } from '../world/world';
import { unpack, type UnpackedFile } from './archive/unpack';
import type { ByteSource } from './byte-source';
import { adviceFor } from './foreign-formats';
import { isAsc, readAsc } from './heightmap/asc';
import { type Crop, type Encoding, type Heightmap, NoHeights } from './heightmap/heightmap';
import { isHgt, openHgt } from './heightmap/hgt';
import { joinTiles, type Tile } from './heightmap/join';
import { placePng } from './heightmap/place-png';
import { readHeightmapPng } from './heightmap/png';
import { readPrj } from './heightmap/prj';
import { isRaw, readRaw } from './heightmap/raw';
import {
  isSideCar,
  PNG_WORLD_FILES,
  type SideCars,
  sideCarsOf,
  TIFF_WORLD_FILES,
} from './heightmap/side-cars';
import { checkCrop, type MapSource, sourceOf } from './heightmap/source';
import { withUnits } from './heightmap/units';
import { parseTile } from './heightmap/web-tile';
import { withoutWildHeights } from './heightmap/wild-heights';
import { isXyz, readXyz } from './heightmap/xyz';
import { baseNameOf, blame, hasSignature, type InputFile, listOf } from './input-file';
import { readWorldFile } from './spillway/world-file';
import { hasVoxSignature } from './vox/chunks';
import { readVox } from './vox/read';
import { readSlab6 } from './vox/slab6';

export type { InputFile };

export type FileContent =
  | { kind: 'model'; model: PlacedModel }
  | { kind: 'heightmap'; map: Heightmap }
  | { kind: 'world'; world: Simulation };

export interface ReadOptions {
  /** How a picture's pixels stand for heights. The default is the only encoding that makes sense of them. */
  encoding?: Encoding;
  /** The part of a heightmap to read, in the pixels of the joined map. */
  crop?: Crop;
  /** Which tile of a web map a PNG is, as Z/X/Y. */
  tile?: string;
  /** A lone TIFF, or its crop, is thinned if it has more pixels than this. The default is the most that a heightmap may have. */
  maxPixels?: number;
}

type Format = {
  title: string;
  matches(file: InputFile): boolean;
  /** The extensions of the world files that may place it. */
  worldFiles?: string[];
} & (
  | { open(file: InputFile, options: ReadOptions & SideCars): MapSource | Promise<MapSource> }
  | { read(bytes: Uint8Array): FileContent }
);

const PNG: Format = {
  title: 'a PNG',
  worldFiles: PNG_WORLD_FILES,
  matches: ({ bytes }) => hasSignature(bytes, 0, '\x89PNG'),
  open: async ({ name, bytes }, { encoding, tile, ...sideCars }) =>
    sourceOf(
      await placePng(
        readHeightmapPng(bytes, encoding),
        name,
        sideCars,
        tile === undefined ? tile : parseTile(tile),
      ),
    ),
};

const TIFF: Format = {
  title: 'a GeoTIFF',
  worldFiles: TIFF_WORLD_FILES,
  matches: ({ bytes }) => hasSignature(bytes, 0, 'II*\0', 'MM\0*', 'II+\0', 'MM\0+'),
  // The TIFF library is large, so it is loaded only when it is needed.
  open: async ({ bytes, source }, { encoding, maxPixels, transform, projection }) =>
    (await import('./heightmap/tiff')).openTiff(source ?? bytes, {
      encoding,
      maxPixels,
      place: transform && { system: readPrj(projection ?? '')?.system ?? null, transform },
    }),
};

const FORMATS: Format[] = [
  PNG,
  TIFF,
  {
    title: 'an ESRI .asc grid',
    matches: ({ bytes }) => isAsc(bytes),
    open: async ({ bytes }, { projection }) => sourceOf(await withUnits(readAsc(bytes), projection)),
  },
  {
    title: 'a .vox model',
    matches: ({ bytes }) => hasVoxSignature(bytes) || readSlab6(bytes) !== null,
    read: (bytes) => ({ kind: 'model', model: readVox(bytes) }),
  },
  {
    title: 'a .spillway world',
    matches: ({ bytes }) => hasSignature(bytes, 0, 'SPILLWAY'),
    read: (bytes) => ({ kind: 'world', world: readWorldFile(bytes) }),
  },
  { title: 'an SRTM .hgt tile', matches: isHgt, open: openHgt },
  { title: 'a .raw heightmap', matches: isRaw, open: (file) => sourceOf(readRaw(file)) },
  {
    title: 'a table of x, y and height',
    // Meshes and other grids have lines of three numbers too.
    matches: (file) => adviceFor(file) === undefined && isXyz(file.bytes),
    open: async ({ bytes }, { projection }) => sourceOf(await withUnits(readXyz(bytes), projection)),
  },
];

/** The masks, previews and notes that come in an archive beside the elevation data, and are in a format that is read. */
const COMPANION =
  /(^|[-_. ])(num|msk|stk|edm|flm|hem|wbm|ql|hdr|qai|lst|mask|hillshade|preview|browse|thumb(nail)?|read_?me|licen[cs]e|metadata)(_\w+)?\.\w+$/i;

type KnownFile = UnpackedFile & { format: Format };

export function readFile(name: string, bytes: Uint8Array, options: ReadOptions = {}): Promise<FileContent> {
  return readFiles([{ name, bytes }], options);
}

/**
 * Reads one file, or joins neighbouring tiles. Any of them may be an archive or a side-car. The message of a Refusal
 * names the file at fault.
 */
export async function readFiles(
  given: readonly InputFile[],
  options: ReadOptions = {},
): Promise<FileContent> {
  for (const file of given)
    if (!TIFF.matches(file)) await blaming(file.name, () => checkFileSize(file.bytes.length));
  const unpacked = unpack(given);
  const title = listOf(given.map(({ name }) => name));
  const { files, unused } = chooseFiles(unpacked, title);
  const sideCars = unpacked.filter(isSideCar);

  const tiles: Tile[] = [];
  let decodedPixels = 0;
  for (const file of files) {
    const { format, label } = file;
    await blaming(label, () => checkOptions(format, options, files.length));
    if ('read' in format) {
      if (files.length === 1)
        return notingUnused(await blaming(label, () => format.read(file.bytes)), unused);
      throw new Refusal(
        `Only heightmaps can be joined, and ${label} is ${format.title}. Use one file at a time.`,
      );
    }
    try {
      const source = await format.open(file, {
        ...options,
        // A tile that was thinned would no longer fit its neighbours.
        maxPixels: files.length === 1 ? options.maxPixels : undefined,
        ...sideCarsOf(file, sideCars, format.worldFiles ?? [], files.length === 1),
      });
      tiles.push({ name: file.isMember ? file.name : label, source });
      decodedPixels += source.decodedPixels;
    } catch (error) {
      // A tile at sea may have no heights at all.
      if (!(error instanceof NoHeights) || (file === files.at(-1) && tiles.length === 0))
        throw blame(label, error);
      unused.push(file.name);
    }
    if (decodedPixels > LIMITS.heightmapPixels) {
      throw new Refusal(
        `${title}: These tiles have over ${formatCount(LIMITS.heightmapPixels)} pixels, which is the limit. Use fewer.`,
      );
    }
  }

  const source = tiles.length > 1 ? joinTiles(tiles) : tiles[0].source;
  const { crop = [0, 0, source.width, source.height] } = options;
  const map = await blaming(files.length > 1 ? title : files[0].label, async () => {
    checkCrop(source, crop);
    return withoutWildHeights(await source.read(crop));
  });
  return notingUnused({ kind: 'heightmap', map }, unused);
}

function notingUnused(content: FileContent, unused: string[]): FileContent {
  if (unused.length === 0 || content.kind === 'world') return content;
  const noted = content.kind === 'model' ? content.model : content.map;
  noted.notes = [...notesOf(content), `Not used: ${listOf(unused)}.`];
  return content;
}

/** What the reader guessed or left out, as sentences for the user. */
export function notesOf(content: FileContent): string[] {
  return (
    (content.kind === 'heightmap' ? content.map.notes : content.kind === 'model' && content.model.notes) || []
  );
}

/** A TIFF over this size is left where it is, since a crop of it needs only a little. */
const LARGE_TIFF_BYTES = 32 * 1024 * 1024;
const SIGNATURE_BYTES = 4;

/** Loads a file, unless it is a large TIFF. That is read piece by piece, and so may be of any size. */
export async function loadFile(name: string, source: ByteSource): Promise<InputFile> {
  if (source.size > LARGE_TIFF_BYTES) {
    const file = { name, bytes: await source.read(0, SIGNATURE_BYTES), source };
    if (TIFF.matches(file)) return file;
  }
  checkFileSize(source.size);
  return { name, bytes: await source.read(0, source.size) };
}

function checkFileSize(bytes: number): void {
  const megabytes = (count: number): number => Math.ceil(count / (1024 * 1024));
  if (bytes > LIMITS.fileBytes) {
    throw new Refusal(`This file is ${megabytes(bytes)} MB; the limit is ${megabytes(LIMITS.fileBytes)}.`);
  }
}

async function blaming<Result>(name: string, work: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    throw blame(name, error);
  }
}

/** Picks the files to read. Only a member of an archive may be passed over, and `unused` names those that might matter. */
function chooseFiles(unpacked: UnpackedFile[], title: string): { files: KnownFile[]; unused: string[] } {
  const candidates = unpacked.filter((file) => !isSideCar(file));
  let files = candidates.flatMap((file) => {
    const format = file.bytes.length > 0 && FORMATS.find((each) => each.matches(file));
    if (!format && !file.isMember) throw unreadable(file);
    return format ? [{ ...file, format }] : [];
  });
  const foreign = candidates.filter(
    (file) => !files.some(({ bytes }) => bytes === file.bytes) && adviceFor(file),
  );
  if (files.length === 0) {
    const largest = (foreign.length > 0 ? foreign : candidates)
      .toSorted((a, b) => b.bytes.length - a.bytes.length)
      .at(0);
    if (largest) throw unreadable(largest);
    throw new Refusal(
      `${title}: ${unpacked.length > 0 ? 'A .prj or a world file only places a map. Give the map with it.' : 'This archive holds no map or model.'}`,
    );
  }

  const unused = foreign.map(({ name }) => name);
  const passOver = (isExtra: (file: KnownFile) => boolean): void => {
    const extras = files.filter((file) => file.isMember && isExtra(file));
    if (extras.length === files.length) return;
    unused.push(...extras.map(({ name }) => name));
    files = files.filter((file) => !extras.includes(file));
  };
  passOver(({ name }) => COMPANION.test(baseNameOf(name)));
  // A picture beside a file of any other format is its preview.
  passOver(({ format }) => format === PNG);
  return { files, unused };
}

function unreadable(file: UnpackedFile): Refusal {
  const titles = FORMATS.map(({ title }) => title);
  const advice =
    file.bytes.length === 0
      ? 'This file is empty.'
      : (adviceFor(file) ?? `This is not ${titles.slice(0, -1).join(', ')} or ${titles.at(-1)}.`);
  return new Refusal(`${file.label}: ${advice}`);
}

function checkOptions(format: Format, { encoding, tile }: ReadOptions, fileCount: number): void {
  const refuse = (what: string): never => {
    throw new Refusal(`This is ${format.title}, and ${what}.`);
  };
  if (encoding && format !== PNG && format !== TIFF) refuse('an encoding applies only to a PNG or a TIFF');
  if (tile === undefined) return;
  if (format !== PNG) refuse("a web map's tile applies only to a PNG");
  if (fileCount > 1) throw new Refusal('One tile cannot place several files. Name each like 11-385-803.png.');
}
