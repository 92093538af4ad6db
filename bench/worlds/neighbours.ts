/** Measures cheap worlds on the built server: alone, and then beside worlds that take all the time they are given. */
import { setTimeout as sleep } from 'node:timers/promises';
import { LIMITS } from '@spillway/shared/limits';
import { seededRandom } from '@spillway/shared/mix';
import { add, configure, pour, remove } from '@spillway/shared/testing/scenes';
import { TICKS_PER_SECOND } from '@spillway/shared/water/units';
import type { SpillwayClient } from '../load/clients';
import { addRow, figure, printTable } from '../report';
import { edit, join, measure, Server } from './server';

const CHEAP_WORLDS = 4;
const SECONDS = 5;
const FLOORS = 30;
const AIMS = { pace: 0.95, delay: 1.5 };

/** Worlds that are paused until their row is measured. */
interface Load {
  name: string;
  worlds: SpillwayClient[];
  /** One round of edits, which is repeated while the row is measured. */
  round?: () => Promise<unknown>;
}

async function joinPaused(link: string): Promise<SpillwayClient> {
  const client = await join(link);
  await edit(client, configure({ speed: 0, edges: 'drain' }));
  return client;
}

async function joinStormy(link: string): Promise<SpillwayClient> {
  const client = await joinPaused(link);
  await edit(client, { tool: 'storm', rain: 256, ticks: LIMITS.stormTicks });
  return client;
}

/** Floors of 128² with water on each, which is nearly as many roofed basins as a world may have. */
async function joinCaves(server: Server): Promise<SpillwayClient> {
  const client = await joinPaused(await server.addEmptyWorld([130, 128, 130]));
  for (let y = 2; y < 3 * FLOORS; y += 3) await edit(client, add([1, y, 1], [128, y, 128]));
  await edit(client, configure({ edges: 'wall' }));
  await edit(client, pour([0, 0, 0], [129, 100, 100]));
  return client;
}

async function prepareLoads(server: Server): Promise<Load[]> {
  const links: string[] = [];
  while (links.length < 8) links.push(await server.addEmptyWorld([512, 32, 512]));
  const [largest, caves, ...busy] = await Promise.all([
    joinStormy(server.link.href),
    joinCaves(server),
    ...links.map(joinStormy),
  ]);
  const buildAndClear = async (client: SpillwayClient): Promise<void> => {
    for (const tool of [add, remove]) await edit(client, tool([0, 0, 0], [511, 3, 127]));
  };
  const sculpted = busy.slice(0, 3);
  return [
    ...[1, 3, 8].map((count) => ({ name: `${count} of 512²`, worlds: busy.slice(0, count) })),
    { name: '1 of 1024²', worlds: [largest] },
    { name: `${FLOORS} floors of 128²`, worlds: [caves] },
    {
      name: '3 of 512², in large edits',
      worlds: sculpted,
      round: () => Promise.all(sculpted.map(buildAndClear)),
    },
  ];
}

/** Repeats each piece of work, all side by side, until the time of a row is up. */
function repeatAll(pieces: (() => Promise<unknown>)[]): Promise<unknown> {
  const endMs = performance.now() + 1000 * SECONDS;
  return Promise.all(
    pieces.map(async (piece) => {
      while (performance.now() < endMs) await piece();
    }),
  );
}

function quantiles(values: number[]): number[] {
  const sorted = values.toSorted((a, b) => a - b);
  return [0.5, 0.95].map((share) => sorted[Math.floor(share * (sorted.length - 1))]);
}

async function measureBeside(server: Server, cheap: SpillwayClient[], { worlds, round }: Omit<Load, 'name'>) {
  const random = seededRandom(1);
  const requestsMs: number[] = [];
  // An edit waits for the next tick, so it is sent at a random moment of one.
  const editCheap = (client: SpillwayClient) => async () => {
    await sleep((random() * 1000) / TICKS_PER_SECOND);
    await edit(client, (random() < 0.5 ? add : remove)([1, 30, 3]));
  };
  const request = async (): Promise<void> => {
    const startMs = performance.now();
    await (await fetch(new URL('/health', server.link))).text();
    requestsMs.push(performance.now() - startMs);
    await sleep(50);
  };
  const setSpeed = (speed: number) => Promise.all(worlds.map((world) => edit(world, configure({ speed }))));

  await setSpeed(8);
  for (const { latencies } of cheap) latencies.length = 0;
  const editing = round && repeatAll([round]);
  const { stepsPerSecond, cores } = await measure(server, [...cheap, ...worlds], () =>
    repeatAll([...cheap.map(editCheap), request]),
  );
  const delaysMs = quantiles(cheap.flatMap(({ latencies }) => latencies));
  await editing;
  await setSpeed(0);
  return {
    pace: Math.min(...stepsPerSecond.slice(0, cheap.length)),
    delaysMs,
    requestMs: quantiles(requestsMs)[1],
    busyPaces: stepsPerSecond.slice(cheap.length),
    cores,
  };
}

async function measureAll(server: Server): Promise<string[][]> {
  const cheap: SpillwayClient[] = [];
  while (cheap.length < CHEAP_WORLDS) {
    const client = await join(await server.addEmptyWorld([64, 32, 64]));
    await edit(client, configure({ rain: 20, edges: 'drain' }));
    cheap.push(client);
  }
  const rows = [
    ['Beside', 'Slowest pace', 'Edit, median', 'Edit, p95', '/health, p95', 'Busy steps a second', 'Cores'],
  ];
  // The first round warms the server up. The busy worlds are made afterwards, as even a paused one is saved.
  await measureBeside(server, cheap, { worlds: [] });
  const alone = await measureBeside(server, cheap, { worlds: [] });
  const times = [...alone.delaysMs, alone.requestMs].map((ms) => `${figure(ms)} ms`);
  addRow(rows, ['Nothing', `${figure(alone.pace)} steps a second`, ...times, '', figure(alone.cores)]);
  const mark = (isMet: boolean): string => (isMet ? '' : ': missed');
  for (const load of await prepareLoads(server)) {
    const { pace, delaysMs, requestMs, busyPaces, cores } = await measureBeside(server, cheap, load);
    const delays = delaysMs.map((ms, i) => ms / alone.delaysMs[i]);
    addRow(rows, [
      load.name,
      `${figure((100 * pace) / alone.pace)}%${mark(pace / alone.pace >= AIMS.pace)}`,
      ...delays.map((ratio) => `${ratio.toFixed(2)}×${mark(ratio <= AIMS.delay)}`),
      `${figure(requestMs)} ms`,
      [...new Set([Math.min(...busyPaces), Math.max(...busyPaces)])].map(figure).join(' to '),
      figure(cores),
    ]);
  }
  return rows;
}

export async function benchNeighbours(): Promise<void> {
  const rows = await Server.run(['empty', '--size', '1024,32,1024'], { limitSeconds: 180 }, measureAll);
  printTable(`${CHEAP_WORLDS} worlds of 64² in rain, beside busy ones at speed 8`, rows);
}
