/** Times the GPU's water kernels alone, against their peers. */
import { KEEP_STATE, Patch } from '@spillway/shared/water/backend';
import { restLevels } from '@spillway/shared/water/gravity/gravity';
import { ONE } from '@spillway/shared/water/units';
import { TILE } from '@spillway/shared/world/grid';
import type { Gpu } from '../../packages/client/src/engine/gpu/gpu';
import { GpuWater } from '../../packages/client/src/engine/gpu/gpu-water';
import { demand, withGpu } from '../../tests/kernels/check';
import type { Adapter } from '../adapter';
import { addRow, figure, printTable } from '../report';
import { medianMs } from '../timing';
import { createField, type FieldSpec, volumeOf } from './field';
import { copyRate, pipesMs } from './peers';

/** The bytes of one sky basin: its water, and the flows of its two links. */
const STATE_BYTES = 12;

interface Timing {
  ms: number;
  /** The share of tiles that changed in the last tick. */
  dirty: number;
}

function laySand(water: GpuWater, depth: number): void {
  const { columnCount } = water.slots.grid;
  // A patch of all the columns would not fit a buffer.
  for (let first = 0; first < columnCount; first += 1 << 20) {
    const patch = new Patch();
    for (let column = first; column < Math.min(columnCount, first + (1 << 20)); column++)
      patch.set(column, KEEP_STATE, depth * ONE);
    water.write(patch);
  }
}

async function timeWater(gpu: Gpu, spec: FieldSpec, ticks: number): Promise<Timing> {
  const { basins, state } = createField(spec);
  const water = new GpuWater(gpu, basins);
  if (spec.slope) water.setRestLevels(restLevels(basins.grid, spec.slope));
  if (spec.sand) laySand(water, spec.sand);
  gpu.write(water.resources.state, state);
  const copy = (from: GPUBuffer, to: GPUBuffer): void =>
    gpu.submit((encoder) => encoder.copyBufferToBuffer(from, 0, to, 0, from.size));
  const starts = (['state', 'shape', 'sand'] as const).map((name) => {
    const start = gpu.buffer(water.resources[name].size / 4);
    copy(water.resources[name], start);
    return { name, start };
  });
  const ms = await medianMs({
    reset() {
      for (const { name, start } of starts) copy(start, water.resources[name]);
      // A sleeping tile must be the same in both buffers.
      copy(water.resources.state, water.resources.after);
      return gpu.idle();
    },
    run: () => (water.step(ticks, 0), gpu.idle()),
  });
  const end = new Int32Array(await gpu.read(water.resources.state));
  demand(volumeOf(basins, end) === volumeOf(basins, state), 'The volume of the water changed.');
  const flags = end.subarray(basins.firstTile, basins.firstPair);
  water.dispose();
  for (const { start } of starts) start.destroy();
  return { ms: ms / ticks, dirty: flags.reduce((sum, flag) => sum + flag) / flags.length };
}

async function measure(gpu: Gpu, sides: number[], ticks: number): Promise<void> {
  const rows = [['Water', 'Tiles moving', 'ms/tick', 'Beside', 'Its ms', 'Result', 'Aim']];
  const report = (
    name: string,
    { ms, dirty }: Timing,
    peer: string,
    peerMs: number,
    result: string,
    aim: string,
  ): void => addRow(rows, [name, `${figure(100 * dirty)}%`, figure(ms), peer, figure(peerMs), result, aim]);

  const open: Timing[] = [];
  for (const side of sides) {
    const [ours, peerMs] = [await timeWater(gpu, { side }, ticks), await pipesMs(gpu, side, ticks)];
    open.push(ours);
    report(`${side}²`, ours, 'float pipes', peerMs, `${figure(peerMs / ours.ms)}× as fast`, '1.25×, or 2×');
  }

  const [[middle, side], [noCaves, awake]] = [sides.slice(-2), open.slice(-2)];
  const copyMs = (2 * STATE_BYTES * side * side) / (await copyRate(gpu, side, ticks));
  report(
    `${side}²`,
    awake,
    'a copy of its state',
    copyMs,
    `${figure((100 * copyMs) / awake.ms)}% of that speed`,
    '60%',
  );

  const tilted = await timeWater(gpu, { side, slope: [64, 64] }, ticks);
  report(`${side}², tilted`, tilted, 'level', awake.ms, `${figure(tilted.ms / awake.ms)}× the time`, '');

  for (const [i, each] of sides.slice(0, 2).entries()) {
    const sandy = await timeWater(gpu, { side: each, sand: 8 }, ticks);
    report(
      `${each}², all sand`,
      sandy,
      'no sand',
      open[i].ms,
      `${figure(sandy.ms / open[i].ms)}× the time`,
      '1.5×',
    );
  }

  // The waves reach the next tiles, so this ends with over 1% moving.
  const reach = Math.max(1, Math.round(side / 10 / TILE)) * TILE;
  const few = await timeWater(gpu, { side, moves: (x, z) => x < reach && z < reach }, ticks);
  report(
    `${side}², mostly asleep`,
    few,
    'all awake',
    awake.ms,
    `${figure(few.ms / awake.ms)}× the time`,
    '0.1×',
  );

  const caves: Record<string, FieldSpec['hasCave']> = {
    'under one quarter': (x, z) => x < middle / 2 && z < middle / 2,
    'under a quarter of each tile': (x, z) => x % TILE < 4 || z % TILE < 4 || (x % TILE < 8 && z % TILE < 8),
  };
  for (const [where, hasCave] of Object.entries(caves)) {
    const ours = await timeWater(gpu, { side: middle, hasCave }, ticks);
    report(
      `${middle}², caves ${where}`,
      ours,
      'no caves',
      noCaves.ms,
      `${figure(ours.ms / noCaves.ms)}× the time`,
      '2×',
    );
  }
  printTable('Water on the GPU', rows);
}

export function benchWater({ api, isSoftware }: Adapter): Promise<void> {
  const work = (gpu: Gpu): Promise<void> =>
    isSoftware ? measure(gpu, [128, 256], 4) : measure(gpu, [1024, 2048, 4096], 100);
  return withGpu(api, work, 'highest');
}
