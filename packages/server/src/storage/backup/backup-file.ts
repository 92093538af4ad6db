/** A line that names the format, then records, each after its length. `docs/hosts/storage.md` lays it out. */
import { existsSync } from 'node:fs';
import { type FileHandle, open, rename, rm } from 'node:fs/promises';
import { Refusal } from '@spillway/shared/refusal';
import { describeSystemError } from '../../system-error';
import { decodeRecord, encodeRecord } from '../records';
import { newPartialName, removeAbandonedPartials } from './partial-files';

const KIND = 'Spillway backup ';
const VERSION = 1;
const FIRST_LINE = `${KIND}${VERSION}\n`;
const LENGTH_BYTES = 4;

function errorHandlerFor(file: string): (cause: unknown) => never {
  return (cause) => {
    throw new Refusal(`${file}: ${describeSystemError(cause)}`, { cause });
  };
}

async function bytesAt(handle: FileHandle, position: number, length: number): Promise<Buffer> {
  const { buffer, bytesRead } = await handle.read(Buffer.alloc(length), 0, length, position);
  return buffer.subarray(0, bytesRead);
}

/** Whether a file begins as a backup does, however little of it was written. */
async function isBackup(file: string): Promise<boolean> {
  const handle = await open(file);
  try {
    const start = (await bytesAt(handle, 0, KIND.length)).toString();
    return (await handle.stat()).isFile() && KIND.startsWith(start);
  } finally {
    await handle.close();
  }
}

/** A mistyped name must not overwrite the database, so only an earlier backup may be replaced. */
async function checkReplaceable(file: string): Promise<void> {
  if (existsSync(file) && !(await isBackup(file))) {
    throw new Refusal('This exists and is no backup, so it stays. Choose another name.');
  }
}

/** The file appears only when it is whole and on disk. An earlier backup of that name lasts until then. */
export async function writeRecords<T>(
  file: string,
  produce: (write: (content: object) => Promise<void>) => Promise<T>,
): Promise<T> {
  const failed = errorHandlerFor(file);
  await checkReplaceable(file).catch(failed);
  await removeAbandonedPartials(file, isBackup);
  const partial = newPartialName(file);
  // Only its owner may read the file, as it holds the links' secrets.
  const handle = await open(partial, 'wx', 0o600).catch(failed);
  const write = async (content: object | null): Promise<void> => {
    const [length, record] = [Buffer.alloc(LENGTH_BYTES), encodeRecord(content)];
    length.writeUInt32BE(record.length);
    await handle.writeFile(Buffer.concat([length, record])).catch(failed);
  };
  try {
    await handle.writeFile(FIRST_LINE).catch(failed);
    const result = await produce(write);
    await write(null);
    await handle.sync().catch(failed);
    await handle.close();
    await rename(partial, file).catch(failed);
    return result;
  } finally {
    await handle.close();
    await rm(partial, { force: true });
  }
}

export async function* readRecords<Content>(file: string): AsyncGenerator<Content> {
  const failed = errorHandlerFor(file);
  const handle = await open(file).catch(failed);
  try {
    const { size } = await handle.stat();
    const start = (await bytesAt(handle, 0, FIRST_LINE.length).catch(failed)).toString();
    if (!start.startsWith(KIND)) throw new Refusal(`${file}: This is not a file of "spillway backup".`);
    if (start !== FIRST_LINE) throw new Refusal(`${file}: This backup needs a newer version of Spillway.`);

    let position = FIRST_LINE.length;
    const take = (length: number): Promise<Buffer> => {
      if (position + length > size) throw new Refusal(`${file}: This backup is cut short or damaged.`);
      position += length;
      return bytesAt(handle, position - length, length).catch(failed);
    };
    for (;;) {
      const content = decodeRecord<Content | null>(await take((await take(LENGTH_BYTES)).readUInt32BE()));
      if (content === undefined) throw new Refusal(`${file}: This backup is damaged.`);
      if (content === null) return;
      yield content;
    }
  } finally {
    await handle.close();
  }
}
