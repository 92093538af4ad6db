import { setCodec } from '@spillway/shared/packing';
import { Refusal } from '@spillway/shared/refusal';
import { Command } from 'commander';
import { description, version } from '../../../package.json';
import { backupCommand, restoreCommand } from './cli/commands/backup';
import { checkpointsCommand } from './cli/commands/checkpoints';
import { deleteCommand } from './cli/commands/delete';
import { exportCommand } from './cli/commands/export';
import { floodCommand } from './cli/commands/flood';
import { importCommand } from './cli/commands/import';
import { inspectCommand } from './cli/commands/inspect';
import { linksCommand } from './cli/commands/links';
import { listCommand } from './cli/commands/list';
import { newCommand } from './cli/commands/new';
import { serveCommand } from './cli/commands/serve';
import { warn } from './log';
import { NATIVE_CODEC } from './native-codec';

setCodec(NATIVE_CODEC);
try {
  await new Command('spillway')
    .description(description)
    .version(version)
    .addCommand(serveCommand, { isDefault: true })
    .addCommand(newCommand)
    .addCommand(importCommand)
    .addCommand(inspectCommand)
    .addCommand(floodCommand)
    .addCommand(exportCommand)
    .addCommand(listCommand)
    .addCommand(linksCommand)
    .addCommand(checkpointsCommand)
    .addCommand(deleteCommand)
    .addCommand(backupCommand)
    .addCommand(restoreCommand)
    .addHelpText(
      'after',
      '\nRun "spillway help COMMAND" for the options of a command. Those of the server, such\nas --lan and --https, are under "spillway help serve".',
    )
    .parseAsync();
} catch (error) {
  if (!(error instanceof Refusal)) throw error;
  warn(error.message);
  process.exit(1);
}
