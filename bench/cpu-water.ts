/** Times the water step in WebAssembly against the TypeScript rules, from the same state and for the same ticks. */
import { applyCommand } from '@spillway/shared/edits/apply';
import { generateWorld } from '@spillway/shared/terrain/generators/terrains';
import { plainTwinOf } from '@spillway/shared/testing/plain-twin';
import { randomCaveWorld } from '@spillway/shared/testing/random-worlds';
import { configure, flood, scene } from '@spillway/shared/testing/scenes';
import { TICKS_PER_SECOND } from '@spillway/shared/water/units';
import type { Simulation } from '@spillway/shared/world/world';
import { demand, sameWords } from '../tests/kernels/check';
import { addRow, figure, printTable } from './report';
import { medianMs } from './timing';

/** Makes the first world, wets all of it with a heavy shower, and leaves a light rain that keeps every tile awake. */
function rainyValley(side: number): Simulation {
  const world = generateWorld({ terrain: 'valley', size: [side, Math.min(side / 2, 128), side] });
  applyCommand(world, { tool: 'configure', settings: { rain: 256 } });
  world.step(30);
  applyCommand(world, { tool: 'configure', settings: { rain: 16 } });
  return world;
}

/** Water 4 deep, which a tilt sets in motion. A drizzle keeps every tile awake. */
function openWater(): Simulation {
  return scene([256, 32, 256], flood([0, 0, 0], [255, 3, 255]), configure({ slope: [655, 328], rain: 4 }));
}

const SCENES = [
  { name: 'The first world in rain, 256²', create: () => rainyValley(256), ticks: 20 },
  { name: 'The first world in rain, 1024²', create: () => rainyValley(1024), ticks: 4 },
  { name: 'Open water in motion, 256²', create: openWater, ticks: 20 },
  { name: 'Flooded caves, 256²', create: () => randomCaveWorld(1, [256, 64, 256]), ticks: 10 },
];

async function msPerTick({ water }: Simulation, ticks: number): Promise<number> {
  const start = water.state.slice();
  return (await medianMs({ reset: () => water.state.set(start), run: () => water.step(ticks, 0) })) / ticks;
}

export async function benchCpuWater(): Promise<void> {
  const rows = [
    ['Scene', 'Basins', 'Tiles awake', 'TS ms/tick', 'Wasm ms/tick', 'Speed-up', 'Share of a tick'],
  ];
  for (const { name, create, ticks } of SCENES) {
    const simd = create();
    const plain = plainTwinOf(simd);
    for (const world of [simd, plain]) world.step(10);
    const awake = `${simd.water.awakeTiles().length}/${simd.grid.tileCount}`;
    const [plainMs, simdMs] = [await msPerTick(plain, ticks), await msPerTick(simd, ticks)];
    demand(sameWords(simd.water.hashes.all(), plain.water.hashes.all()), `${name}: the two differ.`);
    addRow(rows, [
      name,
      figure(simd.grid.columnCount + simd.basins.roofedCount),
      awake,
      figure(plainMs),
      figure(simdMs),
      `${figure(plainMs / simdMs)}×`,
      `${figure((simdMs * TICKS_PER_SECOND) / 10)}%`,
    ]);
  }
  printTable('Water on one core', rows);
}
