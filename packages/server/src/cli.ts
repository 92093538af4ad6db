import { Refusal } from '@spillway/shared/refusal';
import { Command } from 'commander';
import { description, version } from '../../../package.json';
import { exportCommand } from './cli/export';
import { importCommand } from './cli/import';
import { inspectCommand } from './cli/inspect';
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
    .addHelpText('after', '\nRun "spillway help COMMAND" for the options of a command.')
    .parseAsync();
} catch (error) {
  if (!(error instanceof Refusal)) throw error;
  warn(error.message);
  process.exit(1);
}
