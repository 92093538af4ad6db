/** What the benchmarks of many worlds share: a built server to make worlds on, and a measure of their pace. */
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Command } from '@spillway/shared/edits/command';
import { LIMITS } from '@spillway/shared/limits';
import type { NewWorld } from '@spillway/shared/routes';
import { packCommand } from '@spillway/shared/sync/protocol/packed';
import type { Vec3 } from '@spillway/shared/vector';
import { withHost } from '../host';
import { SpillwayClient } from '../load/clients';

/** A server has no rate limit on new worlds for whoever has its host key. */
const HOST_KEY = randomUUID();
const FLAGS = [
  '--host-key',
  HOST_KEY,
  '--max-open-worlds',
  '10000',
  '--max-memory',
  '1000000',
  '--log-level',
  'error',
];

export class Server {
  /** `link` is the owner's link of the world that the server began with. */
  private constructor(readonly link: URL) {}

  /** Serves a world that `spillway new` makes with these arguments, until `use` ends or its time is up. */
  static run<Result>(
    world: string[],
    { onOneCore = false, limitSeconds }: { onOneCore?: boolean; limitSeconds: number },
    use: (server: Server) => Promise<Result>,
  ): Promise<Result> {
    const timeUp = async (): Promise<never> => {
      await sleep(1000 * limitSeconds, undefined, { ref: false });
      throw new Error(`The benchmark did not end within ${limitSeconds} seconds.`);
    };
    return withHost(world, ({ link }) => Promise.race([use(new Server(link)), timeUp()]), {
      onOneCore,
      flags: FLAGS,
    });
  }

  /** Makes an empty world, and returns its owner's link. */
  async addEmptyWorld(size: Vec3): Promise<string> {
    return this.linkOf(await this.post<NewWorld>('/api/worlds', { terrain: 'empty', size }));
  }

  /** Copies the first world, and returns the owners' links. */
  async addCopies(count: number): Promise<string[]> {
    const links: string[] = [];
    while (links.length < count) {
      const names = Array<string>(Math.min(LIMITS.copiesAtOnce, count - links.length)).fill('Copy');
      for (const copy of await this.post<NewWorld[]>('/api/world/copies', { names }))
        links.push(this.linkOf(copy));
    }
    return links;
  }

  /** All the CPU time that the server's process has used. */
  async cpuSeconds(): Promise<number> {
    const text = await (await fetch(new URL('/metrics', this.link))).text();
    return Number(/^process_cpu_seconds_total (.*)$/m.exec(text)?.[1]);
  }

  private linkOf({ links }: NewWorld): string {
    return new URL(`#${links.owner}`, this.link).href;
  }

  private async post<Answer>(path: string, body: unknown): Promise<Answer> {
    const headers = { Authorization: `Bearer ${this.link.hash.slice(1)}`, 'X-Host-Key': HOST_KEY };
    const response = await fetch(new URL(path, this.link), {
      method: 'POST',
      headers,
      body: JSON.stringify(body),
    });
    if (!response.ok) throw new Error(`${path} failed: ${await response.text()}`);
    return (await response.json()) as Answer;
  }
}

/** Resolves once the client has the world. */
export async function join(link: string): Promise<SpillwayClient> {
  const client = await SpillwayClient.join(link, 'Pupil');
  await client.ready;
  return client;
}

let strokes = 0;

/** Sends an edit as a stroke of its own, and resolves when it has come back. */
export function edit(client: SpillwayClient, command: Command): Promise<void> {
  client.edit(++strokes, packCommand(command));
  return new Promise((resolve) => (client.onConfirmed = resolve));
}

export interface Measurement {
  /** The steps that each client was told of in a second. */
  stepsPerSecond: number[];
  /** How many cores the server kept busy. */
  cores: number;
}

/** Counts steps and CPU time until `wait` ends. It fails if any client has found a fault in its stream. */
export async function measure(
  server: Server,
  clients: SpillwayClient[],
  wait: () => Promise<unknown>,
): Promise<Measurement> {
  const cpuBefore = await server.cpuSeconds();
  const [startMs, before] = [performance.now(), clients.map(({ steps }) => steps)];
  await wait();
  const seconds = (performance.now() - startMs) / 1000;
  const stepsPerSecond = clients.map(({ steps }, i) => (steps - before[i]) / seconds);
  const failures = new Set(clients.flatMap((client) => [...client.failures]));
  if (failures.size > 0) throw new Error(`Some sockets failed: ${[...failures].join('; ')}`);
  return { stepsPerSecond, cores: ((await server.cpuSeconds()) - cpuBefore) / seconds };
}
