import { formatCount, Refusal } from '@spillway/shared/refusal';
import type { NewWorld } from '@spillway/shared/routes';
import { Option } from 'commander';
import { printable } from '../../log';
import { addBackedUp, backUp, copyFrom, readBackup, summaryOf } from '../../storage/backup/backup';
import { type DatabaseLocation, describeLocation } from '../../storage/database/database';
import { findWorld } from '../find-world';
import { storeCommand, withExistingStore, withStore } from '../with-store';

export interface RestoreFlags extends DatabaseLocation {
  world?: string;
  replace?: boolean;
  skipExisting?: boolean;
}

function countOf(worlds: number): string {
  return worlds === 1 ? '1 world' : `${formatCount(worlds)} worlds`;
}

export const backupCommand = storeCommand('backup')
  .description('write all worlds, with their links and checkpoints, to one file')
  .argument('<file>', 'the file to write; it may replace an earlier backup, but no other file')
  .action(async (file: string, location: DatabaseLocation) => {
    const worlds = await withExistingStore(location, (store) => backUp(store.database, file));
    console.error(
      `Wrote ${countOf(worlds)} to ${printable(file)}. It holds their links, so keep it private.`,
    );
  });

export const restoreCommand = storeCommand('restore')
  .description('bring back the worlds of a backup')
  .argument('<file>', 'a file of "spillway backup", from either kind of database')
  .option('--world <world>', 'restore only this world, given by its name, its id, or one of its links')
  .option('--replace', 'take worlds that exist back to the backup, and keep a checkpoint of each')
  .addOption(new Option('--skip-existing', 'leave worlds that exist as they are').conflicts('replace'))
  .action((file: string, flags: RestoreFlags) =>
    restore(file, flags, (line) => console.error(printable(line))),
  );

/** Restores a backup. The whole file is read first, so nothing changes if it is damaged or conflicts with a world. */
export async function restore(
  file: string,
  flags: RestoreFlags,
  report: (line: string) => void,
): Promise<void> {
  const inFile: NewWorld[] = [];
  const damaged = new Set<string>();
  for await (const backedUp of readBackup(file)) {
    inFile.push(summaryOf(backedUp));
    if (flags.replace && !copyFrom(backedUp)) damaged.add(backedUp.world.id);
  }
  const wanted = flags.world === undefined ? inFile : [findWorld(inFile, flags.world, file)];

  await withStore(flags, async (store) => {
    const existing = new Set((await store.list()).map(({ id }) => id));
    const conflicts = wanted.filter(({ id }) => existing.has(id));
    if (conflicts.length > 0 && !flags.replace && !flags.skipExisting) {
      throw new Refusal(
        `Nothing was restored, because ${describeLocation(flags)} already has ${countOf(conflicts.length)} of the backup, ` +
          `such as "${conflicts[0].name}". Add --replace, which keeps a checkpoint of each, or --skip-existing.`,
      );
    }
    const unusable = conflicts.find(({ id }) => damaged.has(id));
    if (unusable) {
      throw new Refusal(
        `Nothing was restored, because "${unusable.name}" was damaged when it was backed up. Use an older backup, or choose others with --world.`,
      );
    }

    for await (const backedUp of readBackup(file)) {
      const { id, name } = backedUp.world;
      if (!wanted.some((world) => world.id === id)) continue;
      if (!existing.has(id)) {
        await addBackedUp(store.database, backedUp);
        report(`Added "${name}".`);
      } else if (flags.replace) {
        await store.overwrite(id, copyFrom(backedUp)!);
        report(`Replaced "${name}". It keeps today's links and rules, and a checkpoint of how it was.`);
      } else report(`Skipped "${name}".`);
    }
    if (wanted.length === 0) report('The backup holds no worlds.');
  });
}
