import { parse } from '@spillway/shared/parse';
import { formatLink } from '@spillway/shared/sync/connection';
import { generateWorld } from '@spillway/shared/terrain/terrains';
import * as z from 'zod';
import { DEFAULTS, serve } from '../server';
import type { Server, ServerOptions } from './types';

const optionsSchema = z.strictObject({
  port: z.int().min(0).max(65535).default(DEFAULTS.port),
  host: z.string().min(1).default(DEFAULTS.host),
  data: z.string().min(1).default(DEFAULTS.data),
});

export async function startServer(options: ServerOptions = {}): Promise<Server> {
  const server = await serve(parse(optionsSchema, options, 'server options'));
  return {
    url: server.origin,
    createWorld: async (world) => formatLink(server.origin, await server.store.add(generateWorld(world))),
    close: () => server.close(),
  };
}
