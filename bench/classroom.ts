/** Measures how long a class that shares one internet connection takes to join the first world under rain. */
import { Agent, get } from 'node:http';
import { finished } from 'node:stream/promises';
import { parseLink } from '@spillway/shared/sync/replica/connection';
import { Replica } from '@spillway/shared/sync/replica/replica';
import type { World } from '@spillway/shared/world/world';
import { demand, sameWords } from '../tests/kernels/check';
import { join, STILL_WATER, withRainyWorld } from './join/pupil';
import { ThrottledProxy } from './join/throttled-proxy';
import { fetchPage } from './page';
import { figure, printTable } from './report';

const PUPILS = 32;
const BITS_PER_SECOND = 20_000_000;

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

export async function benchClassroom(): Promise<void> {
  printTable('A class joins the first world under rain', [
    ['', 'Result', 'Aim'],
    ...(await withRainyWorld(['valley'], joinAsClass)),
  ]);
}
