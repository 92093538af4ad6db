/**
 * Reads any file that Spillway accepts. The format is detected from the content, because file names are often wrong.
 */
import { strFromU8 } from 'fflate';
import { LIMITS } from '../limits';
import { Refusal } from '../refusal';
import type { Model } from '../voxels/model';
import type { Simulation } from '../world/world';
import { isAsc, readAsc } from './heightmap/asc';
import type { Encoding, Heightmap } from './heightmap/heightmap';
import { readHeightmapPng } from './heightmap/png';
import { readWorldFile } from './spillway/world-file';
import { hasVoxSignature } from './vox/chunks';
import { readVox } from './vox/read';
import { readSlab6 } from './vox/slab6';

export type FileContent =
  | { kind: 'model'; model: Model }
  | { kind: 'heightmap'; map: Heightmap }
  | { kind: 'world'; world: Simulation };

export interface ReadOptions {
  /** How a PNG's pixels stand for heights. The default is the only encoding that makes sense of them. */
  encoding?: Encoding;
}

interface Format {
  title: string;
  matches(bytes: Uint8Array): boolean;
  read(bytes: Uint8Array, options: ReadOptions): FileContent | Promise<FileContent>;
}

function startsWith(...signatures: string[]): (bytes: Uint8Array) => boolean {
  return (bytes) => signatures.some((text) => strFromU8(bytes.subarray(0, text.length), true) === text);
}

const PNG: Format = {
  title: 'a PNG',
  matches: startsWith('\x89PNG'),
  read: (bytes, { encoding }) => ({ kind: 'heightmap', map: readHeightmapPng(bytes, encoding) }),
};

const FORMATS: Format[] = [
  PNG,
  {
    title: 'a GeoTIFF',
    matches: startsWith('II*\0', 'MM\0*', 'II+\0', 'MM\0+'),
    // The TIFF library is large, so it is loaded only when it is needed.
    read: async (bytes) => ({
      kind: 'heightmap',
      map: await (await import('./heightmap/tiff')).readTiff(bytes),
    }),
  },
  {
    title: 'an ESRI .asc grid',
    matches: isAsc,
    read: (bytes) => ({ kind: 'heightmap', map: readAsc(bytes) }),
  },
  {
    title: 'a .vox model',
    matches: (bytes) => hasVoxSignature(bytes) || readSlab6(bytes) !== null,
    read: (bytes) => ({ kind: 'model', model: readVox(bytes) }),
  },
  {
    title: 'a .spillway world',
    matches: startsWith('SPILLWAY'),
    read: (bytes) => ({ kind: 'world', world: readWorldFile(bytes) }),
  },
];

/** Files that people choose by mistake, and the advice for each. */
const COMMON_MISTAKES: [matches: (bytes: Uint8Array) => boolean, advice: string][] = [
  [(bytes) => bytes.length === 0, 'This file is empty.'],
  [startsWith('\xff\xd8\xff'), 'This is a JPEG, which blurs heights. Save the heightmap as a PNG.'],
  [startsWith('PK\x03\x04', '\x1f\x8b'), 'This is an archive. Unpack it, and use the file inside.'],
  [startsWith('\xff\xfe', '\xfe\xff'), 'This is text in UTF-16. Save the grid as UTF-8.'],
];

/** Reads a file in any of the formats. The message of a Refusal begins with the file's name. */
export async function readFile(
  name: string,
  bytes: Uint8Array,
  options: ReadOptions = {},
): Promise<FileContent> {
  try {
    checkFileSize(bytes.length);
    const format = formatOf(bytes);
    if (options.encoding && format !== PNG) {
      throw new Refusal(`This is ${format.title}, and an encoding applies only to a PNG.`);
    }
    return await format.read(bytes, options);
  } catch (error) {
    throw error instanceof Refusal ? new Refusal(`${name}: ${error.message}`, { cause: error }) : error;
  }
}

export function checkFileSize(bytes: number): void {
  const megabytes = (count: number): number => Math.ceil(count / (1024 * 1024));
  if (bytes > LIMITS.fileBytes) {
    throw new Refusal(`This file is ${megabytes(bytes)} MB; the limit is ${megabytes(LIMITS.fileBytes)}.`);
  }
}

function formatOf(bytes: Uint8Array): Format {
  const format = FORMATS.find((each) => each.matches(bytes));
  if (format) return format;
  const titles = FORMATS.map(({ title }) => title);
  throw new Refusal(
    COMMON_MISTAKES.find(([matches]) => matches(bytes))?.[1] ??
      `This is not ${titles.slice(0, -1).join(', ')} or ${titles.at(-1)}.`,
  );
}
