/** The water step on each back end, from the same state and for the same ticks. */
import { perform } from '@spillway/shared/edits/apply';
import { generateWorld } from '@spillway/shared/terrain/terrains';
import { randomCaveWorld } from '@spillway/shared/testing/random-worlds';
import type { Simulation } from '@spillway/shared/world/world';
import { withGpu } from '../e2e/kernels/check';
import { Twins } from '../e2e/kernels/twins';
import type { Gpu } from '../packages/client/src/gpu/gpu';
import type { Adapter } from './adapter';
import { addRow, figure, printTable } from './report';
import { medianMs } from './timing';

/** The first world, with a trench dug down its middle and through its dam. */
export function breachedValley(side: number): Simulation {
  const world = generateWorld({ terrain: 'valley', size: [side, Math.min(side / 2, 128), side] });
  const [x, reach] = [side / 2, side / 32];
  perform(world, {
    tool: 'remove',
    shape: {
      box: [
        [x - reach, 8, side / 4],
        [x + reach, 255, side / 2],
      ],
    },
  });
  return world;
}

function floodedCaves(side: number): Simulation {
  return randomCaveWorld(1, [side, 64, side]);
}

/** A run is short. A software adapter takes only the first two, for a fifth of the ticks. */
const SCENES = [
  { name: 'Dam break', create: breachedValley, side: 256, ticks: 50 },
  { name: 'Flooded caves', create: floodedCaves, side: 256, ticks: 30 },
  { name: 'Dam break', create: breachedValley, side: 1024, ticks: 10 },
  { name: 'Flooded caves', create: floodedCaves, side: 512, ticks: 10 },
];

async function measure(gpu: Gpu, world: Simulation, ticks: number): Promise<string[]> {
  world.step(30);
  const { grid, water } = world;
  const awake = water.awakeTiles().length;
  const twins = new Twins(gpu, world);
  // A step of the world, and not of its water alone, hands the GPU its springs and sinks.
  twins.step(1);
  const onGpu = twins.page.water;
  const [start, gpuStart] = [water.state.slice(), gpu.buffer(await twins.readState())];

  const cpuMs = await medianMs({ reset: () => water.state.set(start), run: () => water.step(ticks) });
  const gpuMs = await medianMs({
    reset() {
      // Both buffers, as a sleeping tile counts on their being the same.
      for (const buffer of [onGpu.resources.state, onGpu.resources.after]) {
        gpu.submit((encoder) => encoder.copyBufferToBuffer(gpuStart, 0, buffer, 0, gpuStart.size));
      }
      return onGpu.idle();
    },
    run() {
      onGpu.step(ticks);
      return onGpu.idle();
    },
  });
  await twins.demandSameBits();

  const basins = grid.columnCount + world.basins.roofedCount;
  const rate = (ms: number): string[] => [figure(ms / ticks), figure((basins * ticks) / ms / 1000)];
  return [
    figure(basins),
    `${awake}/${grid.tileCount}`,
    ...rate(cpuMs),
    ...rate(gpuMs),
    `${figure(cpuMs / gpuMs)}×`,
  ];
}

export async function benchWater({ api, isSoftware }: Adapter): Promise<void> {
  const rows = [
    [
      'Scene',
      'Basins',
      'Tiles awake',
      'Wasm ms/tick',
      'Wasm M basins/s',
      'WGSL ms/tick',
      'WGSL M basins/s',
      'Speed-up',
    ],
  ];
  for (const { name, create, side, ticks } of isSoftware ? SCENES.slice(0, 2) : SCENES) {
    const figures = await withGpu(api, (gpu) => measure(gpu, create(side), isSoftware ? ticks / 5 : ticks));
    addRow(rows, [`${name}, ${side}²`, ...figures]);
  }
  printTable('Water', rows);
}
