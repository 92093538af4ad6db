import { Refusal } from '@spillway/shared/refusal';
import { Command } from 'commander';
import { description, version } from '../../../package.json';
import { backupCommand, restoreCommand } from './cli/backup';
import { checkpointsCommand } from './cli/checkpoints';
import { deleteCommand } from './cli/delete';
import { exportCommand } from './cli/export';
import { importCommand } from './cli/import';
import { inspectCommand } from './cli/inspect';
import { linksCommand } from './cli/links';
import { listCommand } from './cli/list';
import { newCommand } from './cli/new';
import { serveCommand } from './cli/serve';
import { warn } from './log';

try {
  await new Command('spillway')
    .description(description)
    .version(version)
    .addCommand(serveCommand, { isDefault: true })
    .addCommand(newCommand)
    .addCommand(importCommand)
    .addCommand(inspectCommand)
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
