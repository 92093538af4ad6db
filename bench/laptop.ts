/** Measures how often a page with no WebGPU and a quarter of a core can show the water, while it keeps up with the steps. */
import { setTimeout as sleep } from 'node:timers/promises';
import type { Command } from '@spillway/shared/edits/command';
import { Replica } from '@spillway/shared/sync/replica/replica';
import type { Vec3 } from '@spillway/shared/vector';
import type { World } from '@spillway/shared/world/world';
import { WorkerEngine } from '../packages/client/src/engine/cpu/worker-engine';
import { Animator } from '../packages/client/src/render/particles/animator';
import type { Graphics } from '../packages/client/src/render/graphics';
import { ParticleBudget } from '../packages/client/src/render/particles/particle-budget';
import { dyeBudgetFor } from '../packages/client/src/render/particles/tracer-rings';
import { WaterSources } from '../packages/client/src/sound/water-sources';
import { demand } from '../tests/kernels/check';
import { join, withRainyWorld } from './join/pupil';
import { Screen } from './laptop/screen';
import { SlowWorker } from './laptop/slow-worker';
import { addRow, figure, printTable } from './report';
import { cpuMs } from './timing';

const CORE_SHARE = 1 / 4;
const [WARM_UP_SECONDS, SECONDS] = [5, 12];
const FRAME_MS = 1000 / 60;
/** The page's sound measures the water about this often. */
const LISTEN_MS = 200;
const GRAPHICS = { backend: 'WebGL2', software: false } as Graphics;

interface Scene {
  name: string;
  /** The arguments of `spillway new`. */
  world: string[];
  /** What the teacher does as the measurement starts. */
  edit?: Command;
}

const SCENES: Scene[] = [
  { name: 'The valley', world: ['valley'] },
  {
    name: 'Its dam breaks',
    world: ['valley'],
    edit: {
      tool: 'remove',
      shape: {
        box: [
          [104, 16, 98],
          [152, 63, 122],
        ],
      },
    },
  },
  {
    name: 'The earth dam breaks',
    world: ['earth-dam', '--size', '256,80,256'],
    edit: { tool: 'sand', at: [128, 30, 118], radius: 14, amount: -12 },
  },
];

/** A page on a 60 Hz screen that shows all the world, with its sound on. It is the page's own code, but draws nothing. */
class Laptop {
  /** How many animations have come back from the worker and been uploaded. */
  pictures = 0;
  readonly worker = new SlowWorker(CORE_SHARE);
  readonly screen = new Screen();
  readonly replica = new Replica(
    (slots) =>
      new WorkerEngine(
        this.screen.gl,
        slots,
        () => this.worker.start(),
        (cause) => {
          throw new Error('The engine failed.', { cause });
        },
      ),
  );
  readonly budget = ParticleBudget.for(GRAPHICS);
  private isOn = true;

  get world(): World<WorkerEngine> {
    return this.replica.world as World<WorkerEngine>;
  }

  /** Runs from the join until `stop`. */
  async run(): Promise<void> {
    await Promise.all([this.draw(), this.listen()]);
  }

  stop(): void {
    this.isOn = false;
  }

  private async draw(): Promise<void> {
    const { world, screen } = this;
    const { water, grid } = world;
    const animator = new Animator(world, this.budget, dyeBudgetFor(GRAPHICS));
    animator.seen = Array.from({ length: grid.tileCount }, (_, tile) => tile);
    const [width, height, depth] = grid.size;
    const centre: Vec3 = [width / 2, height / 4, depth / 2];
    // Each answer of the worker replaces this object.
    let drawn = water.drawnTiles;
    while (this.isOn) {
      this.worker.chargePage();
      if (drawn !== water.drawnTiles) this.pictures++;
      drawn = water.drawnTiles;
      animator.update(performance.now(), FRAME_MS, { centre, radius: width });
      screen.draw(water.particles);
      screen.draw(water.tracers);
      await sleep(Math.ceil(FRAME_MS - (performance.now() % FRAME_MS)));
    }
  }

  private async listen(): Promise<void> {
    const { grid, water } = this.world;
    const sources = new WaterSources(grid, water);
    const distanceTo = (x: number, z: number): number =>
      Math.hypot(x - grid.size[0] / 2, z - grid.size[2] / 2);
    while (this.isOn) await Promise.all([sources.measure(distanceTo), sleep(LISTEN_MS)]);
  }
}

/** The totals so far, of which the benchmark reports the rates. */
function totalsOf({ world, pictures, worker, screen }: Laptop) {
  const spentOn = (work: string): number => worker.spentMs.get(work) ?? 0;
  return {
    ms: performance.now(),
    steps: world.tick,
    pictures,
    stepMs: spentOn('step'),
    pictureMs: spentOn('animate'),
    pageMs: spentOn('page'),
    chargedMs: [...worker.spentMs.values()].reduce((sum, ms) => sum + ms),
    processMs: cpuMs(),
    bytes: screen.uploadedBytes,
  };
}

async function measure(link: URL, begin: () => Promise<void>): Promise<string[]> {
  const laptop = new Laptop();
  const connection = await join(link, laptop.replica);
  const running = laptop.run();
  await sleep(1000 * WARM_UP_SECONDS);
  await begin();
  const before = totalsOf(laptop);
  await sleep(1000 * SECONDS);
  const after = totalsOf(laptop);
  const { backlogMs } = laptop.worker;
  const { replica, world } = laptop;
  laptop.stop();
  await Promise.all([running, connection.close()]);
  world.water.dispose();
  const { repair, skip, watch } = replica.stats.snapshots;
  demand(repair === 0 && replica.verified.seq > 0, "The laptop's water is not the server's.");
  const rateOf = (total: keyof typeof after): number =>
    (1000 * (after[total] - before[total])) / (after.ms - before.ms);
  const workMs = (['stepMs', 'pictureMs', 'pageMs'] as const).map(rateOf);
  const restMs = rateOf('chargedMs') - workMs.reduce((sum, ms) => sum + ms);
  return [
    `${replica.stats.awakeTiles} of ${world.grid.tileCount}`,
    figure(rateOf('pictures')),
    figure(rateOf('steps')),
    `${skip + watch}`,
    figure(backlogMs),
    [...workMs, restMs].map(Math.round).join(', '),
    figure(rateOf('processMs') - rateOf('chargedMs')),
    `${laptop.budget.count}`,
    figure(rateOf('bytes') / 1e6),
  ];
}

export async function benchLaptop(): Promise<void> {
  const rows = [
    [
      'Scene',
      'Tiles awake',
      'Pictures/s',
      'Steps/s',
      'Snapshots',
      'Backlog, ms',
      'CPU ms/s: steps, pictures, page, sound and hashes',
      'Not charged',
      'Particles',
      'Uploads, MB/s',
    ],
  ];
  for (const { name, world, edit } of SCENES) {
    const row = await withRainyWorld(world, (link, apply) =>
      measure(link, async () => edit && (await apply(edit))),
    );
    addRow(rows, [name, ...row]);
  }
  printTable(`A laptop with no WebGPU and ${1000 * CORE_SHARE} ms of CPU a second, in rain`, rows);
}
