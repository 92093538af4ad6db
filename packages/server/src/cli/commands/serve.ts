import { LIMITS } from '@spillway/shared/limits';
import { Refusal } from '@spillway/shared/refusal';
import { generateWorld } from '@spillway/shared/terrain/generators/terrains';
import { Command } from 'commander';
import { version } from '../../../../../package.json';
import { within } from '../../deadline';
import { log, startLog, warn } from '../../log';
import type { RunningServer } from '../../server';
import { banner, mayPrintLinks } from '../serve-banner';
import { type GivenFlags, readFlags, serveFlags } from '../serve-flags';

export const serveCommand = new Command('serve')
  .description('serve the worlds, and print their links (the default command)')
  .addHelpText('after', '\nEach flag is also a variable: --host-key is SPILLWAY_HOST_KEY. The flag wins.')
  .allowExcessArguments()
  .action(async (flags: GivenFlags, command: Command) => {
    refuseStrayWords(command);
    const { options, printLinks = mayPrintLinks(options) } = readFlags(flags, process.env);
    // The other commands start sooner without the server's libraries.
    const { serve } = await import('../../server');
    const server = await serve(options);
    const { store } = server;
    // The program that reads the output may exit, which must not stop the server.
    for (const stream of [process.stdout, process.stderr]) stream.on('error', () => undefined);
    // Colyseus loads a monitoring library that would log unhandled rejections in its own way and carry on.
    process.on('unhandledRejection', (error) => warn('Unexpected error', error));
    stopOnSignals(server);

    await store.addFirst(generateWorld);
    await store.noteOrigin(server.publicUrl() ?? server.origin);
    console.log(banner(server, options, printLinks ? await store.list() : undefined));
    startLog(options.logLevel ?? (process.stderr.isTTY ? 'warn' : 'info'));
    log.info({ version, url: server.origin, publicUrl: server.publicUrl() }, 'Started');
  });
for (const flag of serveFlags) serveCommand.addOption(flag);

/** A mistyped command ends up in `serve`, the default. The message quotes no unknown word, as it may be part of a key. */
function refuseStrayWords({ args, parent }: Command): void {
  if (args.length === 0) return;
  const commands = parent?.commands.map((command) => command.name()) ?? [];
  throw new Refusal(
    commands.includes(args[0])
      ? `The command goes before its flags: spillway ${args[0]} …`
      : `There is no such command. Choose from ${commands.join(', ')}. A flag's value with spaces needs quotes.`,
  );
}

function stopOnSignals(server: RunningServer): void {
  let stopping = false;
  const stop = async (signal: string): Promise<void> => {
    // A second signal does not force an exit, because under npm one Ctrl+C arrives twice.
    if (stopping) return;
    stopping = true;
    log.info({ signal }, 'Stopping');
    const outcome = await within(LIMITS.stopSeconds, server.close()).catch((error: Error) => error);
    if (outcome === true) log.info('Stopped');
    else {
      const err = outcome || `it took over ${LIMITS.stopSeconds} seconds`;
      log.error(
        { err },
        'Could not stop cleanly. Acknowledged edits are stored, but moving water may not be',
      );
    }
    process.exit(outcome === true ? 0 : 1);
  };
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => void stop(signal));
}
