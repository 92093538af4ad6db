/** Two server processes behind the nginx of docs/hosts/cluster.md, for as long as one test. */
import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import type { NewWorld } from '@spillway/shared/routes';
import { recover } from '@spillway/shared/sync/log/recovery';
import { generateWorld } from '@spillway/shared/terrain/generators/terrains';
import { expect, onTestFinished } from 'vitest';
import { Reader } from '../../packages/server/src/api/reader';
import type { WorldReader } from '../../packages/server/src/api/types';
import { Store } from '../../packages/server/src/storage/store';
import { type Run, spillway } from '../../packages/server/src/testing/command-line';
import { temporaryFolder, until } from '../../packages/server/src/testing/fixtures';
import { freePorts, query, startNginx } from '../services';

export const POSTGRES = process.env.SPILLWAY_TEST_DATABASE as string;
export const REDIS = process.env.SPILLWAY_TEST_REDIS as string;

/** The ports that the manual's recipe gives to nginx and to the two processes. */
const RECIPE_PORTS = ['8080', '2571', '2572'];

export interface Node extends Run {
  /** The process's own address, which bypasses nginx. */
  origin: string;
  /** Counts how often the process has logged a message. */
  count(message: string): number;
}

export interface Cluster {
  /** The address of nginx. */
  proxyUrl: string;
  nodes: Node[];
  store: Store;
  databaseName: string;
  /** Two empty worlds that no process has opened yet. */
  worlds: NewWorld[];
  /** Returns the process that has opened a world, and the other. It fails if more than one room was ever opened. */
  holderAndOther(): Promise<[Node, Node]>;
  /** Reads a world from the database, whatever any room has in memory. */
  stored(worldId: string): Promise<WorldReader>;
}

export async function newDatabase(): Promise<{ name: string; url: string }> {
  const name = `cluster_${randomUUID().replaceAll('-', '')}`;
  await query(POSTGRES, `create database ${name}`);
  return { name, url: new URL(name, POSTGRES).href };
}

let clusters = 0;

/** Each cluster has a Redis database of its own, or it would first check on the dead processes of the one before. */
export async function startCluster(redis = `${REDIS}/${++clusters}`): Promise<Cluster> {
  const database = await newDatabase();
  const store = await Store.open(database.url);
  onTestFinished(() => store.close());
  const addWorld = (): Promise<NewWorld> =>
    store.add(generateWorld({ terrain: 'empty', size: [32, 32, 32] }));
  const worlds = [await addWorld(), await addWorld()];
  const ports = await freePorts(3);
  const proxyUrl = `http://127.0.0.1:${ports[0]}`;
  const nginx = await startNginx(recipeAt(ports), proxyUrl);
  onTestFinished(() => nginx.stop());
  const nodes = await Promise.all(
    [1, 2].map((number) =>
      startNode(ports[number], [
        ...['--database', database.url, '--redis', redis, '--public-url', proxyUrl, '--trust-proxy'],
        ...['--public-address', `127.0.0.1:${ports[0]}/node/${number}`],
      ]),
    ),
  );
  onTestFinished(() => {
    const output = nodes.map(({ output }) => output.stdout + output.stderr).join('');
    expect(output).not.toContain('Unexpected error');
    for (const url of [redis, database.url]) expect(output).not.toContain(new URL(url).password);
  });
  return {
    proxyUrl,
    nodes,
    store,
    databaseName: database.name,
    worlds,
    async holderAndOther() {
      const opened = (): number[] => nodes.map((node) => node.count('Opened a world'));
      await until(() => opened().some((count) => count > 0));
      expect([...opened()].sort()).toEqual([0, 1]);
      return opened()[0] === 1 ? [nodes[0], nodes[1]] : [nodes[1], nodes[0]];
    },
    async stored(worldId) {
      const copy = await store.copyOf(worldId);
      const { world } = recover(copy).timeline;
      return new Reader(() => world);
    },
  };
}

async function startNode(port: number, flags: string[]): Promise<Node> {
  const run = spillway('--port', String(port), '--data', temporaryFolder(), '--log-level', 'info', ...flags);
  const count = (message: string): number => run.output.stderr.split(`"msg":"${message}`).length - 1;
  await until(() => count('Started') > 0 || run.child.exitCode !== null);
  if (count('Started') === 0) throw new Error(`A server did not start: ${run.output.stderr}`);
  return { ...run, origin: `http://127.0.0.1:${port}`, count };
}

function recipeAt(ports: number[]): string {
  const page = readFileSync(new URL('../../docs/hosts/cluster.md', import.meta.url), 'utf8');
  const recipe = page.split('```nginx')[1].split('```')[0];
  return recipe.replace(/:(\d{4})\b/g, (_, port: string) => `:${ports[RECIPE_PORTS.indexOf(port)]}`);
}
