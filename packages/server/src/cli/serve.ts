import { networkInterfaces } from 'node:os';
import { resolve } from 'node:path';
import { formatLink } from '@spillway/shared/sync/connection';
import { generateWorld } from '@spillway/shared/terrain/terrains';
import { Command } from 'commander';
import { printable, warn } from '../log';
import { DEFAULTS, type RunningServer, serve } from '../server';
import { dataOption, notEmpty, wholeNumber } from './options';

export const serveCommand = new Command('serve')
  .description('serve the worlds in a data folder, and print their links (the default command)')
  .option('--port <n>', 'the port to listen on; 0 takes any free one', wholeNumber(0, 65535), DEFAULTS.port)
  .option('--host <h>', 'the address to listen on; 0.0.0.0 lets other machines in', notEmpty, DEFAULTS.host)
  .addOption(dataOption())
  .action(async (options: typeof DEFAULTS) => {
    const server = await serve(options);
    // Colyseus loads a monitoring library that would log these and carry on.
    process.on('unhandledRejection', (error) => warn('Unexpected error', error));
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
      process.on(signal, () => void server.close().then(() => process.exit(0)));
    }
    if ((await server.store.list()).length === 0) await server.store.add(generateWorld());
    await server.store.noteOrigin(server.origin);
    console.log(await describe(server, options.data));
  });

async function describe({ origin, address, store }: RunningServer, data: string): Promise<string> {
  const origins = [origin];
  if (['0.0.0.0', '::'].includes(address.address)) {
    for (const entry of Object.values(networkInterfaces()).flat()) {
      if (entry?.family === 'IPv4' && !entry.internal)
        origins.push(`http://${entry.address}:${address.port}`);
    }
  }
  const worlds = (await store.list()).map(({ name, secret }) =>
    [`  ${printable(name)}`, ...origins.map((each) => `    ${formatLink(each, secret)}`)].join('\n'),
  );
  const reach = /^(127\.|::1$)/.test(address.address)
    ? 'Only this machine can reach it. To let others in, add --host 0.0.0.0 (npm start -- --host 0.0.0.0).'
    : 'Others on your network can reach it. Anyone who has a link can edit that world.';
  return [
    'Spillway is running. Open a link:',
    ...worlds,
    `${reach}\nWorlds are kept in ${printable(resolve(data))}. Ctrl+C saves and stops.`,
  ].join('\n\n');
}
