/** Measures the first world under rain, on a slow laptop and for a class that shares one internet connection. */
import { randomUUID } from 'node:crypto';
import { Agent, get } from 'node:http';
import { finished } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { Connection, parseLink } from '@spillway/shared/sync/replica/connection';
import { Replica } from '@spillway/shared/sync/replica/replica';
import type { WaterBackend } from '@spillway/shared/water/backend';
import { TICKS_PER_SECOND } from '@spillway/shared/water/units';
import type { World } from '@spillway/shared/world/world';
import type { Engine } from '../packages/client/src/engine/engine';
import type { Graphics } from '../packages/client/src/render/graphics';
import { Animator } from '../packages/client/src/render/particles/animator';
import { ParticleBudget } from '../packages/client/src/render/particles/particle-budget';
import { dyeBudgetFor } from '../packages/client/src/render/particles/tracer-rings';
import { NODE_PLATFORM } from '../packages/server/src/api/player';
import { demand, sameWords } from '../tests/kernels/check';
import { withHost } from './host';
import { SlowEngine } from './join/slow-engine';
import { ThrottledProxy } from './join/throttled-proxy';
import { fetchPage } from './page';
import { figure, printTable } from './report';

const CORE_SHARE = 1 / 4;
const [WARM_UP_SECONDS, SECONDS] = [5, 20];
const FRAME_MS = 1000 / 60;
const PUPILS = 32;
const BITS_PER_SECOND = 20_000_000;

/** One machine cannot step a class's water, so a pupil's replica loads all that it is sent, and never steps it. */
const STILL_WATER: WaterBackend = {
  sand: new Int32Array(0),
  hasSand: false,
  configure: () => undefined,
  setCoriolis: () => undefined,
  setRestLevels: () => undefined,
  write: () => undefined,
  setFeeds: () => undefined,
  setPipes: () => undefined,
  feed: () => undefined,
  dry: () => undefined,
  step: () => undefined,
  hashTiles: () => new Promise(() => undefined),
  idle: () => Promise.resolve(),
};

async function join(link: URL, replica: Replica): Promise<Connection> {
  const identity = { player: randomUUID(), sender: randomUUID(), name: 'Pupil' };
  const connection = new Connection(link.href, identity, replica, NODE_PLATFORM);
  await connection.open();
  while (replica.stats.snapshots.join === 0) await sleep(10);
  return connection;
}

/** The page's own animator asks for water surfaces and particles, as it would on a 60 Hz screen that shows all the world. */
async function playOnLaptop(link: URL): Promise<string[][]> {
  const replica = new Replica((slots) => new SlowEngine(slots, CORE_SHARE));
  const connection = await join(link, replica);
  const world = replica.world as World<SlowEngine>;
  const { water, grid } = world;
  const graphics = { backend: 'WebGL2', software: false } as Graphics;
  const animator = new Animator(
    world as World as World<Engine>,
    ParticleBudget.for(graphics),
    dyeBudgetFor(graphics),
  );
  animator.seen = Array.from({ length: grid.tileCount }, (_, tile) => tile);
  const [width, height, depth] = grid.size;
  const play = async (seconds: number): Promise<void> => {
    for (const endMs = performance.now() + 1000 * seconds; performance.now() < endMs; await sleep(FRAME_MS))
      animator.update(performance.now(), FRAME_MS, {
        centre: [width / 2, height / 4, depth / 2],
        radius: width,
      });
  };
  await play(WARM_UP_SECONDS);
  const before = { ...water.spentMs, tick: world.tick, animations: water.animations };
  await play(SECONDS);
  const { backlogMs, animations, spentMs } = water;
  await connection.close();
  const { repair, skip, watch } = replica.stats.snapshots;
  demand(repair === 0 && replica.verified.seq > 0, "The laptop's water is not the server's.");
  const shares = (['step', 'animate', 'other'] as const).map(
    (work) => `${figure((spentMs[work] - before[work]) / SECONDS / 10)}%`,
  );
  return [
    ['Steps a second', figure((world.tick - before.tick) / SECONDS), `${TICKS_PER_SECOND}`],
    ['Snapshots after the join', `${skip + watch}`, '0'],
    ['Work left in the worker at the end, ms', figure(backlogMs), ''],
    ['Pictures of the water a second', figure((animations - before.animations) / SECONDS), ''],
    ['Of a core: steps, pictures, the rest', shares.join(', '), `${100 * CORE_SHARE}% in all`],
    ['Tiles awake', `${replica.stats.awakeTiles} of ${grid.tileCount}`, ''],
  ];
}

/** Downloads the page's files with no cache and with gzip, as a browser does on plain http. */
async function download(link: URL, files: string[]): Promise<void> {
  const agent = new Agent({ keepAlive: true, maxSockets: 6 });
  const headers = { 'Accept-Encoding': 'gzip', Authorization: `Bearer ${parseLink(link.href).secret}` };
  const fetchOne = (file: string): Promise<void> =>
    new Promise((resolve, reject) => {
      get(new URL(file, link), { agent, headers }, (response) => resolve(finished(response.resume()))).on(
        'error',
        reject,
      );
    });
  await Promise.all(files.map(fetchOne));
  agent.destroy();
}

async function joinAsClass(link: URL): Promise<string[][]> {
  const page = await fetchPage('WebGL2', link);
  const proxy = await ThrottledProxy.open(link, BITS_PER_SECOND);
  const replicas = Array.from({ length: PUPILS }, () => new Replica(() => STILL_WATER));
  const startMs = performance.now();
  const connections = await Promise.all(
    replicas.map((replica) => download(proxy.link, page.files).then(() => join(proxy.link, replica))),
  );
  const seconds = (performance.now() - startMs) / 1000;
  const { http, socket } = proxy.bytes;
  await Promise.all(connections.map((connection) => connection.close()));
  proxy.close();
  const lands = replicas.map(({ world }) => (world as World).landHashes());
  demand(
    lands.every((land) => sameWords(land, lands[0])),
    'The pupils have different worlds.',
  );
  demand(http > 0.99 * PUPILS * page.bytes, 'The pupils fetched less than a browser does.');
  return [
    [`${PUPILS} join over ${BITS_PER_SECOND / 1e6} Mbit/s, s`, figure(seconds), '30'],
    ['Bytes for each: page, world', `${figure(http / PUPILS)}, ${figure(socket / PUPILS)}`, ''],
  ];
}

export async function benchSchool(): Promise<void> {
  const rows = await withHost(['valley'], async ({ link }) => {
    // The teacher stays connected, because an empty room does not tick. A first shower wets all the land.
    const teacher = new Replica(() => STILL_WATER);
    const connection = await join(link, teacher);
    const configure = (rain: number): Promise<void> =>
      teacher.outbox.add({ tool: 'configure', settings: { rain } });
    await configure(256);
    await sleep(1000);
    await configure(16);
    const rows = [...(await playOnLaptop(link)), ...(await joinAsClass(link))];
    await connection.close();
    return rows;
  });
  printTable('A school: the first world under rain, with a quarter of a core for the water', [
    ['', 'Result', 'Aim'],
    ...rows,
  ]);
}
