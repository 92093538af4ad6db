import { formatLink } from '@spillway/shared/sync/connection';
import { generateWorld } from '@spillway/shared/terrain/terrains';
import { startLog } from '../log';
import { serve } from '../server';
import { parseOptions } from '../server-options';
import type { Server, ServerOptions } from './types';

export async function startServer(given: ServerOptions = {}): Promise<Server> {
  const options = parseOptions(given);
  const server = await serve(options);
  if (options.logLevel) startLog(options.logLevel);
  return {
    url: server.origin,
    async createWorld(world) {
      const { links } = await server.store.add(generateWorld(world));
      return formatLink(options.publicUrl ?? server.origin, links.owner);
    },
    close: () => server.close(),
  };
}
