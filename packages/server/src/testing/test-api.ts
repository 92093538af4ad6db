/** The routes on loopback with real storage and rooms, but with jobs in this thread and a clock that a test sets. */
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { LIMITS } from '@spillway/shared/limits';
import type { NewWorld } from '@spillway/shared/routes';
import { formatLink } from '@spillway/shared/sync/replica/connection';
import { generateWorld } from '@spillway/shared/terrain/generators/terrains';
import { Hono } from 'hono';
import { onTestFinished } from 'vitest';
import { createApi } from '../http/routes/api';
import type { ApiOptions } from '../http/services';
import type { JobRunner } from '../jobs/job-runner';
import { runJob } from '../jobs/jobs';
import { createColyseus } from '../rooms/colyseus';
import { RoomDirectory } from '../rooms/directory';
import { Store } from '../storage/store';
import { ThreadPool } from '../threads/thread-pool';
import { SMALL_WORLD, temporaryFolder } from './fixtures';

export interface Ask {
  secret?: string;
  /** Bytes and text are sent as they are, and anything else as JSON. */
  body?: unknown;
  headers?: Record<string, string>;
  /** The client address that the routes see. */
  from?: string;
}

export interface Answer<Body> {
  status: number;
  headers: Headers;
  /** The parsed JSON, or else the bytes. */
  body: Body & { error?: string };
}

/** Sends a request. `route` is a method and a path, such as "POST /worlds". */
export type Asker = <Body = object>(route: string, ask?: Ask) => Promise<Answer<Body>>;

export function askerAt(url: string): Asker {
  return async (route, { secret, body, headers, from } = {}) => {
    const [method, path] = route.split(' ');
    const response = await fetch(`${url}/api${path}`, {
      method,
      headers: {
        ...(secret && { Authorization: `Bearer ${secret}` }),
        ...(from && { 'X-Test-Address': from }),
        ...headers,
      },
      body: body instanceof Uint8Array || typeof body === 'string' ? body : JSON.stringify(body),
    });
    const isJson = response.headers.get('Content-Type')?.includes('application/json');
    const content = isJson ? await response.json() : new Uint8Array(await response.arrayBuffer());
    return { status: response.status, headers: response.headers, body: content as never };
  };
}

/** Returns a response's status and error text, for comparing with a status and a pattern. */
export function outcomeOf({ status, body }: Answer<object>): [number, string | undefined] {
  return [status, body.error];
}

/** A job runner whose terrains are small, so that a test can make a hundred. */
export const SMALL_JOBS = {
  run: (name, ...input) =>
    runJob({
      name,
      input: name === 'generate' ? [{ ...(input[0] as object), size: SMALL_WORLD.size }] : input,
    }),
} as JobRunner;

export type TestApi = Awaited<ReturnType<typeof testApi>>;

export async function testApi(options: Partial<ApiOptions> = {}, threads = new ThreadPool({ size: 0 })) {
  const data = temporaryFolder();
  const store = await Store.open(data);
  const http = createServer();
  const colyseus = await createColyseus(http, {});
  const directory = new RoomDirectory(store, {
    threads,
    clustered: false,
    maxRooms: LIMITS.openWorlds,
    maxPlayers: LIMITS.players,
    memoryBytes: LIMITS.memoryBytes,
  });
  const clock = { ms: 0 };
  const api = createApi({
    store,
    directory,
    jobs: SMALL_JOBS,
    maxWorlds: LIMITS.worlds,
    publicUrl: () => null,
    addressOf: (c) => c.req.header('X-Test-Address') ?? '127.0.0.1',
    nowMs: () => clock.ms,
    ...options,
  });
  const listener = getRequestListener(new Hono().route('/api', api).fetch, { overrideGlobalObjects: false });
  http.removeAllListeners('request').on('request', (request, response) => void listener(request, response));
  await colyseus.listen(0, '127.0.0.1');
  onTestFinished(async () => {
    http.close().closeAllConnections();
    await directory.close();
    await threads.close();
    await colyseus.gracefullyShutdown(false);
    await store.close();
  });
  const url = `http://127.0.0.1:${(http.address() as AddressInfo).port}`;
  return {
    api,
    http,
    data,
    store,
    directory,
    clock,
    url,
    ask: askerAt(url),
    linkOf: (secret: string): string => formatLink(url, secret),
    addWorld: (changes: object = {}): Promise<NewWorld> =>
      store.add(generateWorld({ ...SMALL_WORLD, ...changes })),
  };
}
