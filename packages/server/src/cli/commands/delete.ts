import { Refusal } from '@spillway/shared/refusal';
import { printable } from '../../log';
import type { DatabaseLocation } from '../../storage/database/database';
import { withWorld, worldArgument } from '../find-world';
import { storeCommand } from '../with-store';

export const deleteCommand = storeCommand('delete')
  .description('delete a world for good, with its links and checkpoints')
  .addArgument(worldArgument())
  .option('--yes', 'confirm; without this, the command only says which world it would delete')
  .action((wanted: string, flags: DatabaseLocation & { yes?: boolean }) =>
    withWorld(flags, wanted, async (store, { id, name }) => {
      if (!flags.yes) {
        throw new Refusal(`This would delete "${name}" (${id}) and its checkpoints for good. Add --yes.`);
      }
      await store.remove(id);
      console.error(`Deleted "${printable(name)}".`);
    }),
  );
