import { writeFile } from 'node:fs/promises';
import { extname } from 'node:path';
import { formatCount, Refusal } from '@spillway/shared/refusal';
import { EXTENSIONS } from '../../jobs/export-formats';
import { exportWorld } from '../../jobs/export-world';
import { printable } from '../../log';
import type { DatabaseLocation } from '../../storage/database/database';
import { describeSystemError } from '../../system-error';
import { withWorld, worldArgument } from '../find-world';
import { withProgress } from '../progress';
import { storeCommand } from '../with-store';

const CHOICES = EXTENSIONS.map((extension) => `.${extension}`).join(', ');

/** Returns the number of bytes written. */
export async function exportFile(wanted: string, file: string, location: DatabaseLocation): Promise<number> {
  const format = EXTENSIONS.find((extension) => extname(file).toLowerCase() === `.${extension}`);
  if (!format) throw new Refusal(`${file}: The extension chooses the format, and must be one of ${CHOICES}.`);
  const bytes = await exportWorld(
    await withWorld(location, wanted, (store, { id }) => store.copyOf(id)),
    format,
  );
  await writeFile(file, bytes).catch((cause: unknown) => {
    throw new Refusal(`${file}: ${describeSystemError(cause)}`, { cause });
  });
  return bytes.length;
}

export const exportCommand = storeCommand('export')
  .description('write a world to a file')
  .addArgument(worldArgument())
  .argument('<file>', `the file to write; its extension chooses the format: ${CHOICES}`)
  .action(async (world: string, file: string, location: DatabaseLocation) => {
    const length = await withProgress('Writing the file', () => exportFile(world, file, location));
    console.error(`Wrote ${formatCount(length)} bytes to ${printable(file)}.`);
  });
