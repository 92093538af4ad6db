import { formatLink } from '@spillway/shared/sync/replica/connection';
import { generateWorld } from '@spillway/shared/terrain/generators/terrains';
import type { Simulation } from '@spillway/shared/world/world';
import { startLog } from '../log';
import { serve } from '../server';
import { parseOptions } from '../server-options';
import { worldFromFile } from './import';
import type { Server, ServerOptions } from './types';

export async function startServer(given: ServerOptions = {}): Promise<Server> {
  const options = parseOptions(given);
  const server = await serve(options);
  if (options.logLevel) startLog(options.logLevel);
  const addWorld = async (world: Simulation): Promise<string> =>
    formatLink(options.publicUrl ?? server.origin, (await server.store.add(world)).links.owner);
  return {
    url: server.origin,
    createWorld: async (world) => addWorld(generateWorld(world)),
    importWorld: async (file, how) => addWorld(await worldFromFile(file, how)),
    close: () => server.close(),
  };
}
