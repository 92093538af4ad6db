import { Refusal } from '@spillway/shared/refusal';
import { printable } from '../../log';
import type { DatabaseLocation } from '../../storage/database/database';
import { withWorld, worldArgument } from '../find-world';
import { storeCommand } from '../with-store';
import { formatTime } from './list';

export const checkpointsCommand = storeCommand('checkpoints')
  .description("list a world's checkpoints, newest first, or restore one")
  .addArgument(worldArgument())
  .option('--restore <id>', 'restore this checkpoint, even if the world no longer opens')
  .action((wanted: string, flags: DatabaseLocation & { restore?: string }) =>
    withWorld(flags, wanted, async (store, world) => {
      if (flags.restore !== undefined) {
        const copy = await store.checkpoints.read(world.id, flags.restore);
        if (!copy) throw new Refusal(`"${world.name}" has no checkpoint with the id ${flags.restore}.`);
        await store.overwrite(world.id, copy);
        return console.error(`Restored "${printable(world.name)}".`);
      }
      const checkpoints = await store.checkpoints.list(world.id);
      if (checkpoints.length === 0) console.error(`"${printable(world.name)}" has no checkpoints yet.`);
      for (const { id, name, createdAt, beforeRestore } of checkpoints) {
        const label = name ?? (beforeRestore ? '(before a restore)' : '(automatic)');
        console.log(`${id}  ${formatTime(createdAt)}  ${printable(label)}`);
      }
    }),
  );
