import { existsSync } from 'node:fs';
import { open, stat } from 'node:fs/promises';
import {
  type FileContent,
  type InputFile,
  loadFile,
  notesOf,
  readFiles,
  type ReadOptions,
} from '@spillway/shared/formats/files';
import { ENCODINGS } from '@spillway/shared/formats/heightmap/heightmap';
import { SIDE_CAR_EXTENSIONS } from '@spillway/shared/formats/heightmap/side-cars';
import { withoutExtension } from '@spillway/shared/formats/input-file';
import { LIMITS } from '@spillway/shared/limits';
import { Refusal } from '@spillway/shared/refusal';
import { Argument, Option } from 'commander';
import { printable } from '../log';
import { describeSystemError } from '../system-error';

export function fileArgument(): Argument {
  return new Argument(
    '<file...>',
    'a .vox model, a .spillway world, or a heightmap (PNG, GeoTIFF, .asc, .hgt, .xyz or .raw) or its neighbouring tiles; any may be zipped',
  );
}

export function tileOption(): Option {
  return new Option(
    '--tile <z/x/y>',
    "which tile of a web map a PNG is (default: the one in the file's name)",
  );
}

export function encodingOption(): Option {
  return new Option(
    '--encoding <name>',
    "how a picture's pixels hold heights (default: the one that fits)",
  ).choices(ENCODINGS);
}

/** Loads the files, and the .prj and world files that lie beside them. */
export async function loadFiles(paths: string[]): Promise<InputFile[]> {
  const files: InputFile[] = [];
  for (const name of new Set([...paths, ...paths.flatMap(sideCarsBeside)])) {
    files.push(await loadPath(name));
    if (files.reduce((sum, { bytes }) => sum + bytes.length, 0) > LIMITS.commandFileBytes) {
      throw new Refusal(
        `These files come to over ${LIMITS.commandFileBytes / (1024 * 1024)} MB, which is the limit. Use fewer.`,
      );
    }
  }
  return files;
}

function sideCarsBeside(path: string): string[] {
  return SIDE_CAR_EXTENSIONS.flatMap((extension) => {
    const spellings = [extension, extension.toUpperCase()].map((each) => `${withoutExtension(path)}.${each}`);
    return spellings.find((each) => existsSync(each)) ?? [];
  });
}

export async function readInput(paths: string[], options: ReadOptions): Promise<FileContent> {
  return readFiles(await loadFiles(paths), options);
}

/** Prints what the reader guessed or left out. It goes to standard error, so that the output can be piped. */
export function printNotes(content: FileContent): void {
  for (const note of notesOf(content)) console.error(printable(note));
}

async function loadPath(path: string): Promise<InputFile> {
  try {
    const stats = await stat(path);
    if (!stats.isFile()) throw new Refusal('This is not a file.');
    return await loadFile(path, {
      size: stats.size,
      read: (offset, length) => readRange(path, offset, Math.min(length, stats.size - offset)),
    });
  } catch (cause) {
    throw new Refusal(`${path}: ${describeSystemError(cause)}`, { cause });
  }
}

/** It opens the file for each range, so that nothing is left to close. That costs little beside decoding the range. */
async function readRange(path: string, offset: number, length: number): Promise<Uint8Array> {
  const bytes = new Uint8Array(Math.max(length, 0));
  const file = await open(path);
  try {
    let count = 0;
    while (count < length) {
      const { bytesRead } = await file.read(bytes, count, length - count, offset + count);
      if (bytesRead === 0) break;
      count += bytesRead;
    }
    return bytes.subarray(0, count);
  } finally {
    await file.close();
  }
}
