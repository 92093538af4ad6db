import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from 'prom-client';
import type { RoomDirectory } from './rooms/directory';
import type { ThreadPool } from './threads/thread-pool';

const GAUGES = { rooms: 'Worlds open in this process.', players: 'Players connected to this process.' };
const COUNTERS = {
  ticks: 'Ticks of all rooms.',
  steps: 'Steps of the water.',
  edits: 'Edits applied.',
  refusals: 'Edits refused.',
};

/** The default process metrics. Their observers cannot be stopped, so all the servers of a process share them. */
let processMetrics: Registry | undefined;

/** The Prometheus metrics. No label holds a name, a link, a player or an address. A world's id gives no access. */
export class Metrics {
  readonly contentType = Registry.PROMETHEUS_CONTENT_TYPE;
  private readonly registry: Registry;
  private readonly requests: Histogram<'method' | 'route' | 'status'>;

  constructor(directory: Pick<RoomDirectory, 'roomStats' | 'reports' | 'onTick'>, threads: ThreadPool) {
    if (!processMetrics) collectDefaultMetrics({ register: (processMetrics = new Registry()) });
    this.registry = Registry.merge([processMetrics]);
    const registers = [this.registry];

    for (const name of Object.keys(GAUGES) as (keyof typeof GAUGES)[]) {
      new Gauge({
        name: `spillway_${name}`,
        help: GAUGES[name],
        registers,
        collect() {
          this.set(directory.roomStats()[name]);
        },
      });
    }
    for (const name of Object.keys(COUNTERS) as (keyof typeof COUNTERS)[]) {
      new Counter({
        name: `spillway_${name}_total`,
        help: COUNTERS[name],
        registers,
        collect() {
          this.reset();
          this.inc(directory.roomStats()[name]);
        },
      });
    }
    // Each collection starts afresh, so a world's series ends when it closes.
    new Counter({
      name: 'spillway_world_cpu_seconds_total',
      help: 'Time that a world has taken of its thread since it was opened.',
      labelNames: ['world'],
      registers,
      collect() {
        this.reset();
        for (const [world, { cpuSeconds }] of directory.reports()) this.inc({ world }, cpuSeconds);
      },
    });
    new Gauge({
      name: 'spillway_world_memory_bytes',
      help: "An estimate of an open world's memory.",
      labelNames: ['world'],
      registers,
      collect() {
        this.reset();
        for (const [world, { memoryBytes }] of directory.reports()) this.set({ world }, memoryBytes);
      },
    });
    new Gauge({
      name: 'spillway_threads',
      help: 'Threads that run worlds, or wait for one.',
      registers,
      collect() {
        this.set(threads.threadCount);
      },
    });
    new Counter({
      name: 'spillway_thread_deaths_total',
      help: 'Threads that failed, ran out of memory or hung.',
      registers,
      collect() {
        this.reset();
        this.inc(threads.deaths);
      },
    });
    const ticks = new Histogram({
      name: 'spillway_tick_seconds',
      help: 'Time that a tick of one room takes. A room is due one every 0.033 seconds.',
      buckets: [0.001, 0.002, 0.004, 0.008, 0.016, 0.033, 0.066, 0.25, 1],
      registers,
    });
    directory.onTick = (seconds) => ticks.observe(seconds);
    this.requests = new Histogram({
      name: 'spillway_request_seconds',
      help: 'Time to answer an HTTP request.',
      labelNames: ['method', 'route', 'status'],
      buckets: [0.005, 0.025, 0.1, 0.5, 2.5, 10, 60],
      registers,
    });
  }

  noteRequest(labels: { method: string; route: string; status: number }, seconds: number): void {
    this.requests.observe(labels, seconds);
  }

  text(): Promise<string> {
    return this.registry.metrics();
  }
}
