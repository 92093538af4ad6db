import { readFile as readBytes, stat } from 'node:fs/promises';
import { checkFileSize, type FileContent, readFile } from '@spillway/shared/formats/files';
import { type Encoding, ENCODINGS } from '@spillway/shared/formats/heightmap/heightmap';
import { Refusal } from '@spillway/shared/refusal';
import { Argument, Option } from 'commander';
import { describeSystemError } from '../system-error';

export function fileArgument(): Argument {
  return new Argument(
    '<file>',
    'a .vox model, a heightmap (PNG, GeoTIFF or ESRI .asc), or a .spillway world',
  );
}

export function encodingOption(): Option {
  return new Option(
    '--encoding <name>',
    "how a PNG's pixels hold heights (default: the one that fits)",
  ).choices(ENCODINGS);
}

export async function readInput(file: string, encoding?: Encoding): Promise<FileContent> {
  return readFile(file, await bytesOf(file), { encoding });
}

async function bytesOf(file: string): Promise<Uint8Array> {
  try {
    const stats = await stat(file);
    if (!stats.isFile()) throw new Refusal('This is not a file.');
    checkFileSize(stats.size);
    const { buffer, byteOffset, length } = await readBytes(file);
    return new Uint8Array(buffer, byteOffset, length);
  } catch (cause) {
    throw new Refusal(`${file}: ${describeSystemError(cause)}`, { cause });
  }
}
