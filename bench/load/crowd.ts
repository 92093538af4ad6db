/**
 * One process's part of the crowd: the players from `first` to before `end`. Each line of input is the length of a round
 * in seconds, and is answered with a report.
 */
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { seededRandom } from '@spillway/shared/mix';
import { generateWorld } from '@spillway/shared/terrain/generators/terrains';
import pLimit from 'p-limit';
import { cpuMs } from '../timing';
import { type Actor, lookSomewhere, sculptor, walker } from './actors';
import { type LoadClient, RelayClient, SpillwayClient } from './clients';
import { type CrowdReport, type RoomKind, SCULPTORS, SIZE, SOCKETS, WALKERS } from './plan';

const [REQUESTS_AT_ONCE, JOIN_ATTEMPTS] = [32, 3];
/** How often the actors are looked at, and how long a round waits for its last edits. */
const [POLL_MS, ANSWER_MS] = [3, 10_000];

const [kind, address, first, end] = process.argv.slice(2) as [RoomKind, string, string, string];
const terrain = generateWorld({ size: SIZE });
const random = seededRandom(Number(first));
const actors: Actor[] = [];
const reserving = pLimit(REQUESTS_AT_ONCE);

/** On a busy machine a reservation can expire before its socket is accepted. A page then tries again, and so does this. */
async function takeSeat(index: number, attempt = 1): Promise<LoadClient> {
  const client = await reserving((): Promise<LoadClient> =>
    kind === 'relay' ? RelayClient.join(address) : SpillwayClient.join(address, `Player ${index}`),
  );
  try {
    await client.ready;
    return client;
  } catch (error) {
    if (attempt === JOIN_ATTEMPTS) throw error;
    console.error(`… player ${index} tries again. ${(error as Error).message}`);
    return takeSeat(index, attempt + 1);
  }
}

async function join(index: number): Promise<LoadClient> {
  const client = await takeSeat(index);
  lookSomewhere(client, terrain, index);
  // The roles are spread evenly over the seats and the processes.
  if (index % (SOCKETS / SCULPTORS) === 0) actors.push(sculptor(client, terrain, index));
  if (index % (SOCKETS / WALKERS) === 1) actors.push(walker(client, terrain, index));
  return client;
}

async function play(clients: LoadClient[], seconds: number): Promise<CrowdReport> {
  const bytesRead = (): number => clients.reduce((sum, { socket }) => sum + socket.bytesRead, 0);
  const before = { ms: performance.now(), bytes: bytesRead(), cpuMs: cpuMs() };
  const endMs = before.ms + 1000 * seconds;
  const dueMs = actors.map(({ periodMs }) => before.ms + random() * periodMs);
  for (let nowMs = before.ms; nowMs < endMs;) {
    await sleep(POLL_MS);
    nowMs = Math.min(endMs, performance.now());
    actors.forEach((actor, i) => {
      for (; dueMs[i] < nowMs; dueMs[i] += actor.periodMs) actor.act(dueMs[i]);
    });
  }
  const isWaiting = (): boolean => clients.some(({ pendingEdits }) => pendingEdits > 0);
  while (isWaiting() && performance.now() < endMs + ANSWER_MS) await sleep(POLL_MS);
  return {
    latencies: clients.flatMap(({ latencies }) => latencies.splice(0)),
    failures: [
      ...clients.flatMap(({ failures }) => [...failures]),
      ...(isWaiting() ? ['got no answer to an edit'] : []),
    ],
    bytesRead: bytesRead() - before.bytes,
    cpuSeconds: (cpuMs() - before.cpuMs) / 1000,
  };
}

const indices = Array.from({ length: Number(end) - Number(first) }, (_, i) => Number(first) + i);
const clients = await Promise.all(indices.map(join));
console.log('joined');
for await (const line of createInterface(process.stdin))
  console.log(JSON.stringify(await play(clients, Number(line))));
process.exit();
