/** Measures many clients in one room of the built server, against the same clients on a bare Colyseus relay. */
import { getPriority, setPriority } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseLink } from '@spillway/shared/sync/replica/connection';
import { generateWorld } from '@spillway/shared/terrain/generators/terrains';
import type { Vec3 } from '@spillway/shared/vector';
import { TICKS_PER_SECOND } from '@spillway/shared/water/units';
import type { World } from '@spillway/shared/world/world';
import { connect } from '../packages/server/src/api/player';
import { withHost } from './host';
import { DABS_PER_SECOND, type LoadClient, RelayClient, SpillwayClient } from './load/clients';
import type { ReplicaReport } from './load/replicas';
import { CAN_PIN, keepOffTheServersCore, Program } from './processes';
import { figure, printTable } from './report';

const [SOCKETS, SCULPTORS, REPLICAS] = [200, 50, 4];
const SIZE: Vec3 = [128, 64, 128];
const WARM_UP_SECONDS = 5;
const MEGABYTE = 1024 * 1024;

interface Sample {
  atMs: number;
  ticks: number;
  steps: number;
  cpuSeconds: number;
  bytes: number;
}

let valley: World | undefined;

/** The room's world as it starts, for the sculptors to aim at. */
function terrain(): World {
  return (valley ??= generateWorld({ size: SIZE }));
}

async function sample(link: string): Promise<Sample> {
  const text = await (await fetch(`${parseLink(link).base}/metrics`)).text();
  const read = (name: string): number => Number(new RegExp(`^${name} (.*)$`, 'm').exec(text)?.[1]);
  return {
    atMs: performance.now(),
    ticks: read('spillway_ticks_total'),
    steps: read('spillway_steps_total'),
    cpuSeconds: read('process_cpu_seconds_total'),
    bytes: read('process_resident_memory_bytes'),
  };
}

async function joinAll<Kind extends LoadClient>(
  count: number,
  joinOne: () => Promise<Kind>,
): Promise<Kind[]> {
  const clients: Kind[] = [];
  while (clients.length < count) clients.push(await joinOne());
  return clients;
}

/** Has the sculptors edit for some seconds, and returns their latencies, sorted. */
async function sculpt(clients: LoadClient[], seconds: number, seed: number): Promise<number[]> {
  await Promise.all(
    clients.slice(0, SCULPTORS).map((client, i) => client.sculpt(seed * SCULPTORS + i, terrain(), seconds)),
  );
  while (clients.some(({ pendingEdits, failures }) => pendingEdits > 0 && failures.length === 0))
    await sleep(5);
  const failures = new Set(clients.flatMap((client) => client.failures));
  if (failures.size > 0) throw new Error(`Some sockets failed: ${[...failures].join('; ')}`);
  return clients.flatMap(({ latencies }) => latencies.splice(0)).sort((a, b) => a - b);
}

function quantile(sorted: number[], share: number): number {
  return sorted[Math.floor(share * (sorted.length - 1))];
}

async function onRelay(seconds: number): Promise<number[]> {
  const relay = new Program('load-relay.mjs', [], { onOneCore: true });
  try {
    const origin = await relay.read(/^http\S+/);
    const clients = await joinAll(SOCKETS, () => RelayClient.join(origin));
    await sculpt(clients, WARM_UP_SECONDS, 0);
    return await sculpt(clients, seconds, 1);
  } finally {
    await relay.stop();
  }
}

interface Round {
  latencies: number[];
  before: Sample;
  after: Sample;
}

interface Outcome {
  rounds: Round[];
  replicas: ReplicaReport;
}

/** Runs the load for some rounds, and then waits until each replica has verified the server's hash. */
async function playIn(link: string, rounds: number, seconds: number): Promise<Outcome> {
  const owner = await connect(link);
  // Rain keeps every tile awake, and the sea keeps it from filling the world.
  await owner.configure({ rain: 1, edges: 'sea', seaLevel: SIZE[1] / 4 });
  await owner.close();

  const replicas = new Program('load-replicas.mjs', [link, `${REPLICAS}`]);
  try {
    await replicas.read(/joined/);
    // The replicas stand for other machines, and must not delay the sockets that are timed.
    setPriority(replicas.child.pid ?? NaN, Math.min(19, getPriority() + 10));
    const clients = await joinAll(SOCKETS - REPLICAS, () => SpillwayClient.join(link));
    await sculpt(clients, WARM_UP_SECONDS, 0);
    const results: Round[] = [];
    for (let round = 1; round <= rounds; round++) {
      const before = await sample(link);
      results.push({ before, latencies: await sculpt(clients, seconds, round), after: await sample(link) });
      if (rounds > 1)
        console.error(
          `… round ${round} of ${rounds}: ${figure(results[round - 1].after.bytes / MEGABYTE)} MB`,
        );
    }

    const { steps } = await sample(link);
    for (const deadlineMs = performance.now() + 30_000; performance.now() < deadlineMs; await sleep(200)) {
      replicas.child.stdin.write('\n');
      const report = JSON.parse(await replicas.read(/^\[.*/)) as ReplicaReport;
      if (report.every(({ verified }) => verified.tick > steps)) return { rounds: results, replicas: report };
    }
    throw new Error('The replicas did not reach the hash of the server.');
  } finally {
    await replicas.stop();
  }
}

function onSpillway(rounds: number, seconds: number): Promise<Outcome> {
  const world = ['valley', '--size', SIZE.join()];
  return withHost(world, ({ link }) => playIn(link.href, rounds, seconds), { onOneCore: true });
}

function perSecond({ before, after }: Round, name: keyof Sample): number {
  return (1000 * (after[name] - before[name])) / (after.atMs - before.atMs);
}

function describeReplicas(replicas: ReplicaReport): string {
  const count = (reason: 'repair' | 'skip'): number =>
    replicas.reduce((sum, { stats }) => sum + stats.snapshots[reason], 0);
  return `No gaps. ${REPLICAS} replicas reached the server's hash, with ${count('repair')} repairs and ${count('skip')} skips.`;
}

const TITLE = `${SOCKETS} sockets in one room, ${SCULPTORS} sculpting ${DABS_PER_SECOND} dabs a second, ${SIZE.join(' × ')} in a flood${CAN_PIN ? ', server held to one core' : ''}`;

export async function benchLoad(): Promise<void> {
  keepOffTheServersCore();
  const relayed = await onRelay(15);
  const {
    rounds: [round],
    replicas,
  } = await onSpillway(1, 35);
  const times = (latencies: number[]): string[] =>
    [0.5, 0.99, 1].map((share) => figure(quantile(latencies, share)));
  printTable(TITLE, [
    ['Room', 'Edit p50, ms', 'p99, ms', 'Worst, ms', 'Ticks a second', 'Steps a second', 'Share of a core'],
    ['Bare relay', ...times(relayed), '', '', ''],
    [
      'Spillway',
      ...times(round.latencies),
      ...(['ticks', 'steps', 'cpuSeconds'] as const).map((name) => figure(perSecond(round, name))),
    ],
  ]);
  const ticksMore = ((quantile(round.latencies, 0.99) - quantile(relayed, 0.99)) * TICKS_PER_SECOND) / 1000;
  console.log(
    `\nAt p99 that is ${figure(ticksMore)} ticks more than the relay; the aim is at most 2. ${describeReplicas(replicas)}`,
  );
}

/** The history and the kept frames fill up to their limits in the first minutes. */
export async function benchSoak(): Promise<void> {
  keepOffTheServersCore();
  const { rounds, replicas } = await onSpillway(10, 60);
  printTable(TITLE, [
    ['Minute', 'Resident MB', 'Ticks a second', 'Edit p99, ms'],
    ...rounds.map((round, i) =>
      [i + 1, round.after.bytes / MEGABYTE, perSecond(round, 'ticks'), quantile(round.latencies, 0.99)].map(
        figure,
      ),
    ),
  ]);
  const peak = (some: Round[]): number => Math.max(...some.map(({ after }) => after.bytes));
  const growth = peak(rounds.slice(7)) / peak(rounds.slice(2, 5)) - 1;
  console.log(
    `\nMemory in minutes 8 to 10 is ${figure(100 * growth)}% over that in 3 to 5. ${describeReplicas(replicas)}`,
  );
  if (growth > 0.1) throw new Error('Memory is not flat.');
}
