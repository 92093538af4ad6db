import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { extname, join, resolve } from 'node:path';
import { formatCount, Refusal } from '@spillway/shared/refusal';
import { parseLink } from '@spillway/shared/sync/connection';
import { Command } from 'commander';
import { EXTENSIONS } from '../jobs/export-formats';
import { exportWorld } from '../jobs/export-world';
import { printable } from '../log';
import { DATABASE_FILE } from '../storage/database';
import { Store, type WorldCopy } from '../storage/store';
import { describeSystemError } from '../system-error';
import { dataOption } from './options';
import { withProgress } from './progress';

const CHOICES = EXTENSIONS.map((extension) => `.${extension}`).join(', ');

/** Returns the number of bytes written. */
export async function exportFile(linkOrName: string, file: string, data: string): Promise<number> {
  const format = EXTENSIONS.find((extension) => extname(file).toLowerCase() === `.${extension}`);
  if (!format) throw new Refusal(`${file}: The extension chooses the format, and must be one of ${CHOICES}.`);
  const bytes = await exportWorld(await findWorld(linkOrName, data), format);
  await writeFile(file, bytes).catch((cause: unknown) => {
    throw new Refusal(`${file}: ${describeSystemError(cause)}`, { cause });
  });
  return bytes.length;
}

async function findWorld(linkOrName: string, data: string): Promise<WorldCopy> {
  const folder = resolve(data);
  // Opening a store would make one.
  if (!existsSync(join(folder, DATABASE_FILE))) {
    throw new Refusal(`There are no worlds in ${folder}. Name the server's folder with --data.`);
  }
  const store = await Store.open(folder);
  try {
    const secret = /^https?:\/\//.test(linkOrName.trim()) ? parseLink(linkOrName).secret : undefined;
    const worlds = await store.list();
    const found = worlds.filter((world) =>
      secret ? world.secret === secret : world.name.normalize() === linkOrName.normalize(),
    );
    if (found.length > 1) {
      throw new Refusal(`${found.length} worlds are called "${linkOrName}". Give the link of one instead.`);
    }
    if (found.length === 1) return await store.copyOf(found[0].id);
    if (secret)
      throw new Refusal(`That link opens no world in ${folder}. Name its server's folder with --data.`);
    const names = [...new Set(worlds.map(({ name }) => `"${name}"`))].slice(-10).join(', ');
    throw new Refusal(
      `No world in ${folder} is called "${linkOrName}".${names && ` The newest are ${names}.`}`,
    );
  } finally {
    await store.close();
  }
}

export const exportCommand = new Command('export')
  .description('write a world to a file')
  .argument('<world>', "the world's link, or its name")
  .argument('<file>', `its extension chooses the format: ${CHOICES}`)
  .addOption(dataOption())
  .action(async (world: string, file: string, { data }: { data: string }) => {
    const length = await withProgress('Writing the file', () => exportFile(world, file, data));
    console.error(`Wrote ${formatCount(length)} bytes to ${printable(file)}.`);
  });
