/** Times one large world on more and more threads, as far as the machine has cores. */
import assert from 'node:assert';
import { availableParallelism } from 'node:os';
import { setImmediate, setTimeout } from 'node:timers/promises';
import { applyCommand } from '@spillway/shared/edits/apply';
import { FloodStudy } from '@spillway/shared/flood/study/study';
import { hashWords } from '@spillway/shared/mix';
import { generateWorld } from '@spillway/shared/terrain/generators/terrains';
import { randomCaveWorld } from '@spillway/shared/testing/random-worlds';
import type { TileThreads } from '@spillway/shared/water/simd/tile-threads';
import { setTileThreads } from '@spillway/shared/world/simulation';
import { hashOf, type Simulation } from '@spillway/shared/world/world';
import { tileThreadsOf } from '../packages/server/src/tile-threads/shared-runner';
import { STARTS } from '../packages/server/src/tile-threads/team';
import { TileHelpers } from '../packages/server/src/tile-threads/tile-helpers';
import { FLOOD_OPTIONS, suburb } from './flood';
import { addRow, figure, printTable } from './report';
import { median } from './timing';

const THREAD_COUNTS = [1, 2, 4, 8, 16].filter((count) => count <= availableParallelism());
const SIDE = 1024;
/** A turn has whole numbers of the sand's steps and of a flood's samples, and ends with a hash. */
const TICKS_PER_TURN = 12;
const TURNS = 5;

interface Scene {
  turn(): void;
  digest(): number;
}

function inRain(world: Simulation): Scene {
  applyCommand(world, { tool: 'configure', settings: { rain: 640 } });
  return {
    turn() {
      for (let tick = 0; tick < TICKS_PER_TURN; tick++) world.step(1);
      hashOf(world);
      if (world.tick === TICKS_PER_TURN) applyCommand(world, { tool: 'configure', settings: { rain: 16 } });
    },
    digest: () => hashOf(world),
  };
}

function dunes(): Simulation {
  const sand = Float64Array.from(
    { length: SIDE * SIDE },
    (_, i) => 8 + Math.sin((i % SIDE) / 9) + Math.sin(i / SIDE / 7),
  );
  return generateWorld({ terrain: 'empty', size: [SIDE, 32, SIDE], sand });
}

function floodStudy(): Scene {
  const study = new FloodStudy(suburb(SIDE, SIDE), { ...FLOOD_OPTIONS, rain: 30_000 });
  return {
    turn() {
      for (let tick = 0; tick < TICKS_PER_TURN; tick++) study.step();
    },
    digest: () =>
      hashWords(
        (['depth', 'speed', 'arrival'] as const).map((layer) =>
          hashWords(new Int32Array(study.read(layer).buffer)),
        ),
      ),
  };
}

const SCENES: Record<string, () => Scene> = {
  valley: () => inRain(generateWorld({ terrain: 'valley', size: [SIDE, 128, SIDE] })),
  sand: () => inRain(dunes()),
  caves: () => inRain(randomCaveWorld(1, [384, 64, 384])),
  flood: floodStudy,
};

/** One scene on some threads. It counts the time that its world spends in passes, which is all that threads can share. */
class Trial {
  readonly helpers: TileHelpers;
  readonly scene: Scene;
  readonly totalMs: number[] = [];
  readonly serialMs: number[] = [];
  private passMs = 0;

  constructor(create: () => Scene, threadCount: number, entry: URL) {
    this.helpers = new TileHelpers(threadCount, console.error, { idleMs: 600_000, entry });
    setTileThreads(this.timed(tileThreadsOf(this.helpers.team)));
    this.scene = create();
    setTileThreads(undefined);
  }

  async warmUp(): Promise<void> {
    const { words, helperCount } = this.helpers.team;
    this.scene.turn();
    for (
      const endMs = performance.now() + 20_000;
      Atomics.load(words, STARTS) < helperCount;
      await setTimeout(10)
    )
      assert(performance.now() < endMs, 'The helper threads did not start.');
    this.scene.turn();
  }

  timeTurn(): void {
    this.passMs = 0;
    const startMs = performance.now();
    this.scene.turn();
    const ms = performance.now() - startMs;
    this.totalMs.push(ms / TICKS_PER_TURN);
    this.serialMs.push((ms - this.passMs) / TICKS_PER_TURN);
  }

  private timed(threads: TileThreads): TileThreads {
    const addPassMs = (ms: number): number => (this.passMs += ms);
    return {
      countFor: (slotCount, wantsHelp) => threads.countFor(slotCount, wantsHelp),
      attach(memory, kernels) {
        const runner = threads.attach(memory, kernels);
        return {
          *run(pass, batches) {
            const startMs = performance.now();
            yield* runner.run(pass, batches);
            addPassMs(performance.now() - startMs);
          },
        };
      },
    };
  }
}

/** `entry` is the bundle of `threads-alone.ts`, which a helper thread can run. With no names, all scenes run. */
export async function benchThreads(entry: URL, names: string[] = []): Promise<void> {
  const unknown = names.find((name) => !(name in SCENES));
  assert(!unknown, `There is no scene "${unknown}". Choose from ${Object.keys(SCENES).join(', ')}.`);
  const rows = [['Scene', 'Threads', 'ms/tick', 'Of that serial', 'Serial share', 'Speed-up']];
  for (const name of names.length > 0 ? names : Object.keys(SCENES)) {
    const trials = THREAD_COUNTS.map((count) => new Trial(SCENES[name], count, entry));
    for (const trial of trials) await trial.warmUp();
    for (let turn = 0; turn < TURNS; turn++) for (const trial of trials) await setImmediate(trial.timeTurn());
    assert(
      new Set(trials.map(({ scene }) => scene.digest())).size === 1,
      `${name}: the threads change the bits.`,
    );
    trials.forEach(({ totalMs, serialMs }, i) => {
      const speedUp = median(totalMs.map((ms, turn) => trials[0].totalMs[turn] / ms));
      const [total, serial] = [median(totalMs), median(serialMs)];
      addRow(rows, [
        name,
        String(THREAD_COUNTS[i]),
        figure(total),
        figure(serial),
        `${figure((100 * serial) / total)}%`,
        `${figure(speedUp)}×`,
      ]);
    });
    await Promise.all(trials.map(({ helpers }) => helpers.close()));
  }
  printTable('One world on several threads', rows);
}
