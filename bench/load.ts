/** Measures a crowd in one room of the built server, against the same crowd on a bare Colyseus relay. */
import { availableParallelism, cpus, getPriority, setPriority } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { formatCount } from '@spillway/shared/refusal';
import type { WorldInfo } from '@spillway/shared/routes';
import { formatLink, parseLink } from '@spillway/shared/sync/replica/connection';
import { clamp } from '@spillway/shared/vector';
import { TICKS_PER_SECOND } from '@spillway/shared/water/units';
import { connect } from '../packages/server/src/api/player';
import { withHost } from './host';
import {
  type CrowdReport,
  DABS_PER_SECOND,
  REPLICAS,
  type RoomKind,
  SCULPTORS,
  SIZE,
  SOCKETS,
  WALKERS,
} from './load/plan';
import type { ReplicaReport } from './load/replicas';
import { Program } from './processes';
import { figure, printTable } from './report';

/** Five cores are left for the server's threads, its garbage collector and the replicas. */
const CROWD_PROCESSES = clamp(availableParallelism() - 5, 1, 10);
const [WARM_UP_SECONDS, SECONDS] = [4, 10];
const AIM_TICKS = 3;
const MEGABYTE = 1024 * 1024;

/** Running totals of a room's server and of its replicas, and the server's resident memory. A relay has only the first two. */
interface Counters {
  ticks: number;
  cpuSeconds: number;
  steps?: number;
  replicaCpuSeconds?: number;
  residentBytes?: number;
}

interface Round {
  /** Sorted. */
  latencies: number[];
  seconds: number;
  crowdCpuSeconds: number;
  idleSeconds: number;
  bytesPerSocket: number;
  before: Counters;
  after: Counters;
}

interface Run {
  joinSeconds: number;
  rounds: Round[];
}

async function ask<Answer>(program: Program, line = ''): Promise<Answer> {
  program.child.stdin.write(`${line}\n`);
  return JSON.parse(await program.read(/^\{.*/)) as Answer;
}

function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

function idleSeconds(): number {
  return sum(cpus().map(({ times }) => times.idle)) / 1000;
}

/** Has a crowd join a room, warm it up, and play one round for each entry of `lengths`, in seconds. */
async function runCrowd(
  kind: RoomKind,
  address: string,
  lengths: number[],
  count: () => Promise<Counters>,
): Promise<Run> {
  const sockets = kind === 'relay' ? SOCKETS : SOCKETS - REPLICAS;
  const firstOf = (part: number): string => `${Math.round((part * sockets) / CROWD_PROCESSES)}`;
  const joiningMs = performance.now();
  const parts = Array.from(
    { length: CROWD_PROCESSES },
    (_, part) => new Program('load-crowd.mjs', [kind, address, firstOf(part), firstOf(part + 1)]),
  );
  async function play(seconds: number): Promise<Round> {
    const [before, startMs, idleBefore] = [await count(), performance.now(), idleSeconds()];
    const reports = await Promise.all(parts.map((part) => ask<CrowdReport>(part, `${seconds}`)));
    const failures = new Set(reports.flatMap(({ failures }) => failures));
    if (failures.size > 0) throw new Error(`Some sockets failed: ${[...failures].join('; ')}`);
    return {
      before,
      after: await count(),
      seconds: (performance.now() - startMs) / 1000,
      latencies: reports.flatMap(({ latencies }) => latencies).sort((a, b) => a - b),
      crowdCpuSeconds: sum(reports.map(({ cpuSeconds }) => cpuSeconds)),
      idleSeconds: idleSeconds() - idleBefore,
      bytesPerSocket: sum(reports.map(({ bytesRead }) => bytesRead)) / sockets,
    };
  }
  try {
    await Promise.all(parts.map((part) => part.read(/joined/)));
    const run: Run = { joinSeconds: (performance.now() - joiningMs) / 1000, rounds: [] };
    await play(WARM_UP_SECONDS);
    for (const seconds of lengths) {
      const round = await play(seconds);
      if (run.rounds.push(round) < lengths.length)
        console.error(`… round ${run.rounds.length} of ${lengths.length}: ${figure(megabytesOf(round))} MB`);
    }
    return run;
  } finally {
    await Promise.all(parts.map((part) => part.stop()));
  }
}

async function onRelay(): Promise<Run> {
  const relay = new Program('load-relay.mjs', []);
  try {
    return await runCrowd('relay', await relay.read(/^http\S+/), [SECONDS], () => ask<Counters>(relay));
  } finally {
    await relay.stop();
  }
}

async function countersOf(link: string, replicas: Program): Promise<Required<Counters>> {
  const text = await (await fetch(`${parseLink(link).base}/metrics`)).text();
  const read = (name: string): number => Number(new RegExp(`^${name} (.*)$`, 'm').exec(text)?.[1]);
  return {
    ticks: read('spillway_ticks_total'),
    steps: read('spillway_steps_total'),
    cpuSeconds: read('process_cpu_seconds_total'),
    residentBytes: read('process_resident_memory_bytes'),
    replicaCpuSeconds: (await ask<ReplicaReport>(replicas)).cpuSeconds,
  };
}

/** Waits until each replica has verified a hash from after the last edit, and describes how they got there. */
async function checkReplicas(link: string, program: Program): Promise<string> {
  const { steps } = await countersOf(link, program);
  for (const deadlineMs = performance.now() + 30_000; performance.now() < deadlineMs; await sleep(200)) {
    const { replicas } = await ask<ReplicaReport>(program);
    if (replicas.some(({ verified }) => verified.tick <= steps)) continue;
    const [repairs, skips] = (['repair', 'skip'] as const).map((reason) =>
      sum(replicas.map(({ stats }) => stats.snapshots[reason])),
    );
    if (repairs > 0) throw new Error(`The replicas needed ${repairs} repairs.`);
    return `No gaps. Replicas that reached the server's hash: ${REPLICAS}, with no repair and ${skips} skips.`;
  }
  throw new Error('The replicas did not reach the hash of the server.');
}

async function editLinkOf(ownerLink: string): Promise<string> {
  const { base, secret } = parseLink(ownerLink);
  const response = await fetch(`${base}/api/world`, { headers: { Authorization: `Bearer ${secret}` } });
  return formatLink(base, ((await response.json()) as WorldInfo).links.edit ?? '');
}

function onSpillway(lengths: number[]): Promise<Run & { verdict: string }> {
  return withHost(['valley', '--size', SIZE.join()], async (host) => {
    const link = await editLinkOf(host.link.href);
    const owner = await connect(host.link.href);
    // Rain keeps every tile awake, and the sea keeps it from filling the world.
    await owner.configure({ rain: 1, edges: 'sea', seaLevel: SIZE[1] / 4 });
    await owner.close();
    const replicas = new Program('load-replicas.mjs', [link, `${REPLICAS}`]);
    try {
      await replicas.read(/joined/);
      // The replicas stand for other machines, and must not delay the sockets that are timed.
      setPriority(replicas.child.pid ?? NaN, Math.min(19, getPriority() + 10));
      const run = await runCrowd('spillway', link, lengths, () => countersOf(link, replicas));
      return { ...run, verdict: await checkReplicas(link, replicas) };
    } finally {
      await replicas.stop();
    }
  });
}

function latencyAt({ latencies }: Round, share: number): number {
  return latencies[Math.floor(share * (latencies.length - 1))];
}

function perSecond({ before, after, seconds }: Round, name: keyof Counters): number {
  return ((after[name] ?? NaN) - (before[name] ?? NaN)) / seconds;
}

function megabytesOf({ after }: Round): number {
  return (after.residentBytes ?? NaN) / MEGABYTE;
}

const TITLE = `${formatCount(SOCKETS)} sockets in one room, ${SCULPTORS} sculpting ${DABS_PER_SECOND} dabs a second and ${WALKERS} walking, ${SIZE.join(' × ')} in a flood; processes for the sockets: ${CROWD_PROCESSES}`;

const MEASURES: Record<string, (round: Round, run: Run) => number> = {
  'Edit, median, ms': (round) => latencyAt(round, 0.5),
  'Edit, p99, ms': (round) => latencyAt(round, 0.99),
  'Edit, worst, ms': (round) => latencyAt(round, 1),
  'Ticks a second': (round) => perSecond(round, 'ticks'),
  'Steps a second': (round) => perSecond(round, 'steps'),
  'kB a second to each socket': ({ bytesPerSocket, seconds }) => bytesPerSocket / seconds / 1000,
  'Seconds for all to join': (_, { joinSeconds }) => joinSeconds,
  'Cores: the server': (round) => perSecond(round, 'cpuSeconds'),
  'Cores: the light sockets': ({ crowdCpuSeconds, seconds }) => crowdCpuSeconds / seconds,
  'Cores: the replicas': (round) => perSecond(round, 'replicaCpuSeconds'),
  'Cores: idle': ({ idleSeconds, seconds }) => idleSeconds / seconds,
};

export async function benchLoad(): Promise<void> {
  const [relay, spillway] = [await onRelay(), await onSpillway([SECONDS])];
  printTable(TITLE, [
    ['Measure', 'Bare relay', 'Spillway'],
    ...Object.entries(MEASURES).map(([name, measure]) => [
      name,
      ...[relay, spillway]
        .map((run) => measure(run.rounds[0], run))
        .map((value) => (Number.isNaN(value) ? '' : figure(value))),
    ]),
  ]);
  const behindMs = latencyAt(spillway.rounds[0], 0.99) - latencyAt(relay.rounds[0], 0.99);
  console.log(
    `\nAt p99 that is ${figure((behindMs * TICKS_PER_SECOND) / 1000)} ticks behind the relay; the aim is at most ${AIM_TICKS}. ${spillway.verdict}`,
  );
}

/** The history and the kept frames fill up to their limits in the first minutes. */
export async function benchSoak(): Promise<void> {
  const { rounds, verdict } = await onSpillway(new Array<number>(10).fill(60));
  printTable(TITLE, [
    ['Minute', 'Resident MB', 'Ticks a second', 'Edit p99, ms'],
    ...rounds.map((round, i) =>
      [i + 1, megabytesOf(round), perSecond(round, 'ticks'), latencyAt(round, 0.99)].map(figure),
    ),
  ]);
  const peak = (some: Round[]): number => Math.max(...some.map(megabytesOf));
  const growth = peak(rounds.slice(7)) / peak(rounds.slice(2, 5)) - 1;
  console.log(`\nMemory in minutes 8 to 10 is ${figure(100 * growth)}% over that in 3 to 5. ${verdict}`);
  if (growth > 0.1) throw new Error('Memory is not flat.');
}
